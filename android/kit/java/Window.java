package android.view;

/** Declared again for setDecorFitsSystemWindows, from API 30. */
public abstract class Window {
    public native void setDecorFitsSystemWindows(boolean decorFitsSystemWindows);
}
