package rust.lightlab;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.content.Context;
import android.content.Intent;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;
import android.provider.OpenableColumns;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Lets the app that the user picks in the share sheet read one file from the cache. */
public final class SharedFiles extends ContentProvider {
    private static final long KEPT_MILLISECONDS = 24 * 60 * 60 * 1000;

    /** Each offer has an address of its own, so that a later one of the same name is not given away with it. */
    static Intent offer(Context context, String name, byte[] bytes) throws IOException {
        File folder = folder(context);
        folder.mkdirs();
        long now = System.currentTimeMillis();
        for (File old : folder.listFiles()) {
            if (now - old.lastModified() > KEPT_MILLISECONDS) old.delete();
        }
        File file = new File(folder, now + "-" + name);
        try (OutputStream stream = new FileOutputStream(file)) {
            stream.write(bytes);
        }
        Uri address = Uri.parse("content://rust.lightlab.shared/" + Uri.encode(file.getName()));
        Intent send = new Intent(Intent.ACTION_SEND).setType(typeOf(name)).putExtra(Intent.EXTRA_STREAM, address);
        return send.addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION);
    }

    /** With a type of text, the picker would add .txt to the name. */
    static String typeOf(String name) {
        if (name.endsWith(".png")) return "image/png";
        if (name.endsWith(".zip")) return "application/zip";
        if (name.endsWith(".html")) return "text/html";
        return "application/octet-stream";
    }

    private static File folder(Context context) {
        return new File(context.getCacheDir(), "shared");
    }

    /** Only the last part of the name counts, so no address leads out of the folder. */
    private File fileAt(Uri address) {
        return new File(folder(getContext()), new File(String.valueOf(address.getLastPathSegment())).getName());
    }

    @Override
    public boolean onCreate() {
        return true;
    }

    @Override
    public String getType(Uri address) {
        return typeOf(fileAt(address).getName());
    }

    @Override
    public ParcelFileDescriptor openFile(Uri address, String mode) throws FileNotFoundException {
        return ParcelFileDescriptor.open(fileAt(address), ParcelFileDescriptor.MODE_READ_ONLY);
    }

    @Override
    public Cursor query(Uri address, String[] columns, String selection, String[] arguments, String order) {
        File file = fileAt(address);
        String name = file.getName().substring(file.getName().indexOf('-') + 1);
        if (columns == null) columns = new String[] {OpenableColumns.DISPLAY_NAME, OpenableColumns.SIZE};
        Object[] row = new Object[columns.length];
        for (int column = 0; column < row.length; column++) {
            if (OpenableColumns.DISPLAY_NAME.equals(columns[column])) row[column] = name;
            if (OpenableColumns.SIZE.equals(columns[column])) row[column] = file.length();
        }
        MatrixCursor cursor = new MatrixCursor(columns);
        cursor.addRow(row);
        return cursor;
    }

    @Override
    public Uri insert(Uri address, ContentValues values) {
        return null;
    }

    @Override
    public int update(Uri address, ContentValues values, String selection, String[] arguments) {
        return 0;
    }

    @Override
    public int delete(Uri address, String selection, String[] arguments) {
        return 0;
    }
}
