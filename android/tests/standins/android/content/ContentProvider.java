package android.content;

import android.database.Cursor;
import android.net.Uri;
import android.os.ParcelFileDescriptor;

public abstract class ContentProvider {
    public final Context getContext() { return new Context(); }
    public abstract ParcelFileDescriptor openFile(Uri address, String mode);
    public abstract Cursor query(Uri address, String[] columns, String selection, String[] arguments, String order);
}
