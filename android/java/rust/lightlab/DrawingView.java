package rust.lightlab;

import android.content.Context;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import java.util.concurrent.Semaphore;
import quad_native.QuadNative;

/**
 * The surface that miniquad draws on. Its thread spins without a surface, aborts on a dead one and cannot
 * replace its context. So a thread lives exactly as long as a surface, and the app passes from one to the next.
 */
final class DrawingView extends SurfaceView implements SurfaceHolder.Callback {
    /** miniquad's numbers for the phases of a touch. */
    private static final int MOVED = 0, ENDED = 1, STARTED = 2, CANCELLED = 3;

    private static final Semaphore threadEnds = new Semaphore(0);
    /** The view that the thread draws on. A message to miniquad without a thread would abort. */
    private static DrawingView drawn;

    private int width, height;

    DrawingView(Context context) {
        super(context);
        getHolder().addCallback(this);
        setFocusableInTouchMode(true);
        setContentDescription("Lightlab: a lit object and its controls");
    }

    /** Has the app read what it was told. Without a surface, it does so when it next has one. */
    static void wake() {
        if (drawn != null) QuadNative.activityOnResume();
    }

    /** Has the app store its scene. */
    static void pause() {
        if (drawn != null) QuadNative.activityOnPause();
    }

    /** Gives false if there is no app to take it. */
    static boolean back() {
        if (drawn != null) QuadNative.surfaceOnKeyUp(KeyEvent.KEYCODE_BACK);
        return drawn != null;
    }

    /** Gives false if there is no app to answer. */
    static boolean askForDescription() {
        if (drawn != null) Native.askForDescription();
        wake();
        return drawn != null;
    }

    /** Gives the app a new context. */
    static void restart() {
        if (drawn != null) drawn.start();
    }

    /** The last thing that a drawing thread does. */
    static void threadEnded() {
        threadEnds.release();
    }

    private void start() {
        stop();
        drawn = this;
        // miniquad would keep an activity for ever, and calls it only for features that the app does not use.
        QuadNative.activityOnCreate(null);
        QuadNative.surfaceOnSurfaceCreated(getHolder().getSurface());
        QuadNative.surfaceOnSurfaceChanged(getHolder().getSurface(), width, height);
    }

    private static void stop() {
        if (drawn == null) return;
        drawn = null;
        QuadNative.activityOnDestroy();
        threadEnds.acquireUninterruptibly();
    }

    @Override
    public void surfaceCreated(SurfaceHolder holder) {}

    @Override
    public void surfaceChanged(SurfaceHolder holder, int format, int width, int height) {
        this.width = width;
        this.height = height;
        if (drawn == this) QuadNative.surfaceOnSurfaceChanged(holder.getSurface(), width, height);
        else start();
    }

    @Override
    public void surfaceDestroyed(SurfaceHolder holder) {
        if (drawn == this) stop();
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
        if (drawn != this) return false;
        switch (event.getActionMasked()) {
            case MotionEvent.ACTION_DOWN:
            case MotionEvent.ACTION_POINTER_DOWN:
                requestFocus();
                touch(event, event.getActionIndex(), STARTED);
                break;
            case MotionEvent.ACTION_UP:
            case MotionEvent.ACTION_POINTER_UP:
                touch(event, event.getActionIndex(), ENDED);
                break;
            case MotionEvent.ACTION_MOVE:
                for (int finger = 0; finger < event.getPointerCount(); finger++) touch(event, finger, MOVED);
                break;
            case MotionEvent.ACTION_CANCEL:
                for (int finger = 0; finger < event.getPointerCount(); finger++) touch(event, finger, CANCELLED);
                break;
        }
        return true;
    }

    private static void touch(MotionEvent event, int finger, int phase) {
        QuadNative.surfaceOnTouch(event.getPointerId(finger), phase, event.getX(finger), event.getY(finger));
    }

    /** Back, the volume keys and the media keys are left to the system. */
    @Override
    public boolean dispatchKeyEvent(KeyEvent event) {
        if (drawn != this || event.isSystem()) return false;
        if (event.getAction() == KeyEvent.ACTION_DOWN) {
            QuadNative.surfaceOnKeyDown(event.getKeyCode());
            if (event.getUnicodeChar() > 0) QuadNative.surfaceOnCharacter(event.getUnicodeChar());
        } else if (event.getAction() == KeyEvent.ACTION_UP) {
            QuadNative.surfaceOnKeyUp(event.getKeyCode());
        }
        return true;
    }
}
