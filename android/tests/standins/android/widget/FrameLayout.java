package android.widget;

import android.view.ViewGroup;

public class FrameLayout extends ViewGroup {
    public FrameLayout(android.content.Context context) { super(context); }

    public static class LayoutParams extends ViewGroup.LayoutParams {
        public LayoutParams(int width, int height, int gravity) { this.width = width; this.height = height; }
        public void setMargins(int left, int top, int right, int bottom) { this.left = left; this.top = top; }
    }
}
