package android.view;

public class SurfaceView extends View {
    public SurfaceHolder.Callback callback;

    public SurfaceView(android.content.Context context) { super(context); }

    public SurfaceHolder getHolder() {
        return new SurfaceHolder() {
            public void addCallback(Callback added) { callback = added; }
            public Surface getSurface() { return new Surface(); }
        };
    }
}
