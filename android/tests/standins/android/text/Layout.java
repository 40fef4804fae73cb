package android.text;

import java.util.stream.IntStream;

/** A row for each line, one pixel high, so that all are on the screen. */
public class Layout {
    private final int[] starts;

    public Layout(String text) {
        starts = IntStream.rangeClosed(0, text.length()).filter(at -> at == 0 || text.charAt(at - 1) == '\n').toArray();
    }

    public int getLineBaseline(int row) { return row; }
    public int getLineCount() { return starts.length; }
    public int getLineStart(int row) { return starts[row]; }
    public int getLineTop(int row) { return row; }
}
