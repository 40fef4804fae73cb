package android.content;

import android.net.Uri;

public class ClipData {
    private final Item[] items;

    public ClipData(Item... items) { this.items = items; }
    public static ClipData newPlainText(CharSequence label, CharSequence text) { return new ClipData(new Item(text, null)); }
    public int getItemCount() { return items.length; }
    public Item getItemAt(int index) { return items[index]; }

    public record Item(CharSequence text, Uri getUri) {
        public CharSequence coerceToText(Context context) { return text; }
    }
}
