package dev.fermata.threads;

import dev.fermata.carried.CarriedValues;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * All that the runtime keeps for one thread. Code that runs as written has a thread of its own, but only while a
 * dispatcher's thread waits for it; it then borrows that thread's carrier, so the kernel cannot tell the two apart.
 *
 * <p>The thread holds its carrier weakly, or it would keep the runtime's class loader alive. So whoever sets a field
 * keeps the carrier until it has set that back.
 */
public final class Carrier {
    /** The stack of code that runs as written. */
    public interface OwnStack {
        /** Has the dispatcher's thread make a {@code TwinCall}, and waits for the outcome. */
        @Nullable
        Object call(Object twin);

        /** Says that the code will block, so that a pool can replace the thread that waits for it. */
        void willBlock();
    }

    /** Of scopes, callbacks, tasks and flows that run inside each other on one stack. */
    private static final int DEEPEST = 48;

    private static final ThreadLocal<@Nullable WeakReference<Carrier>> CURRENT = new ThreadLocal<>();

    /** Whether any carrier has been borrowed. A thread need see only its own write. */
    private static boolean areBorrowed;

    private final Thread thread = Thread.currentThread();
    private final WeakReference<Carrier> handle = new WeakReference<>(this);
    private int depth;

    /** Calls {@link #ascend}. It is no lambda, whose first use would slow the start of a JVM. */
    public final Runnable ascent = new Runnable() {
        @Override
        public void run() {
            ascend();
        }
    };

    @Nullable
    Trampoline trampoline;

    @Nullable
    Lane lane;

    ThreadState.@Nullable Elements elements;

    /** That of the outermost turn, which has replaced the thread's own values. */
    CarriedValues.@Nullable Installation outermost;

    /** What notes the work that the running task of a virtual clock starts elsewhere. */
    public @Nullable Object virtualClock;

    /** Set while code runs as written, and not while the runtime works for it. */
    public @Nullable OwnStack stack;

    private Carrier() {}

    public static Carrier current() {
        WeakReference<Carrier> handle = CURRENT.get();
        Carrier carrier = handle == null ? null : handle.get();
        return carrier != null ? carrier : renew();
    }

    /** Gives this thread a carrier of its own, with nothing in it. */
    public static Carrier renew() {
        Carrier carrier = new Carrier();
        CURRENT.set(carrier.handle);
        return carrier;
    }

    /** The thread on whose behalf this code runs. */
    public static Thread thread() {
        return areBorrowed ? current().thread : Thread.currentThread();
    }

    public boolean isCurrent() {
        return thread == thread();
    }

    /** From now on this thread runs on behalf of the carrier's own, which must wait meanwhile. */
    public void borrow() {
        if (!areBorrowed) {
            areBorrowed = true;
        }
        CURRENT.set(handle);
    }

    /** Whether one more thing may run in place. If so, {@link #ascend} must follow; if not, it must be queued. */
    public boolean descend() {
        return descendTo(DEEPEST);
    }

    /** The same for a whole turn of a coroutine, which needs room for scopes and flows of its own. */
    public boolean descendForTurn() {
        return descendTo(DEEPEST / 2);
    }

    private boolean descendTo(int limit) {
        boolean hasRoom = depth < limit;
        depth += hasRoom ? 1 : 0;
        return hasRoom;
    }

    public void ascend() {
        depth--;
    }
}
