package android.view;

/** Of one finger. */
public record MotionEvent(int getActionMasked, float x, float y) {
    public static final int ACTION_DOWN = 0, ACTION_UP = 1, ACTION_MOVE = 2;

    public int getActionIndex() { return 0; }
    public int getPointerCount() { return 1; }
    public int getPointerId(int index) { return 0; }
    public float getX(int index) { return x; }
    public float getY(int index) { return y; }
}
