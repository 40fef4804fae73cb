package android.view;

import android.graphics.Insets;

/** The parts added in API 30. */
public final class WindowInsets {
    public native Insets getInsets(int typeMask);

    public static final class Type {
        public static native int displayCutout();

        public static native int ime();

        public static native int systemBars();
    }
}
