package dev.fermata.it;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Runs code where a test needs a small stack, a small heap or a JVM of its own. */
public final class Programs {
    private static final int SMALL_STACK = 256 * 1024;

    public record Run(int status, String output) {}

    private Programs() {}

    public static <T> T onSmallStack(Callable<T> task) throws Exception {
        FutureTask<T> future = new FutureTask<>(task);
        new Thread(null, future, "small stack", SMALL_STACK).start();
        return future.get(60, TimeUnit.SECONDS);
    }

    /** Runs a tool of the JDK that runs the tests. */
    public static Run tool(Path folder, String name, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", name).toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.waitFor(), output.strip());
    }

    public static boolean isCollected(Reference<?> reference) {
        for (int i = 0; i < 10 && !reference.refersTo(null); i++) {
            System.gc();
        }
        return reference.refersTo(null);
    }
}
