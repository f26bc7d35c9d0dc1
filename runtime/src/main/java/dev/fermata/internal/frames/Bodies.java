package dev.fermata.internal.frames;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.ScopeAction;
import dev.fermata.ScopeFunction;
import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendFunction;
import dev.fermata.SuspendRunnable;
import dev.fermata.SuspendSupplier;
import dev.fermata.core.Continuation;
import dev.fermata.debug.Traces;
import dev.fermata.debug.WrittenFrame;
import dev.fermata.linkage.Twin;
import dev.fermata.linkage.VirtualCall;
import dev.fermata.threads.Carrier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls the suspending functional interfaces, as generated code would. Each refuses a null at once. */
public final class Bodies {
    private static final Object[] NONE = {};

    /** These are set up on first use, which a program that only starts a block never makes. */
    private static final class Calls {
        static final VirtualCall GET = new VirtualCall(SuspendSupplier.class, "get");
        static final VirtualCall RUN = new VirtualCall(SuspendRunnable.class, "run");
        static final VirtualCall APPLY = new VirtualCall(SuspendFunction.class, "apply", Object.class);
        static final VirtualCall ACCEPT = new VirtualCall(SuspendConsumer.class, "accept", Object.class);
        static final VirtualCall APPLY_IN_SCOPE = new VirtualCall(ScopeFunction.class, "apply", CoroutineScope.class);
        static final VirtualCall RUN_IN_SCOPE = new VirtualCall(ScopeAction.class, "run", CoroutineScope.class);
    }

    /** It is no lambda because the first of those in a JVM costs tens of milliseconds. */
    private static final class OfBlock implements Body {
        private final Block<?, ?> block;

        OfBlock(Block<?, ?> block) {
            this.block = block;
        }

        @Override
        public @Nullable Object run(Continuation<@Nullable Object> completion) throws Throwable {
            try {
                return Carrier.AS_WRITTEN ? WrittenFrame.run(block::get, completion) : block.get(completion);
            } catch (Throwable thrown) {
                throw leaving(block, thrown);
            }
        }
    }

    private Bodies() {}

    public static Body of(Block<?, ?> block) {
        return new OfBlock(requireNonNull(block, "block"));
    }

    public static Body of(SuspendSupplier<?, ?> code) {
        requireNonNull(code, "body");
        return code instanceof Block<?, ?> block
                ? new OfBlock(block)
                : completion -> {
                    Twin twin = Calls.GET.select(code);
                    try {
                        return twin == VirtualCall.PLAIN ? code.get() : twin.call(code, NONE, completion);
                    } catch (Throwable thrown) {
                        throw leaving(code, thrown);
                    }
                };
    }

    public static Body of(SuspendRunnable<?> code) {
        requireNonNull(code, "body");
        return completion -> {
            Twin twin = Calls.RUN.select(code);
            try {
                if (twin != VirtualCall.PLAIN) {
                    return twin.call(code, NONE, completion);
                }
                code.run();
                return null;
            } catch (Throwable thrown) {
                throw leaving(code, thrown);
            }
        };
    }

    /** Gives the call of {@code handler} for an argument, which must be of the type that it takes. */
    @SuppressWarnings("unchecked")
    public static Function<@Nullable Object, Body> applying(SuspendFunction<?, ?, ?> handler) {
        SuspendFunction<@Nullable Object, ?, ?> code =
                (SuspendFunction<@Nullable Object, ?, ?>) requireNonNull(handler, "handler");
        return argument -> completion -> {
            Twin twin = Calls.APPLY.select(code);
            return twin == VirtualCall.PLAIN
                    ? code.apply(argument)
                    : twin.call(code, new @Nullable Object[] {argument}, completion);
        };
    }

    /** As {@link #applying}. */
    @SuppressWarnings("unchecked")
    public static Function<@Nullable Object, Body> accepting(SuspendConsumer<?, ?> handler) {
        SuspendConsumer<@Nullable Object, ?> code =
                (SuspendConsumer<@Nullable Object, ?>) requireNonNull(handler, "handler");
        return argument -> completion -> {
            Twin twin = Calls.ACCEPT.select(code);
            if (twin != VirtualCall.PLAIN) {
                return twin.call(code, new @Nullable Object[] {argument}, completion);
            }
            code.accept(argument);
            return null;
        };
    }

    public static Body of(ScopeFunction<?, ?> code, CoroutineScope scope) {
        return completion -> {
            Twin twin = Calls.APPLY_IN_SCOPE.select(code);
            try {
                return twin == VirtualCall.PLAIN
                        ? code.apply(scope)
                        : twin.call(code, new Object[] {scope}, completion);
            } catch (Throwable thrown) {
                throw leaving(code, thrown);
            }
        };
    }

    public static Body of(ScopeAction<?> code, CoroutineScope scope) {
        return completion -> {
            Twin twin = Calls.RUN_IN_SCOPE.select(code);
            try {
                if (twin != VirtualCall.PLAIN) {
                    return twin.call(code, new Object[] {scope}, completion);
                }
                code.run(scope);
                return null;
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
