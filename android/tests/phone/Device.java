package phone;

import android.app.Activity;
import android.content.Intent;
import android.os.*;
import android.view.*;
import android.widget.EditText;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.BooleanSupplier;

/** Plays Android's part around the APK's activity, and the user's. */
final class Device {
    /** Emulated, and perhaps on a busy machine. */
    private static final long PATIENCE_MILLISECONDS = 240_000;

    Activity activity;
    SurfaceView surface;
    EditText textBox;
    /** 360 by 720 points, at the lowest density that phones have had: each emulated pixel is slow. */
    int width = 270, height = 540;
    private int surfaces;
    private List<String[]> description = List.of();

    /** `saved` is null unless the system is bringing the activity back. */
    void launch(Intent intent, Bundle saved) throws Exception {
        Class<?> type = Class.forName("rust.lightlab.MainActivity");
        activity = (Activity) type.getConstructor().newInstance();
        activity.intent = intent;
        Looper.run(() -> activity.create(saved));
        surface = (SurfaceView) ((ViewGroup) activity.content).children.get(0);
        textBox = (EditText) ((ViewGroup) activity.content).children.get(1);
        show();
        settle();
    }

    void show() {
        activity.isInBackground = false;
        Display.show(++surfaces, width, height);
        Looper.run(() -> surface.callback.surfaceCreated(surface.getHolder()));
        resize(width, height);
    }

    void resize(int newWidth, int newHeight) {
        Display.show(surfaces, width = newWidth, height = newHeight);
        Looper.run(() -> surface.callback.surfaceChanged(surface.getHolder(), 0, width, height));
    }

    /** The surface is dead as soon as the activity has been told. */
    void hide() {
        Looper.run(activity::pause);
        Looper.run(() -> surface.callback.surfaceDestroyed(surface.getHolder()));
        Display.show(0, width, height);
    }

    /** Another app covers this one, and answers. */
    void answer(Intent request, int result, Intent answer) {
        hide();
        Looper.run(() -> activity.answer(request, result, answer));
        show();
    }

    /** What the app has asked of another. */
    Intent request() {
        await("a request", () -> !activity.requests.isEmpty());
        return activity.requests.remove();
    }

    /** Waits until the app is at rest and something holds. */
    void await(String what, BooleanSupplier holds) {
        long end = System.currentTimeMillis() + PATIENCE_MILLISECONDS;
        while (true) {
            StringWriter text = new StringWriter();
            Looper.run(() -> activity.dump("", null, new PrintWriter(text), new String[0]));
            description = text.toString().lines().map(line -> line.split("\t", -1)).toList();
            // After what the app has left for the main thread to do.
            Looper.run(() -> {});
            if (told("state").equals("at rest") && holds.getAsBoolean()) return;
            if (System.currentTimeMillis() > end) throw new AssertionError("waited in vain for " + what + "\n" + text);
            pause();
        }
    }

    private static void pause() {
        java.util.concurrent.locks.LockSupport.parkNanos(400_000_000);
    }

    void settle() {
        await("rest", () -> true);
    }

    /** A line of the app's description of itself. */
    String told(String key) {
        return description.stream().filter(line -> line[0].equals(key)).map(line -> line[1]).findFirst().orElse("");
    }

    Optional<String[]> control(String start) {
        return description.stream().filter(line -> line[0].equals("control") && line[1].startsWith(start)).findFirst();
    }

    void touch(int action, float x, float y) {
        Looper.run(() -> surface.onTouchEvent(new MotionEvent(action, x, y)));
    }

    void tap(String label) {
        String shown = description.stream().map(line -> line[1]).toList().toString();
        String[] control = control(label).orElseThrow(() -> new AssertionError("no " + label + " among " + shown));
        tap(Float.parseFloat(control[2]), Float.parseFloat(control[3]));
    }

    void tapPicture() {
        double[] frame = Arrays.stream(frame()).skip(1).mapToDouble(Double::parseDouble).toArray();
        tap((float) (frame[0] + frame[2] / 2), (float) (frame[1] + frame[3] / 2));
    }

    private void tap(float x, float y) {
        // Or it could be the second half of a double tap.
        pause();
        touch(MotionEvent.ACTION_DOWN, x, y);
        touch(MotionEvent.ACTION_UP, x, y);
        settle();
    }

    /** The picture's left, top, width and height follow the word. */
    private String[] frame() {
        return description.stream().filter(line -> line[0].equals("frame")).findFirst().orElseThrow();
    }

    /** From the toolbar, or else from the page of the tools that it has no room for. */
    void openTool(String label) {
        if (control(label).isEmpty()) tap("More");
        tap(label);
    }

    /** Gives whether the app took the key. */
    boolean press(int code, int character) {
        boolean[] isTaken = {false};
        Looper.run(() -> {
            isTaken[0] = View.focused.dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, code, character));
            View.focused.dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_UP, code, character));
            if (!isTaken[0] && code == KeyEvent.KEYCODE_BACK) activity.onBackPressed();
        });
        settle();
        return isTaken[0];
    }

    /** Leaves the screen, the scene's link and the picture's place for android/tests/run to hold against the reference. */
    void keepFrame(String name) throws IOException {
        int[] pixels = new int[width * height];
        Display.read(pixels);
        java.nio.ByteBuffer bytes = java.nio.ByteBuffer.allocate(4 * pixels.length).order(java.nio.ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(pixels);
        Files.write(Path.of("frames", name + ".rgba"), bytes.array());
        String[] frame = frame();
        String place = "%sx%s %sx%s +%s+%s".formatted(width, height, frame[3], frame[4], frame[1], frame[2]);
        Files.writeString(Path.of("frames", name + ".txt"), place + " " + told("link") + "\n");
    }
}
