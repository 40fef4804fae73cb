package rust.lightlab;

import android.content.Context;
import android.graphics.Canvas;
import android.graphics.Paint;
import android.graphics.Rect;
import android.graphics.Typeface;
import android.text.Editable;
import android.text.InputFilter;
import android.text.InputType;
import android.text.Layout;
import android.text.Spanned;
import android.text.TextPaint;
import android.text.TextWatcher;
import android.text.style.CharacterStyle;
import android.text.style.UpdateAppearance;
import android.util.TypedValue;
import android.view.Gravity;
import android.view.MotionEvent;
import android.view.View;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputMethodManager;
import android.widget.EditText;
import android.widget.FrameLayout;
import java.util.HashMap;
import java.util.Map;

/** The shader's text box. It is Android's own, which brings the keyboard, selection, paste and undo. */
final class CodeBox extends EditText implements TextWatcher, InputFilter, View.OnClickListener {
    private static final int WELL = 0xff12141b, TEXT = 0xffe8eaf2, LINE_NUMBER = 0xff828282;
    private static final int TINT_MASK = 0x33ffffff;
    /** A lower box cannot be typed in. */
    private static final float LEAST_LINES = 4;

    /** Counts the user's edits in this process. A new box is one too, as it is to {@link Native#attach}. */
    private static int edits;

    private final Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
    private int[] box = {};
    private int[] tints = {};
    /** Each is its line, its colour and its words. */
    private final Map<Integer, String[]> notes = new HashMap<>();
    private boolean isBeingFilled;

    CodeBox(Context context) {
        super(context);
        edits++;
        setInputType(InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_FLAG_MULTI_LINE | InputType.TYPE_TEXT_FLAG_NO_SUGGESTIONS);
        // On its side, a phone would otherwise hide the picture behind a text box of its own.
        setImeOptions(EditorInfo.IME_FLAG_NO_FULLSCREEN);
        setTypeface(Typeface.MONOSPACE);
        setGravity(Gravity.TOP | Gravity.LEFT);
        setBackgroundColor(WELL);
        setTextColor(TEXT);
        setFilters(new InputFilter[] {this});
        addTextChangedListener(this);
        setOnClickListener(this);
        setVisibility(GONE);
    }

    /** A text box cannot part some of its lines only, so room for notes makes every row higher. */
    void place(int[] box, float fontPixels, boolean isSpaced, boolean hidesKeyboard) {
        this.box = box;
        if (box.length > 0) {
            setTextSize(TypedValue.COMPLEX_UNIT_PX, fontPixels);
            int margin = Math.round(fontPixels / 2);
            setPadding(6 * margin, margin, margin, isSpaced ? 3 * margin : margin);
            setLineSpacing(isSpaced ? 1.2f * fontPixels : 0, 1);
            setShowSoftInputOnFocus(!hidesKeyboard);
        }
        layOut();
    }

    private void layOut() {
        // A keyboard can leave the app no room for the box. It then takes the whole screen until the typing ends.
        boolean fillsScreen = isFocused() && (box.length == 0 || box[3] < LEAST_LINES * getTextSize());
        int whole = FrameLayout.LayoutParams.MATCH_PARENT;
        int[] place = fillsScreen || box.length == 0 ? new int[] {0, 0, whole, whole} : box;
        FrameLayout.LayoutParams layout = new FrameLayout.LayoutParams(place[2], place[3], Gravity.TOP | Gravity.LEFT);
        layout.setMargins(place[0], place[1], 0, 0);
        setLayoutParams(layout);
        setVisibility(fillsScreen || box.length > 0 ? VISIBLE : GONE);
    }

    /** The arguments are the fields of `TextBox`, in src/shell/phone/text_box.rs. */
    void fill(int edit, String text, int[] runs, int[] tints, String notes, int[] selection, boolean takesKeyboard) {
        // The user has typed on, and the app will answer that too.
        if (edit < edits) return;
        // Setting the text loses the caret and the undo history. The app ends a lone line with a line break.
        String shown = getText().toString();
        if (!text.equals(shown) && !text.equals(shown + "\n")) {
            isBeingFilled = true;
            setText(text);
            isBeingFilled = false;
        }
        Editable code = getText();
        for (Ink old : code.getSpans(0, code.length(), Ink.class)) code.removeSpan(old);
        for (int at = 0; at < runs.length; at += 4) {
            Ink ink = new Ink(runs[at + 2], runs[at + 3] != 0);
            int end = Math.min(runs[at + 1], code.length());
            if (runs[at] < end) code.setSpan(ink, runs[at], end, Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
        }
        this.tints = tints;
        this.notes.clear();
        for (String row : notes.split("\n")) {
            String[] note = row.split("\t", 3);
            if (note.length == 3) this.notes.put(Integer.valueOf(note[0]), note);
        }
        invalidate();
        // Android scrolls to the selection, with or without the focus.
        if (selection.length > 0) setSelection(Math.min(selection[0], code.length()), Math.min(selection[1], code.length()));
        if (takesKeyboard) {
            requestFocus();
            keyboard().showSoftInput(this, 0);
        }
    }

    private static final class Ink extends CharacterStyle implements UpdateAppearance {
        private final int color;
        private final boolean isUnderlined;

        Ink(int color, boolean isUnderlined) {
            this.color = color;
            this.isUnderlined = isUnderlined;
        }

        @Override
        public void updateDrawState(TextPaint paint) {
            paint.setColor(color);
            paint.setUnderlineText(isUnderlined);
        }
    }

    private InputMethodManager keyboard() {
        return (InputMethodManager) getContext().getSystemService(Context.INPUT_METHOD_SERVICE);
    }

    @Override
    protected void onFocusChanged(boolean isFocused, int direction, Rect previous) {
        super.onFocusChanged(isFocused, direction, previous);
        if (isFocused) return;
        keyboard().hideSoftInputFromWindow(getWindowToken(), 0);
        layOut();
    }

    /** The tap that gives a view the focus is no click, so the focus is taken before the finger lifts. */
    @Override
    public boolean onTouchEvent(MotionEvent event) {
        if (event.getActionMasked() == MotionEvent.ACTION_DOWN) requestFocus();
        return super.onTouchEvent(event);
    }

    @Override
    public void onClick(View view) {
        tellCaret(true);
    }

    @Override
    protected void onSelectionChanged(int start, int end) {
        super.onSelectionChanged(start, end);
        if (isFocused() && !isBeingFilled) tellCaret(false);
    }

    private void tellCaret(boolean isTap) {
        String[] lines = getText().toString().substring(0, Math.max(getSelectionStart(), 0)).split("\n", -1);
        String last = lines[lines.length - 1];
        Native.moveCaret(lines.length, last.codePointCount(0, last.length()) + 1, isTap);
        DrawingView.wake();
    }

    /** A new line starts as far in as the one before it. */
    @Override
    public CharSequence filter(CharSequence typed, int start, int end, Spanned text, int from, int to) {
        if (end - start != 1 || typed.charAt(start) != '\n') return null;
        String before = text.toString().substring(0, from);
        return "\n" + before.substring(before.lastIndexOf('\n') + 1).replaceFirst("\\S.*", "");
    }

    @Override
    public void beforeTextChanged(CharSequence text, int start, int removed, int added) {}

    @Override
    public void onTextChanged(CharSequence text, int start, int removed, int added) {}

    @Override
    public void afterTextChanged(Editable text) {
        if (isBeingFilled) return;
        Native.typeShader(text.toString(), ++edits);
        DrawingView.wake();
    }

    /** Adds the line numbers, the tints and the notes. A long line takes several rows. */
    @Override
    protected void onDraw(Canvas canvas) {
        Layout rows = getLayout();
        paint.setTypeface(Typeface.MONOSPACE);
        paint.setTextSize(getTextSize());
        for (int row = 0, line = 0; rows != null && row < rows.getLineCount(); row++) {
            boolean startsLine = startsLine(rows, row);
            if (startsLine) line++;
            int top = getPaddingTop() + rows.getLineTop(row), bottom = getPaddingTop() + rows.getLineTop(row + 1);
            if (bottom < getScrollY() || top > getScrollY() + getHeight()) continue;
            for (int at = 0; at < tints.length; at += 2) {
                paint.setColor(tints[at + 1] & TINT_MASK);
                if (tints[at] == line) canvas.drawRect(0, top, getWidth(), bottom, paint);
            }
            float baseline = getPaddingTop() + rows.getLineBaseline(row);
            paint.setColor(LINE_NUMBER);
            paint.setTextAlign(Paint.Align.RIGHT);
            if (startsLine) canvas.drawText(Integer.toString(line), getPaddingLeft() - getTextSize() / 2, baseline, paint);
            String[] note = notes.get(line);
            if (note == null || !startsLine(rows, row + 1)) continue;
            paint.setColor(Integer.parseInt(note[1]));
            paint.setTextAlign(Paint.Align.LEFT);
            canvas.drawText(note[2], getPaddingLeft(), baseline + 1.2f * getTextSize(), paint);
        }
        super.onDraw(canvas);
    }

    private boolean startsLine(Layout rows, int row) {
        return row == 0 || row == rows.getLineCount() || getText().charAt(rows.getLineStart(row) - 1) == '\n';
    }
}
