package dev.fermata.internal.frames;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.ScopeAction;
import dev.fermata.ScopeFunction;
import dev.fermata.SuspendCloseable;
import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendFunction;
import dev.fermata.SuspendRunnable;
import dev.fermata.SuspendSupplier;
import dev.fermata.debug.Traces;
import dev.fermata.written.AsWrittenMode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes bodies of blocks and of the suspending functional interfaces. Each refuses a null at once. */
public final class Bodies {
    private Bodies() {}

    public static Body of(Block<?, ?> block) {
        requireNonNull(block, "block");
        return completion -> AsWrittenMode.IS_ON ? AsWrittenMode.run(block::get, completion) : block.get(completion);
    }

    public static Body of(SuspendSupplier<?, ?> code) {
        requireNonNull(code, "body");
        return code instanceof Block<?, ?> block
                ? of(block)
                : completion -> {
                    try {
                        return FunctionalTwins.get(code, completion);
                    } catch (Throwable thrown) {
                        throw leaving(code, thrown);
                    }
                };
    }

    public static Body of(SuspendRunnable<?> code) {
        requireNonNull(code, "body");
        return completion -> {
            try {
                return FunctionalTwins.run(code, completion);
            } catch (Throwable thrown) {
                throw leaving(code, thrown);
            }
        };
    }

    public static Body cleaningUp(SuspendCloseable<?> resource) {
        return completion -> FunctionalTwins.cleanUp(resource, completion);
    }

    /** Gives the call of {@code handler} for an argument, which must be of the type that it takes. */
    public static Function<@Nullable Object, Body> applying(SuspendFunction<?, ?, ?> handler) {
        requireNonNull(handler, "handler");
        return argument -> completion -> FunctionalTwins.apply(handler, argument, completion);
    }

    /** As {@link #applying}. */
    public static Function<@Nullable Object, Body> accepting(SuspendConsumer<?, ?> handler) {
        requireNonNull(handler, "handler");
        return argument -> completion -> FunctionalTwins.accept(handler, argument, completion);
    }

    public static Body of(ScopeFunction<?, ?> code, CoroutineScope scope) {
        return completion -> {
            try {
                return FunctionalTwins.applyInScope(code, scope, completion);
            } catch (Throwable thrown) {
                throw leaving(code, thrown);
            }
        };
    }

    public static Body of(ScopeAction<?> code, CoroutineScope scope) {
        return completion -> {
            try {
                return FunctionalTwins.runInScope(code, scope, completion);
            } catch (Throwable thrown) {
                throw leaving(code, thrown);
            }
        };
    }

    /** A body that fails before it has suspended ends its coroutine without passing a resumed frame. */
    private static Throwable leaving(Object code, Throwable thrown) {
        if (!(thrown instanceof VirtualMachineError)) {
            Traces.leaves(thrown, code);
        }
        return thrown;
    }
}
