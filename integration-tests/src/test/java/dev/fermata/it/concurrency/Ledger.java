package dev.fermata.it.concurrency;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.core.CoroutineContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What a {@link RandomTree} has begun, and so must end exactly once. */
final class Ledger {
    final AtomicInteger holders = new AtomicInteger();

    private final Queue<String> faults = new ConcurrentLinkedQueue<>();
    private final Queue<Once> debts = new ConcurrentLinkedQueue<>();
    private final Map<Throwable, Once> failures = new ConcurrentHashMap<>();
    private final List<Job> jobs = new CopyOnWriteArrayList<>();
    private final Queue<CompletableFuture<?>> background = new ConcurrentLinkedQueue<>();

    /** Something that must be done once, or if it is not due, at most once. */
    record Once(String what, boolean isDue, AtomicInteger count) implements Runnable {
        @Override
        public void run() {
            count.incrementAndGet();
        }
    }

    Once once(String what) {
        return owe(what, true);
    }

    private Once owe(String what, boolean isDue) {
        Once once = new Once(what, isDue, new AtomicInteger());
        debts.add(once);
        return once;
    }

    void require(boolean holds, String otherwise) {
        if (!holds) {
            faults.add(otherwise);
        }
    }

    <J extends Job> J started(J job) {
        jobs.add(job);
        return job;
    }

    Job anyJob(SplittableRandom random) {
        return jobs.get(random.nextInt(Integer.MAX_VALUE) % jobs.size());
    }

    void inBackground(Runnable task) {
        background.add(
                CompletableFuture.runAsync(task, turn -> Dispatchers.DEFAULT.dispatch(CoroutineContext.EMPTY, turn)));
    }

    <X extends Throwable> X thrown(X failure, boolean mustSurface) {
        failures.put(failure, owe("failure " + failure, mustSurface));
        return failure;
    }

    /** Counts a failure that was caught or reported, with those attached to it. */
    void surfaced(Throwable failure) {
        Once known = failures.get(failure);
        if (known != null) {
            known.run();
        } else if (!(failure instanceof CancellationException || failure instanceof CancelledElsewhereException)) {
            faults.add("unexpected " + failure + " at " + Arrays.toString(failure.getStackTrace()));
        }
        Arrays.stream(failure.getSuppressed()).forEach(this::surfaced);
        // The cause of a cancellation is a failure that goes its own way.
        if (failure instanceof CancelledElsewhereException && failures.containsKey(failure.getCause())) {
            surfaced(failure.getCause());
        }
    }

    String dump() {
        return jobs.get(0).dump();
    }

    /** What is wrong, now that the tree has ended. */
    List<String> audit() throws InterruptedException {
        background.forEach(CompletableFuture::join);
        for (Job job : jobs) {
            // No scope waits for a lazy child that never started.
            CountDownLatch ended = new CountDownLatch(1);
            job.invokeOnCompletion(cause -> ended.countDown());
            require(ended.await(10, TimeUnit.SECONDS), "a job has not ended");
        }
        for (Once debt : debts) {
            int count = debt.count().get();
            require(
                    count == 1 || (count == 0 && !debt.isDue()),
                    debt.what() + " was accounted for " + count + " times");
        }

        return List.copyOf(faults);
    }
}
