package android.view;

import android.content.Context;
import android.graphics.Rect;
import android.os.*;

public class View {
    public static volatile View focused;
    public int[] padding = new int[4];
    public volatile int visibility;
    public ViewGroup.LayoutParams layout;
    public OnApplyWindowInsetsListener insetsListener;
    public OnClickListener clickListener;
    private final Context context;

    public View(Context context) { this.context = context; }
    public Context getContext() { return context; }
    public int getHeight() { return layout.height; }
    public int getPaddingLeft() { return padding[0]; }
    public int getPaddingTop() { return padding[1]; }
    public int getScrollY() { return 0; }
    public int getWidth() { return layout.width; }
    public void draw(android.graphics.Canvas canvas) { onDraw(canvas); }
    protected void onDraw(android.graphics.Canvas canvas) {}
    public IBinder getWindowToken() { return null; }
    public boolean isFocused() { return focused == this; }
    public boolean onTouchEvent(MotionEvent event) { return false; }
    public boolean dispatchKeyEvent(KeyEvent event) { return false; }
    protected void onFocusChanged(boolean isFocused, int direction, Rect previous) {}
    public void invalidate() { Looper.require(); }
    public void setBackgroundColor(int color) {}
    public void setContentDescription(CharSequence text) {}
    public void setFocusableInTouchMode(boolean isFocusable) {}
    public void setLayoutParams(ViewGroup.LayoutParams layout) { invalidate(); this.layout = layout; }
    public void setOnClickListener(OnClickListener listener) { clickListener = listener; }
    public void setOnApplyWindowInsetsListener(OnApplyWindowInsetsListener listener) { insetsListener = listener; }
    public void setPadding(int left, int top, int right, int bottom) { padding = new int[] {left, top, right, bottom}; }
    public void setVisibility(int visibility) { invalidate(); this.visibility = visibility; }

    public boolean requestFocus() {
        View before = focused;
        focused = this;
        if (before != null && before != this) before.onFocusChanged(false, 0, null);
        return true;
    }

    public interface OnClickListener {
        void onClick(View view);
    }

    public interface OnApplyWindowInsetsListener {
        WindowInsets onApplyWindowInsets(View view, WindowInsets insets);
    }
}
