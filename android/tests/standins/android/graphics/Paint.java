package android.graphics;

public class Paint {
    public enum Align { LEFT, RIGHT }

    public Paint(int flags) {}

    public void setColor(int color) {}
    public void setTextAlign(Align align) {}
    public void setTextSize(float size) {}
    public Typeface setTypeface(Typeface typeface) { return typeface; }
}
