package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.linkage.Twin;
import dev.fermata.linkage.VirtualCall;
import org.jspecify.annotations.Nullable;

/** Calls the suspending functional interfaces, as generated code would. Each refuses a null at once. */
final class Bodies {
    private static final Object[] NONE = {};
    private static final VirtualCall GET = new VirtualCall(SuspendSupplier.class, "get");
    private static final VirtualCall RUN = new VirtualCall(SuspendRunnable.class, "run");
    private static final VirtualCall APPLY = new VirtualCall(SuspendFunction.class, "apply", Object.class);
    private static final VirtualCall APPLY_IN_SCOPE =
            new VirtualCall(ScopeFunction.class, "apply", CoroutineScope.class);
    private static final VirtualCall RUN_IN_SCOPE = new VirtualCall(ScopeAction.class, "run", CoroutineScope.class);

    private Bodies() {}

    static Body of(SuspendSupplier<?, ?> code) {
        requireNonNull(code, "body");
        return code instanceof Block<?, ?> block
                ? new BlockBody(block)
                : completion -> {
                    Twin twin = GET.select(code);
                    return twin == VirtualCall.PLAIN ? code.get() : twin.call(code, NONE, completion);
                };
    }

    static Body of(SuspendRunnable<?> code) {
        requireNonNull(code, "body");
        return completion -> {
            Twin twin = RUN.select(code);
            if (twin != VirtualCall.PLAIN) {
                return twin.call(code, NONE, completion);
            }
            code.run();
            return null;
        };
    }

    static <A extends @Nullable Object> Body of(SuspendFunction<? super A, ?, ?> code, A argument) {
        return completion -> {
            Twin twin = APPLY.select(code);
            return twin == VirtualCall.PLAIN
                    ? code.apply(argument)
                    : twin.call(code, new @Nullable Object[] {argument}, completion);
        };
    }

    static Body of(ScopeFunction<?, ?> code, CoroutineScope scope) {
        return completion -> {
            Twin twin = APPLY_IN_SCOPE.select(code);
            return twin == VirtualCall.PLAIN ? code.apply(scope) : twin.call(code, new Object[] {scope}, completion);
        };
    }

    static Body of(ScopeAction<?> code, CoroutineScope scope) {
        return completion -> {
            Twin twin = RUN_IN_SCOPE.select(code);
            if (twin != VirtualCall.PLAIN) {
                return twin.call(code, new Object[] {scope}, completion);
            }
            code.run(scope);
            return null;
        };
    }
}
