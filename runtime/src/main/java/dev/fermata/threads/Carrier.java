package dev.fermata.threads;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The thread on whose behalf code runs. That is the current thread, unless this is a {@link Strand}, which runs only
 * while a dispatcher's thread waits for it. The runtime keeps its own state by carrier, and so cannot tell the two apart.
 */
public final class Carrier {
    /** A constant, so that the JIT drops what it guards. */
    public static final boolean AS_WRITTEN = Boolean.getBoolean("fermata.asWritten");

    private static final ThreadLocal<@Nullable Carrier> CURRENT = new ThreadLocal<>();

    /** What must be installed on the very thread that runs, such as a coroutine's thread-local values. */
    public interface Luggage {
        /** Takes it off this thread, and gives what puts it on another. */
        Runnable pack();
    }

    private static volatile @Nullable Luggage luggage;

    static {
        if (AS_WRITTEN) {
            System.err.println(
                    "Fermata: as-written mode is on. Suspending methods run as written, with a thread for each"
                            + " coroutine; their state machines do not run.");
        }
    }

    private final Thread thread = Thread.currentThread();

    /** Only one of its threads runs at a time. */
    private final Map<ThreadLocal<?>, @Nullable Object> values = new HashMap<>();

    private Carrier() {}

    public static Thread thread() {
        return AS_WRITTEN ? current().thread : Thread.currentThread();
    }

    /** A variable with a value for each carrier, which is at first null. */
    public static <T> ThreadLocal<@Nullable T> local() {
        return AS_WRITTEN ? Shared.create() : new ThreadLocal<>();
    }

    public static void carry(Luggage kind) {
        luggage = kind;
    }

    static Carrier current() {
        Carrier carrier = CURRENT.get();
        if (carrier == null) {
            carrier = new Carrier();
            CURRENT.set(carrier);
        }
        return carrier;
    }

    /** From now on this thread runs on its own behalf. */
    static void leave() {
        CURRENT.remove();
    }

    /** Gives what lets another thread go on in this one's place. */
    static Runnable handOver() {
        Carrier carrier = current();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        Luggage kind = luggage;
        Runnable unpack = kind == null ? () -> {} : kind.pack();
        return () -> {
            CURRENT.set(carrier);
            Thread receiver = Thread.currentThread();
            if (receiver.getContextClassLoader() != loader) {
                receiver.setContextClassLoader(loader);
            }
            unpack.run();
        };
    }

    private static final class Shared<T> extends ThreadLocal<@Nullable T> {
        /** Its type keeps the verifier from loading this class when the mode is off. */
        static <T> ThreadLocal<@Nullable T> create() {
            return new Shared<>();
        }

        @Override
        @SuppressWarnings("unchecked")
        public @Nullable T get() {
            return (T) current().values.get(this);
        }

        @Override
        public void set(@Nullable T value) {
            current().values.put(this, value);
        }

        @Override
        public void remove() {
            current().values.remove(this);
        }
    }
}
