package android.view;

public class Window {
    /** If so, the system keeps the content clear of what covers the screen, and the app is told no insets. */
    public static boolean decorFits = true;

    public void setDecorFitsSystemWindows(boolean fits) { decorFits = fits; }
}
