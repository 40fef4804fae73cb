package android.app;

import android.content.*;
import android.content.res.Configuration;
import android.os.Bundle;
import android.view.*;
import java.io.*;
import java.util.concurrent.*;

public class Activity extends Context {
    public Intent intent;
    public View content;
    public volatile boolean isInBackground;
    /** What the app has asked other apps for. Each carries its request code as the extra "request". */
    public final BlockingQueue<Intent> requests = new LinkedBlockingQueue<>();

    protected void onCreate(Bundle saved) {}
    protected void onPause() {}
    protected void onNewIntent(Intent intent) {}
    protected void onActivityResult(int request, int result, Intent answer) {}
    public void onBackPressed() {}
    public void onConfigurationChanged(Configuration configuration) {}
    public void dump(String prefix, FileDescriptor file, PrintWriter writer, String[] arguments) {}

    public Intent getIntent() { return intent; }
    public Window getWindow() { return new Window(); }
    public void setContentView(View view) { content = view; }
    public void runOnUiThread(Runnable job) { android.os.Looper.post(job); }
    public boolean moveTaskToBack(boolean anyActivity) { return isInBackground = true; }
    public void startActivityForResult(Intent intent, int request) { requests.add(intent.putExtra("request", "" + request)); }

    // The system's way in to the protected methods.
    public void create(Bundle saved) { onCreate(saved); }
    public void pause() { onPause(); }
    public void deliver(Intent intent) { onNewIntent(intent); }
    public void answer(Intent request, int result, Intent answer) {
        onActivityResult(Integer.parseInt((String) request.extras.get("request")), result, answer);
    }
}
