package rust.lightlab;

import android.app.Activity;
import android.content.ActivityNotFoundException;
import android.content.ClipData;
import android.content.Intent;
import android.database.Cursor;
import android.net.Uri;
import android.provider.OpenableColumns;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Files and text from other apps, and to them. The user picks each one, so none needs a permission. */
final class Documents {
    /** Request codes. That of a save also holds its kind, as the process may end while the picker is open. */
    private static final int SHARE = 0, OPEN = 1, FIRST_SAVE = 2;

    /** A provider may have to download the file. */
    private static final Executor reader = Executors.newSingleThreadExecutor();

    private static volatile Uri destination;

    private final Activity activity;

    Documents(Activity activity) {
        this.activity = activity;
    }

    void pickFiles() {
        Intent pick = new Intent(Intent.ACTION_OPEN_DOCUMENT).addCategory(Intent.CATEGORY_OPENABLE);
        ask(pick.setType("*/*").putExtra(Intent.EXTRA_ALLOW_MULTIPLE, true), OPEN);
    }

    void pickDestination(int kind, String name) {
        Intent pick = new Intent(Intent.ACTION_CREATE_DOCUMENT).addCategory(Intent.CATEGORY_OPENABLE);
        ask(pick.setType(SharedFiles.typeOf(name)).putExtra(Intent.EXTRA_TITLE, name), FIRST_SAVE + kind);
    }

    void share(Intent send) {
        ask(Intent.createChooser(send, null), SHARE);
    }

    private void ask(final Intent intent, final int request) {
        activity.runOnUiThread(new Runnable() {
            public void run() {
                try {
                    activity.startActivityForResult(intent, request);
                } catch (ActivityNotFoundException missing) {
                    Native.lackApp();
                    DrawingView.wake();
                }
            }
        });
    }

    /** There is no answer if the user cancelled. */
    void picked(final int request, final Intent answer) {
        inBackground(new Runnable() {
            public void run() {
                if (request == OPEN) {
                    read(answer == null ? new ArrayList<Uri>() : filesIn(answer));
                } else if (request >= FIRST_SAVE && answer != null && answer.getData() != null) {
                    destination = answer.getData();
                    Native.saveAs(request - FIRST_SAVE, nameOf(destination));
                }
            }
        });
    }

    /** To the destination that was picked last. */
    void write(byte[] bytes) throws IOException {
        try (OutputStream file = openDestination()) {
            file.write(bytes);
        }
    }

    /** Some cloud drives refuse to truncate. With "w" alone, local storage would keep the end of a longer file. */
    private OutputStream openDestination() throws IOException {
        try {
            return activity.getContentResolver().openOutputStream(destination, "wt");
        } catch (FileNotFoundException | IllegalArgumentException | UnsupportedOperationException refusal) {
            return activity.getContentResolver().openOutputStream(destination, "w");
        }
    }

    /** Opens the files that an intent names, or else its text. */
    void receive(Intent intent) {
        final List<Uri> files = filesIn(intent);
        final CharSequence text = intent.getCharSequenceExtra(Intent.EXTRA_TEXT);
        // A browser shares a link together with a picture of the page.
        final boolean isText = text != null && (files.isEmpty() || "text/plain".equals(intent.getType()));
        if (!isText && files.isEmpty()) return;
        inBackground(new Runnable() {
            public void run() {
                if (isText) Native.openText(text.toString());
                else read(files);
            }
        });
    }

    private static List<Uri> filesIn(Intent intent) {
        List<Uri> files = new ArrayList<>();
        // Android copies the streams of a SEND into its clip.
        ClipData clip = intent.getClipData();
        for (int item = 0; clip != null && item < clip.getItemCount(); item++) add(files, clip.getItemAt(item).getUri());
        add(files, intent.getData());
        return files;
    }

    /** With a file: address, another app could have this one open its own private files. */
    private static void add(List<Uri> files, Uri file) {
        if (file != null && "content".equals(file.getScheme()) && !files.contains(file)) files.add(file);
    }

    private void read(List<Uri> files) {
        byte[] buffer = new byte[1 << 16];
        for (Uri file : files) {
            String name = nameOf(file);
            Native.beginFile(name);
            try (InputStream stream = activity.getContentResolver().openInputStream(file)) {
                for (int count; (count = stream.read(buffer)) >= 0; ) {
                    if (!Native.addBytes(buffer, count)) return;
                }
            } catch (IOException | RuntimeException failure) {
                Native.failToRead(name, String.valueOf(failure.getMessage()));
                return;
            }
        }
        Native.openFiles();
    }

    private String nameOf(Uri file) {
        String[] columns = {OpenableColumns.DISPLAY_NAME};
        try (Cursor row = activity.getContentResolver().query(file, columns, null, null, null)) {
            if (row != null && row.moveToFirst() && row.getString(0) != null) return row.getString(0);
        } catch (RuntimeException refusal) {
            // Reading the file will fail too, and say why.
        }
        return String.valueOf(file.getLastPathSegment());
    }

    private void inBackground(final Runnable job) {
        reader.execute(new Runnable() {
            public void run() {
                job.run();
                activity.runOnUiThread(new Runnable() {
                    public void run() {
                        DrawingView.wake();
                    }
                });
            }
        });
    }
}
