package android.widget;

import android.text.*;
import java.lang.reflect.*;
import java.util.*;

public class EditText extends android.view.View {
    public final Set<Object> spans = new HashSet<>();
    private volatile String text = "";
    private int caret;
    private float textSize;
    private InputFilter filter;
    private TextWatcher watcher;

    public EditText(android.content.Context context) { super(context); }
    public void addTextChangedListener(TextWatcher watcher) { this.watcher = watcher; }
    protected void onSelectionChanged(int start, int end) {}
    public android.text.Layout getLayout() { return new android.text.Layout(text); }
    public int getSelectionStart() { return caret; }
    public float getTextSize() { return textSize; }
    public void setFilters(InputFilter[] filters) { filter = filters[0]; }
    public void setGravity(int gravity) {}
    public void setImeOptions(int options) {}
    public void setInputType(int type) {}
    public void setLineSpacing(float added, float factor) {}
    public void setSelection(int start, int end) { onSelectionChanged(caret = Objects.checkFromToIndex(start, end, text.length()), end); }
    public void setShowSoftInputOnFocus(boolean shows) {}
    public void setText(CharSequence whole) { replace(0, text.length(), whole.toString()); }
    public void setTextColor(int color) {}
    public void setTextSize(int unit, float size) { textSize = size; }
    public void setTypeface(android.graphics.Typeface typeface) {}

    /** What typing and pasting do. */
    public void replace(int start, int end, String typed) {
        invalidate();
        CharSequence filtered = filter.filter(typed, 0, typed.length(), getText(), start, end);
        text = text.substring(0, start) + (filtered == null ? typed : filtered) + text.substring(end);
        setSelection(start, start);
        watcher.afterTextChanged(getText());
    }

    public Editable getText() {
        InvocationHandler methods = (self, method, arguments) -> switch (method.getName()) {
            case "toString" -> text;
            case "length" -> text.length();
            case "charAt" -> text.charAt((int) arguments[0]);
            case "getSpans" -> spans.toArray((Object[]) Array.newInstance((Class<?>) arguments[2], 0));
            case "removeSpan" -> spans.remove(arguments[0]);
            case "setSpan" -> {
                Objects.checkFromToIndex((int) arguments[1], (int) arguments[2], text.length());
                yield spans.add(arguments[0]);
            }
            default -> throw new UnsupportedOperationException(method.getName());
        };
        return (Editable) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Editable.class}, methods);
    }
}
