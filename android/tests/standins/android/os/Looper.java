package android.os;

import java.util.concurrent.*;

/** The main thread. An exception on it ends the process, as on a phone. */
public class Looper {
    private static final ExecutorService main = Executors.newSingleThreadExecutor(job -> new Thread(job, "ui"));

    public static void post(Runnable job) { main.execute(job); }

    public static void run(Runnable job) { CompletableFuture.runAsync(job, main).join(); }

    public static void require() {
        if (!Thread.currentThread().getName().equals("ui")) throw new AssertionError("only the main thread may do this");
    }
}
