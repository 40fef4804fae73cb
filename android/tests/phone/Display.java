package phone;

/** The screen. These are in native/display.c. */
final class Display {
    static {
        System.loadLibrary("EGL");
    }

    static native void loadApp();

    /** Surface 0 is none. */
    static native void show(int surface, int width, int height);

    /** No frame ends until {@link #release}. */
    static native void hold();

    static native void release();

    static native void loseContext();

    /** Until the app makes another context. */
    static native boolean isLost();

    static native int swaps();

    /** How many are alive. */
    static native int contexts();

    /** The last frame as RGBA, from the bottom row up. */
    static native void read(int[] pixels);
}
