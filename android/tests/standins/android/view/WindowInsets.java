package android.view;

import android.graphics.Insets;

/** In pixels: two bars, a notch on the left or on top, and a keyboard. */
public record WindowInsets(int statusBar, int navigationBar, int notchLeft, int notchTop, int keyboard) {
    public Insets getInsets(int types) {
        int bars = types & 1, notch = types >> 1 & 1, ime = types >> 2 & 1;
        Insets insets = new Insets();
        insets.left = notch * notchLeft;
        insets.top = Math.max(bars * statusBar, notch * notchTop);
        insets.bottom = Math.max(bars * navigationBar, ime * keyboard);
        return insets;
    }

    public static class Type {
        public static int systemBars() { return 1; }
        public static int displayCutout() { return 2; }
        public static int ime() { return 4; }
    }
}
