package android.content;

import android.database.*;
import android.net.Uri;
import java.io.*;

/** One provider, of the files in the folder "documents". */
public class ContentResolver {
    public InputStream openInputStream(Uri address) throws IOException { return new FileInputStream(fileAt(address)); }
    public OutputStream openOutputStream(Uri address, String mode) throws IOException { return new FileOutputStream(fileAt(address)); }

    public Cursor query(Uri address, String[] columns, String selection, String[] arguments, String order) {
        MatrixCursor cursor = new MatrixCursor(columns);
        cursor.addRow(new Object[] {fileAt(address).getName()});
        return cursor;
    }

    private static File fileAt(Uri address) { return new File("documents", address.getLastPathSegment()); }
}
