package dev.fermata.benchmarks.workloads;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Virtual threads, for code that is compiled for Java 17. */
public final class VirtualThreads {
    private VirtualThreads() {}

    public static ExecutorService executor() {
        try {
            return (ExecutorService)
                    Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This JDK has no virtual threads", e);
        }
    }

    /** Runs both on virtual threads, and gives the sum of their results. */
    static long both(Callable<Long> one, Callable<Long> other) throws InterruptedException, ExecutionException {
        long sum = 0;
        for (var result : executor().invokeAll(List.of(one, other))) {
            sum += result.get();
        }
        return sum;
    }
}
