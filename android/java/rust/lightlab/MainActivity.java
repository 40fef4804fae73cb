package rust.lightlab;

import android.app.Activity;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.content.res.Configuration;
import android.graphics.Color;
import android.graphics.Insets;
import android.os.Build;
import android.os.Bundle;
import android.view.View;
import android.view.WindowInsets;
import android.widget.FrameLayout;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Android's side of the app. The other side is src/shell/android. */
public final class MainActivity extends Activity implements View.OnApplyWindowInsetsListener {
    private final Documents documents = new Documents(this);
    private final BlockingQueue<String> descriptions = new LinkedBlockingQueue<>();
    private int unanswered;
    private ClipboardManager clipboard;
    private DrawingView drawing;
    private CodeBox code;

    @Override
    protected void onCreate(Bundle saved) {
        super.onCreate(saved);
        // On Android 8 only a thread with a Looper can ask for it.
        clipboard = (ClipboardManager) getSystemService(CLIPBOARD_SERVICE);
        Native.attach(this, getFilesDir().getPath());
        Native.setDensity(getResources().getDisplayMetrics().density);

        drawing = new DrawingView(this);
        code = new CodeBox(this);
        FrameLayout layout = new FrameLayout(this);
        layout.setBackgroundColor(Color.BLACK);
        layout.addView(drawing);
        layout.addView(code);
        // Older systems keep the layout clear of the bars, the notch and the keyboard by themselves.
        if (Build.VERSION.SDK_INT >= 30) {
            getWindow().setDecorFitsSystemWindows(false);
            layout.setOnApplyWindowInsetsListener(this);
        }
        setContentView(layout);
        drawing.requestFocus();

        // An activity that comes back is given its first intent again.
        boolean isBack = saved != null || (getIntent().getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0;
        if (!isBack) documents.receive(getIntent());
    }

    @Override
    public WindowInsets onApplyWindowInsets(View layout, WindowInsets insets) {
        int kinds = WindowInsets.Type.systemBars() | WindowInsets.Type.displayCutout() | WindowInsets.Type.ime();
        Insets covered = insets.getInsets(kinds);
        layout.setPadding(covered.left, covered.top, covered.right, covered.bottom);
        return insets;
    }

    @Override
    public void onConfigurationChanged(Configuration configuration) {
        super.onConfigurationChanged(configuration);
        Native.setDensity(getResources().getDisplayMetrics().density);
        DrawingView.wake();
    }

    @Override
    protected void onNewIntent(Intent intent) {
        documents.receive(intent);
    }

    @Override
    protected void onActivityResult(int request, int result, Intent answer) {
        documents.picked(request, result == RESULT_OK ? answer : null);
    }

    @Override
    protected void onPause() {
        super.onPause();
        DrawingView.pause();
    }

    @Override
    public void onBackPressed() {
        drawing.requestFocus();
        if (!DrawingView.back()) leave();
    }

    /** `adb shell dumpsys activity rust.lightlab` prints what the app shows. */
    @Override
    public void dump(String prefix, FileDescriptor file, PrintWriter writer, String[] arguments) {
        if (DrawingView.askForDescription()) unanswered++;
        try {
            String last = null;
            while (unanswered > 0 && (last = descriptions.poll(2, TimeUnit.SECONDS)) != null) unanswered--;
            writer.println(last == null ? "Busy, or out of sight" : last);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    // The rest is called by the drawing thread, which must never wait for the main one: that may be waiting for it.

    void described(String description) {
        descriptions.add(description);
    }

    void drawingEnded() {
        DrawingView.threadEnded();
    }

    void restartDrawing() {
        runOnUiThread(new Runnable() {
            public void run() {
                DrawingView.restart();
            }
        });
    }

    void leave() {
        moveTaskToBack(true);
    }

    void copy(String text) {
        clipboard.setPrimaryClip(ClipData.newPlainText("Lightlab", text));
    }

    String paste() {
        ClipData clip = clipboard.getPrimaryClip();
        return clip == null || clip.getItemCount() == 0 ? "" : clip.getItemAt(0).coerceToText(this).toString();
    }

    void openClipboard() {
        documents.receive(new Intent(Intent.ACTION_SEND).putExtra(Intent.EXTRA_TEXT, paste()));
    }

    void pickFiles() {
        documents.pickFiles();
    }

    void pickDestination(int kind, String name) {
        documents.pickDestination(kind, name);
    }

    void write(byte[] bytes) throws IOException {
        documents.write(bytes);
    }

    void shareText(String text) {
        documents.share(new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, text));
    }

    void shareFile(String name, byte[] bytes) throws IOException {
        documents.share(SharedFiles.offer(this, name, bytes));
    }

    /** The box is left, top, width and height in pixels, or empty to hide it. */
    void placeEditor(final int[] box, final float fontPixels, final boolean isSpaced, final boolean hidesKeyboard) {
        runOnUiThread(new Runnable() {
            public void run() {
                code.place(box, fontPixels, isSpaced, hidesKeyboard);
            }
        });
    }

    void fillEditor(final int edit, final String text, final int[] runs, final int[] tints, final String notes,
            final int[] selection, final boolean takesKeyboard) {
        runOnUiThread(new Runnable() {
            public void run() {
                code.fill(edit, text, runs, tints, notes, selection, takesKeyboard);
            }
        });
    }
}
