package phone;

import android.content.*;
import android.database.Cursor;
import android.graphics.Canvas;
import android.net.Uri;
import android.os.*;
import android.view.*;
import android.view.inputmethod.InputMethodManager;
import java.nio.file.*;
import java.util.*;

/** usage: Visit first|second    What a user does in one process, and in the next after that was killed. */
public final class Visit {
    private static final int OK = -1, VISIBLE = 0;
    private static final String MARK = "// typed on a phone \u00e9\ud83d\udca1";
    private static final String TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    private static final Device phone = new Device();

    public static void main(String[] arguments) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        Display.loadApp();
        if (arguments[0].equals("first")) {
            phone.launch(new Intent("android.intent.action.MAIN"), null);
            demos();
            drag();
            lifeCycle();
            keysAndInsets();
            savingAndSharing();
            opening();
            editing();
            phone.hide();
        } else {
            comingBack();
            reviewing();
            values();
        }
        Runtime.getRuntime().halt(0);
    }

    private static void expect(String what, boolean holds) {
        if (!holds) throw new AssertionError(what + "; the notice is: " + phone.told("notice"));
        System.out.println("ok      " + what);
    }

    private static void demos() throws Exception {
        for (String demo : List.of("Ambient", "Scattered", "Specular", "Combined")) {
            phone.tap(demo);
            phone.keepFrame(demo);
            expect("a touch switches to " + demo, phone.told("link").contains("lesson=" + lessonOf(demo)));
        }
    }

    private static String lessonOf(String demo) {
        return demo.equals("Scattered") ? "diffuse" : demo.toLowerCase();
    }

    private static void drag() {
        String before = phone.told("link");
        Display.hold();
        int swaps = Display.swaps();
        phone.touch(MotionEvent.ACTION_DOWN, 135, 180);
        for (int step = 1; step <= 20; step++) phone.touch(MotionEvent.ACTION_MOVE, 135 + 3 * step, 180);
        phone.touch(MotionEvent.ACTION_UP, 195, 180);
        Display.release();
        phone.settle();
        expect("a drag turns the view", !phone.told("link").equals(before));
        expect("its 22 touches draw " + (Display.swaps() - swaps) + " frames, at most 3", Display.swaps() - swaps <= 3);
    }

    private static void lifeCycle() throws Exception {
        String scene = phone.told("link");
        phone.resize(540, 270);
        phone.settle();
        phone.keepFrame("rotated");
        phone.resize(270, 540);

        phone.hide();
        expect("out of sight, the app holds no context", Display.contexts() == 0);
        // This surface dies before the app has drawn on it.
        phone.show();
        phone.hide();
        phone.show();
        phone.settle();
        expect("the scene outlives its surfaces", phone.told("link").equals(scene));

        phone.tap("Specular");
        Display.loseContext();
        phone.resize(270, 540);
        phone.await("a new context", () -> !Display.isLost() && phone.control("Ambient").isPresent());
        phone.tap("Ambient");
        phone.keepFrame("after-a-lost-context");

        phone.hide();
        phone.launch(phone.activity.intent, new Bundle());
        phone.openTool("Undo");
        expect("undo outlives the context and the activity", phone.told("link").contains("lesson=specular"));
        expect("with one context left", Display.contexts() == 1);
    }

    private static void keysAndInsets() {
        phone.press(KeyEvent.KEYCODE_1, '1');
        expect("a keyboard's 1 shows the first demo", phone.told("link").contains("lesson=ambient"));
        expect("the volume keys are left to the system", !phone.press(KeyEvent.KEYCODE_VOLUME_UP, 0));
        expect("the bars and a notch on top are clear", padding(new WindowInsets(30, 20, 0, 48, 0), 0, 48, 0, 20));
        expect("a notch at the side and the keyboard are clear", padding(new WindowInsets(30, 20, 48, 0, 200), 48, 30, 0, 200));
    }

    private static boolean padding(WindowInsets insets, int... expected) {
        View content = phone.activity.content;
        Looper.run(() -> content.insetsListener.onApplyWindowInsets(content, insets));
        return !Window.decorFits && Arrays.equals(content.padding, expected);
    }

    private static Intent documents(String... names) {
        Intent intent = new Intent("android.intent.action.SEND_MULTIPLE");
        intent.clip = new ClipData(Arrays.stream(names).map(name -> new ClipData.Item(null, address(name))).toArray(ClipData.Item[]::new));
        return intent;
    }

    private static Uri address(String name) {
        return Uri.parse("content://documents/" + name);
    }

    private static void savingAndSharing() throws Exception {
        phone.openTool("Share");
        phone.tap("Copy link");
        expect("a link is copied", ClipboardManager.clip.getItemAt(0).text().toString().contains("lesson=ambient"));

        phone.tap("Send link");
        String sent = (String) sentToSheet().extras.get("android.intent.extra.TEXT");
        expect("the share sheet gets the link", sent.contains("lesson=ambient"));
        phone.tap("Send scene");
        Uri offered = (Uri) sentToSheet().extras.get("android.intent.extra.STREAM");
        Object provider = Class.forName("rust.lightlab.SharedFiles").getConstructor().newInstance();
        Cursor row = ((ContentProvider) provider).query(offered, null, null, null, null);
        Path file = ((ContentProvider) provider).openFile(offered, "r").file.toPath();
        expect("and a file that it can read", row.getString(0).equals("ambient.toml") && Files.readString(file).contains("ambient"));

        phone.tap("Save scene");
        Intent request = phone.request(), answer = new Intent(null);
        expect("saving asks the picker", request.action.equals("android.intent.action.CREATE_DOCUMENT"));
        answer.data = address("mine.toml");
        phone.answer(request, OK, answer);
        phone.await("the save", () -> phone.told("notice").contains("mine.toml"));
        expect("the scene is saved there", Files.readString(Path.of("documents/mine.toml")).contains("lesson = \"ambient\""));

        phone.press(KeyEvent.KEYCODE_BACK, 0);
        if (phone.control("Copy link").isPresent()) phone.press(KeyEvent.KEYCODE_BACK, 0);
        expect("Back closes the page", phone.control("Copy link").isEmpty() && !phone.activity.isInBackground);
        if (!phone.told("notice").isEmpty()) phone.press(KeyEvent.KEYCODE_BACK, 0);
        phone.press(KeyEvent.KEYCODE_BACK, 0);
        expect("and then leaves", phone.activity.isInBackground);
    }

    private static Intent sentToSheet() {
        return (Intent) phone.request().extras.get("android.intent.extra.INTENT");
    }

    private static void share(Intent intent) {
        Looper.run(() -> phone.activity.deliver(intent));
    }

    private static Intent text(String text) {
        return new Intent("android.intent.action.SEND").setType("text/plain").putExtra("android.intent.extra.TEXT", text);
    }

    private static void opening() throws Exception {
        phone.tap("Combined");
        phone.openTool("Open");
        phone.tap("Paste");
        phone.await("the pasted link", () -> phone.told("link").contains("lesson=ambient"));
        share(text("Look: https://example.org/#version=1&lesson=specular"));
        phone.await("the shared link", () -> phone.told("link").contains("lesson=specular"));
        share(documents("missing.obj"));
        phone.await("word of a file that cannot be read", () -> phone.told("notice").startsWith("missing.obj"));

        Files.writeString(Path.of("documents/triangle.obj"), TRIANGLE);
        phone.openTool("Open");
        phone.tap("Choose files");
        Intent request = phone.request();
        expect("opening asks the picker", request.action.equals("android.intent.action.OPEN_DOCUMENT"));
        phone.answer(request, OK, documents("triangle.obj"));
        phone.await("the model", () -> phone.told("files").contains("triangle.obj"));
        expect("a shared link and a picked model open", true);
    }

    private static String code() {
        return phone.textBox.getText().toString();
    }

    private static void editing() {
        phone.openTool("Shader");
        expect("the text box shows GLSL", phone.textBox.visibility == VISIBLE && code().contains("void main"));
        Looper.run(() -> {
            phone.textBox.requestFocus();
            InputMethodManager.isShown = true;
            phone.textBox.replace(code().length(), code().length(), "  ");
        });
        // Faster than the app draws.
        Looper.run(() -> phone.textBox.replace(code().length(), code().length(), "\n"));
        MARK.codePoints().mapToObj(Character::toString)
                .forEach(letter -> Looper.run(() -> phone.textBox.replace(code().length(), code().length(), letter)));
        phone.settle();
        expect("no typed letter is lost, and a new line keeps its indent", code().endsWith("\n  " + MARK));
        expect("the code has colours", !phone.textBox.spans.isEmpty());
        phone.press(KeyEvent.KEYCODE_BACK, 0);
        expect("Back ends the typing", phone.textBox.visibility != VISIBLE && !InputMethodManager.isShown);
    }

    private static void comingBack() throws Exception {
        phone.launch(text("#version=1&lesson=ambient"), new Bundle());
        expect("the next process has the scene, not its first intent's", phone.told("link").contains("lesson=specular"));
        expect("with its model", phone.told("files").contains("triangle.obj"));
        phone.openTool("Shader");
        expect("and its shader", code().contains(MARK));

        phone.hide();
        phone.launch(phone.activity.intent, new Bundle());
        phone.await("the code in the next activity's text box", () -> code().contains(MARK));
        phone.press(KeyEvent.KEYCODE_BACK, 0);
    }

    private static void reviewing() throws Exception {
        String right = "normalize(cameraPosition - point)";
        Path fragment = Path.of("documents/world.frag");
        Files.writeString(fragment, Files.readString(fragment).replace(right, "cameraPosition - point"));
        share(text("#version=1&lesson=combined&object.segments=24"));
        share(documents("world.vert", "world.frag"));
        phone.await("the shared shaders", () -> phone.told("files").contains("world.frag"));
        if (phone.control("Fragment").isEmpty()) phone.openTool("Shader");
        phone.tap("Fragment");
        phone.await("the review", () -> phone.control("Status: Fault").isPresent());
        expect("the review finds a fault in a shared shader", !code().contains(right));
        phone.tap("Fix");
        expect("and Fix mends it in the text box", code().contains(right));
    }

    private static void values() {
        phone.tapPicture();
        Canvas canvas = new Canvas();
        Looper.run(() -> phone.textBox.draw(canvas));
        expect("the text box numbers its lines", canvas.texts.contains("1"));
        expect("and shows a probed point's values", canvas.texts.stream().anyMatch(note -> note.matches(".*\\d\\.\\d.*")));
    }
}
