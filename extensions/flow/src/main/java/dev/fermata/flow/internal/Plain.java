package dev.fermata.flow.internal;

import static java.util.Objects.requireNonNull;

import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendFunction;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.Twins;
import java.util.Collections;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Calls a function that is known not to suspend. A suspending call must find the function's twin each time, which costs
 * more than most functions do; here that is asked once. In as-written mode no function is known to be plain.
 */
@SuppressWarnings("fermata:plain-call")
public final class Plain {
    private static final Predicate<Object> APPLY = receivers(SuspendFunction.class, "apply", 1);
    private static final Predicate<Object> ACCEPT = receivers(SuspendConsumer.class, "accept", 1);

    private Plain() {}

    /** Tells the plain implementations of a method that takes {@code arity} objects. */
    public static Predicate<Object> receivers(Class<?> type, String method, int arity) {
        try {
            return Twins.plainReceivers(type.getMethod(
                    method, Collections.nCopies(arity, Object.class).toArray(Class<?>[]::new)));
        } catch (NoSuchMethodException e) {
            throw new LinkageError("Keep a shrinker from renaming " + method, e);
        }
    }

    public static boolean isFunction(SuspendFunction<?, ?, ?> function) {
        return APPLY.test(function);
    }

    public static boolean isAction(SuspendConsumer<?, ?> action) {
        return ACCEPT.test(action);
    }

    public static <T extends @Nullable Object, R extends @Nullable Object> R apply(
            SuspendFunction<? super T, ? extends R, ?> function, T argument) {
        try {
            return function.apply(argument);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    /** It is apart from {@link #apply}, so that each kind of call has a profile of its own in the JIT. */
    static <T extends @Nullable Object> boolean test(SuspendFunction<? super T, ?, ?> test, T argument) {
        try {
            return (Boolean) requireNonNull(test.apply(argument), "A test of a flow gave null");
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    public static <T extends @Nullable Object> void accept(SuspendConsumer<? super T, ?> action, T argument) {
        try {
            action.accept(argument);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }
}
