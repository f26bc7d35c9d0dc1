package dev.fermata.threads;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Makes the runtime's threads. They serve everyone, so they take nothing from the thread that happens to need them
 * first: no thread-local value, class loader, group, priority or protection domain. Idle ones end.
 */
public final class Threads {
    public static final int IDLE_SECONDS = 10;

    /** Before this release a thread keeps the protection domains, and so the loaders, of the stack that made it. */
    private static final int FIRST_WITHOUT_ACCESS_CONTROL = 24;

    /** Written by that thread, which alone needs to see it. */
    private static @Nullable Thread timer;

    private Threads() {}

    /** A thread for a task that may block for long: a virtual one if the JDK has them, or else null. */
    public static @Nullable Thread virtual(String name, Runnable task) {
        if (Virtual.FACTORY == null) {
            return null;
        }
        Thread thread = withOwnLoader(Virtual.FACTORY.newThread(task));
        thread.setName(name);
        return thread;
    }

    /** A daemon thread that has not started. */
    @SuppressWarnings({"removal", "ThreadPriorityCheck"})
    public static Thread create(String name, Runnable task) {
        PrivilegedAction<Thread> creation = new PrivilegedAction<>() {
            @Override
            public Thread run() {
                ThreadGroup root = Thread.currentThread().getThreadGroup();
                while (root.getParent() != null) {
                    root = root.getParent();
                }
                Thread thread = new Thread(root, task, name, 0, false);
                thread.setDaemon(true);
                thread.setPriority(Thread.NORM_PRIORITY);
                return withOwnLoader(thread);
            }
        };
        return Runtime.version().feature() < FIRST_WITHOUT_ACCESS_CONTROL
                ? AccessController.doPrivileged(creation)
                : creation.run();
    }

    public static <T extends Thread> T withOwnLoader(T thread) {
        thread.setContextClassLoader(Threads.class.getClassLoader());
        return thread;
    }

    @SuppressWarnings("deprecation") // Its successor is not in Java 17.
    public static long currentId() {
        return Carrier.thread().getId();
    }

    public static void becomeTimer() {
        timer = Thread.currentThread();
    }

    /** Whether this is the timer thread, which must leave to {@link #help} whatever may run user code. */
    public static boolean isTimer() {
        return Thread.currentThread() == timer;
    }

    /** Runs {@code task} on a thread that it may block. */
    public static void help(Runnable task) {
        while (true) {
            try {
                Elastic.HELPERS.execute(task);
                return;
            } catch (OutOfMemoryError e) {
                awaitMemory();
            }
        }
    }

    /** Gives {@code failure} to this thread's handler of uncaught exceptions. */
    public static void report(Throwable failure) {
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (Throwable ignored) {
            // The JVM ignores this too, and there is no one left to tell.
        }
    }

    /** A pause before another try, for a thread that has no caller to give an {@link OutOfMemoryError} to. */
    public static void awaitMemory() {
        LockSupport.parkNanos(10_000_000);
    }

    private static final class Virtual {
        private static final int FIRST_RELEASE = 21;
        static final @Nullable ThreadFactory FACTORY = Runtime.version().feature() < FIRST_RELEASE ? null : factory();

        private static ThreadFactory factory() {
            try {
                Class<?> type = Class.forName("java.lang.Thread$Builder");
                Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
                type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
                return (ThreadFactory) type.getMethod("factory").invoke(builder);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("This JDK should have virtual threads", e);
            }
        }
    }

    /** An executor that never makes a task wait for another. */
    public static final class Elastic extends ThreadPoolExecutor {
        private static final Executor HELPERS = new Elastic("fermata-helper");

        public Elastic(String name) {
            super(
                    0,
                    Integer.MAX_VALUE,
                    IDLE_SECONDS,
                    TimeUnit.SECONDS,
                    new SynchronousQueue<>(),
                    task -> create(name, task));
        }
    }
}
