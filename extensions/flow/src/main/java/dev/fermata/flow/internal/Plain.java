package dev.fermata.flow.internal;

import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendFunction;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.VirtualCall;
import org.jspecify.annotations.Nullable;

/**
 * Calls a function that is known not to suspend. A suspending call must find the function's twin each time, which costs
 * more than most functions do; here that is asked once. In as-written mode no function is known to be plain.
 */
@SuppressWarnings("fermata:plain-call")
public final class Plain {
    private static final VirtualCall APPLY = new VirtualCall(SuspendFunction.class, "apply", Object.class);
    private static final VirtualCall ACCEPT = new VirtualCall(SuspendConsumer.class, "accept", Object.class);

    private Plain() {}

    public static boolean isFunction(SuspendFunction<?, ?, ?> function) {
        return APPLY.select(function) == VirtualCall.PLAIN;
    }

    public static boolean isAction(SuspendConsumer<?, ?> action) {
        return ACCEPT.select(action) == VirtualCall.PLAIN;
    }

    public static <T extends @Nullable Object, R extends @Nullable Object> R apply(
            SuspendFunction<? super T, ? extends R, ?> function, T argument) {
        try {
            return function.apply(argument);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    public static <T extends @Nullable Object, X extends Throwable> void accept(
            SuspendConsumer<? super T, X> action, T argument) throws X {
        action.accept(argument);
    }
}
