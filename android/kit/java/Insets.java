package android.graphics;

/** API 29. The fields are not constants, so that javac cannot inline them. */
public final class Insets {
    public int left, top, right, bottom;
}
