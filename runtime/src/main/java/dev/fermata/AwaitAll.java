package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Waits for many deferreds, and no longer than until the first of them fails. */
final class AwaitAll {
    private AwaitAll() {}

    static @Nullable Object run(Collection<? extends Deferred<?, ?>> deferreds, Continuation<?> caller) {
        List<Task<?, ?>> tasks = requireNonNull(deferreds, "deferreds").stream()
                .<Task<?, ?>>map(deferred -> (Task<?, ?>) requireNonNull(deferred, "deferred"))
                .toList();
        List<Registration> registrations = new ArrayList<>();
        Body waiting = frame -> {
            Suspension suspension = new TaskSuspension(frame, tasks);
            AtomicInteger remaining = new AtomicInteger(tasks.size() + 1);
            Runnable countDown = () -> {
                if (remaining.decrementAndGet() == 0) {
                    suspension.complete(tasks.stream().map(Task::value).toList());
                }
            };
            for (Task<?, ?> task : tasks) {
                task.start();
                registrations.add(task.invokeOnCompletion(cause -> {
                    if (cause == null) {
                        countDown.run();
                    } else {
                        task.offerTo(Waiter.alone(suspension));
                    }
                }));
            }
            countDown.run();
            return suspension.suspend(null);
        };
        return new AndThen(caller, frame -> null, unused -> waiting, () -> registrations.forEach(Registration::dispose))
                .start();
    }
}
