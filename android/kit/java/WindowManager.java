package android.view;

/** Declared again for the display cutout, from API 28. */
public interface WindowManager {
    class LayoutParams {
        public static final int FLAG_LAYOUT_NO_LIMITS = 0x200;
        public static final int LAYOUT_IN_DISPLAY_CUTOUT_MODE_SHORT_EDGES = 1;

        public int layoutInDisplayCutoutMode;
    }
}
