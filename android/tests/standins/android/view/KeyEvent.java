package android.view;

public record KeyEvent(int getAction, int getKeyCode, int getUnicodeChar) {
    public static final int ACTION_DOWN = 0, ACTION_UP = 1, KEYCODE_BACK = 4, KEYCODE_1 = 8, KEYCODE_VOLUME_UP = 24;

    public boolean isSystem() { return getKeyCode == KEYCODE_BACK || getKeyCode == KEYCODE_VOLUME_UP; }
}
