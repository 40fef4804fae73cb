package rust.lightlab;

/** The functions of src/shell/android/natives.rs. What they tell the app waits for {@link DrawingView#wake}. */
final class Native {
    static {
        System.loadLibrary("lightlab");
    }

    /** From now on the app calls this activity, and keeps its work in this folder. */
    static native void attach(MainActivity activity, String folder);

    static native void setDensity(float pixelsPerPoint);

    /** Files that are opened together are read one after another, on one thread. */
    static native void beginFile(String name);

    /** Gives false if the file is too large, which the user is told. The files begun are then forgotten. */
    static native boolean addBytes(byte[] bytes, int count);

    static native void openFiles();

    /** Forgets the files begun, and tells the user why. */
    static native void failToRead(String name, String cause);

    /** A link, a scene or a shader that another app has shared. */
    static native void openText(String text);

    /** The answer to {@link MainActivity#pickDestination}. */
    static native void saveAs(int kind, String name);

    /** The whole text of the code box, after its edit with this number. */
    static native void typeShader(String text, int edit);

    /** Lines, and columns of whole characters, count from 1. */
    static native void moveCaret(int line, int column, boolean isTap);

    /** Tells the user that the phone has no app for a request. */
    static native void lackApp();

    /** The next wake is answered by {@link MainActivity#described}, and draws nothing. */
    static native void askForDescription();
}
