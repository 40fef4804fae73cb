package android.util;

public class DisplayMetrics {
    public float density = 0.75f;
}
