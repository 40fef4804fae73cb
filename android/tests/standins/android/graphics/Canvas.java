package android.graphics;

import java.util.*;

public class Canvas {
    public final List<String> texts = new ArrayList<>();

    public void drawRect(float left, float top, float right, float bottom, Paint paint) {}
    public void drawText(String text, float x, float y, Paint paint) { texts.add(text); }
}
