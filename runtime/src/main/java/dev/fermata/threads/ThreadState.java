package dev.fermata.threads;

import dev.fermata.carried.CarriedValues;
import org.jspecify.annotations.Nullable;

/**
 * Puts a coroutine's state on the thread that runs it, and takes it off again. The carried values lie beneath, and the
 * thread elements of its context on top. So what an element sets wins within its scope, and is never carried out of it.
 */
public final class ThreadState {
    /** The thread elements of one context. No method throws. */
    public interface Elements {
        void install();

        void uninstall();

        /** Takes off this thread what else must go with the turn, and gives what puts that on another. */
        Runnable pack();
    }

    /** Spares the look at the carrier until some thread has had elements. A thread need see only its own write. */
    private static boolean hasHadElements;

    private final Carrier carrier = Carrier.current();
    private final @Nullable Elements outer;
    private final CarriedValues.@Nullable Installation installation;

    private ThreadState(@Nullable CarriedValues values, @Nullable Elements own) {
        outer = takeElementsOff();
        installation = values == null ? null : values.install();
        if (carrier.outermost == null) {
            carrier.outermost = installation;
        }
        putOn(own);
    }

    /** The elements on this thread. */
    public static @Nullable Elements elements() {
        return hasHadElements ? Carrier.current().elements : null;
    }

    /** Begins a turn of a coroutine, with its values or with none. End with {@link #leaveTurn}. */
    public static @Nullable ThreadState enterTurn(@Nullable CarriedValues values, @Nullable Elements own) {
        return CarriedValues.areInUse()
                ? new ThreadState(values == null ? CarriedValues.NONE : values, own)
                : enterScope(own);
    }

    public static void leaveTurn(@Nullable ThreadState state) {
        if (state == null || state.installation == null) {
            CarriedValues.clearFirstLocals();
        }
        leaveScope(state);
    }

    /** Begins the body of a scope within a turn. The values stay as they are. End with {@link #leaveScope}. */
    public static @Nullable ThreadState enterScope(@Nullable Elements own) {
        return own == null && elements() == null ? null : new ThreadState(null, own);
    }

    public static void leaveScope(@Nullable ThreadState state) {
        if (state == null) {
            return;
        }
        try {
            takeElementsOff();
            if (state.installation != null) {
                state.installation.undo();
            }
            putOn(state.outer);
        } finally {
            if (state.carrier.outermost == state.installation) {
                state.carrier.outermost = null;
            }
        }
    }

    /** Runs code that belongs to no coroutine, with what the thread had before any turn began. */
    public static void outsideTurns(Runnable code) {
        CarriedValues.Installation outermost = CarriedValues.areInUse() ? Carrier.current().outermost : null;
        ThreadState state = outermost == null ? null : new ThreadState(outermost.replaced(), null);
        try {
            code.run();
        } finally {
            leaveScope(state);
        }
    }

    /** The values of the running coroutine; null if nothing is carried. */
    public static @Nullable CarriedValues capture() {
        if (!CarriedValues.areInUse()) {
            return null;
        }
        Elements elements = takeElementsOff();
        CarriedValues values = CarriedValues.capture();
        putOn(elements);
        return values;
    }

    /** Makes {@code values} those of the running coroutine, whose turn will still leave the thread as it found it. */
    public static void adopt(@Nullable CarriedValues values) {
        if (values != null) {
            Elements elements = takeElementsOff();
            values.install();
            putOn(elements);
        }
    }

    /** Takes the state off this thread, and gives what puts it on one that has borrowed the carrier. */
    public static Runnable pack() {
        Elements elements = takeElementsOff();
        CarriedValues values = capture();
        Runnable unpack = elements == null ? null : elements.pack();
        return () -> {
            adopt(values);
            if (unpack != null) {
                unpack.run();
            }
            putOn(elements);
        };
    }

    private static @Nullable Elements takeElementsOff() {
        Elements elements = elements();
        if (elements != null) {
            Carrier.current().elements = null;
            elements.uninstall();
        }
        return elements;
    }

    private static void putOn(@Nullable Elements elements) {
        if (elements != null) {
            if (!hasHadElements) {
                hasHadElements = true;
            }
            elements.install();
            Carrier.current().elements = elements;
        }
    }
}
