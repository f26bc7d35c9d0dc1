package dev.fermata.internal.dispatch;

import dev.fermata.Dispatchers;
import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.support.Threads;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;

/** The class of {@link Dispatchers#BLOCKING}. While a coroutine runs on it, cancellation interrupts the thread. */
public final class BlockingDispatcher extends Dispatcher implements ThreadContextElement {
    public BlockingDispatcher() {
        super(false);
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        Pool.EXECUTOR.execute(task);
    }

    @Override
    public Registration install(CoroutineContext context) {
        return Interrupts.onCancellation(context);
    }

    @Override
    public String toString() {
        return "Dispatchers.BLOCKING";
    }

    private static final class Pool {
        private static final int FIRST_WITH_VIRTUAL_THREADS = 21;
        private static final String NAME = "fermata-blocking";
        private static final Executor EXECUTOR =
                Runtime.version().feature() < FIRST_WITH_VIRTUAL_THREADS ? new Threads.Elastic(NAME) : virtual();

        private static Executor virtual() {
            try {
                Class<?> type = Class.forName("java.lang.Thread$Builder");
                Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
                type.getMethod("name", String.class).invoke(builder, NAME);
                type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
                ThreadFactory factory =
                        (ThreadFactory) type.getMethod("factory").invoke(builder);
                return task -> Threads.withOwnLoader(factory.newThread(task)).start();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("This JDK should have virtual threads", e);
            }
        }
    }
}
