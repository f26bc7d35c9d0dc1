package dev.fermata.internal.coroutines;

import static java.util.Objects.requireNonNull;

import dev.fermata.Deferred;
import dev.fermata.Registration;
import dev.fermata.core.Continuation;
import dev.fermata.internal.frames.AndThen;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.waits.Suspension;
import dev.fermata.internal.waits.Waiter;
import dev.fermata.threads.Headroom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Waits for many deferreds, and no longer than until the first of them fails. */
public final class AwaitAll {
    private AwaitAll() {}

    public static @Nullable Object run(Collection<? extends Deferred<?, ?>> deferreds, Continuation<?> caller) {
        List<Task<?, ?>> tasks = requireNonNull(deferreds, "deferreds").stream()
                .<Task<?, ?>>map(deferred -> (Task<?, ?>) requireNonNull(deferred, "deferred"))
                .toList();
        Headroom.require();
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
                registrations.add(task.whenCompleted(() -> {
                    if (task.hasValue()) {
                        countDown.run();
                    } else {
                        task.offerNow(Waiter.alone(suspension));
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
