package android.view;

import java.util.*;

public class ViewGroup extends View {
    public final List<View> children = new ArrayList<>();

    public ViewGroup(android.content.Context context) { super(context); }
    public void addView(View child) { children.add(child); }

    public static class LayoutParams {
        public int left, top, width, height;
    }
}
