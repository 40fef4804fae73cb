package android.content;

import android.content.res.Resources;
import android.view.inputmethod.InputMethodManager;
import java.io.File;

public class Context {
    public File getFilesDir() { return folder("files"); }
    public File getCacheDir() { return folder("cache"); }
    public Resources getResources() { return new Resources(); }
    public ContentResolver getContentResolver() { return new ContentResolver(); }

    public Object getSystemService(String name) {
        android.os.Looper.require();
        return name.equals("clipboard") ? new ClipboardManager() : new InputMethodManager();
    }

    private static File folder(String name) {
        File folder = new File("private", name).getAbsoluteFile();
        folder.mkdirs();
        return folder;
    }
}
