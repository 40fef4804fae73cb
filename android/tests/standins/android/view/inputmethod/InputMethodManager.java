package android.view.inputmethod;

public class InputMethodManager {
    public static volatile boolean isShown;

    public boolean showSoftInput(android.view.View view, int flags) { return isShown = true; }
    public boolean hideSoftInputFromWindow(android.os.IBinder window, int flags) { return isShown = false; }
}
