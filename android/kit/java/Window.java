package android.view;

/** Declared again for setDecorFitsSystemWindows, from API 30. */
public abstract class Window {
    public static final int FEATURE_NO_TITLE = 1;

    public abstract View getDecorView();

    public final native WindowManager.LayoutParams getAttributes();

    public native void setFlags(int flags, int mask);

    public native void setDecorFitsSystemWindows(boolean decorFitsSystemWindows);
}
