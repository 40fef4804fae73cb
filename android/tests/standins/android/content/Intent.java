package android.content;

import android.net.Uri;
import android.os.Parcelable;
import java.util.*;

public class Intent {
    public final String action;
    public final Map<String, Object> extras = new HashMap<>();
    public String type;
    public Uri data;
    public ClipData clip;
    public int flags;

    public Intent(String action) { this.action = action; }

    public static Intent createChooser(Intent target, CharSequence title) {
        return new Intent("android.intent.action.CHOOSER").with("android.intent.extra.INTENT", target);
    }

    public Intent addCategory(String category) { return this; }
    public Intent addFlags(int more) { flags |= more; return this; }
    public Intent setType(String type) { this.type = type; return this; }
    public Intent putExtra(String name, boolean value) { return with(name, value); }
    public Intent putExtra(String name, String value) { return with(name, value); }
    public Intent putExtra(String name, Parcelable value) { return with(name, value); }
    public CharSequence getCharSequenceExtra(String name) { return (CharSequence) extras.get(name); }
    public ClipData getClipData() { return clip; }
    public Uri getData() { return data; }
    public int getFlags() { return flags; }
    public String getType() { return type; }

    private Intent with(String name, Object value) { extras.put(name, value); return this; }
}
