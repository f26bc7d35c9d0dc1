package dev.fermata.flow.internal;

import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.RootScope;
import dev.fermata.core.CoroutineContext;
import java.util.ArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a flow had when its consumer left. An element goes to the nearest clean-up action downstream that takes its type;
 * those travel upstream in the context. A failure goes where any does that nobody awaits.
 */
public final class Leftovers<D> implements CoroutineContext.Element {
    private static final Key<Leftovers<?>> KEY = new Key<>("Leftovers");

    private final Class<D> type;
    private final Consumer<? super D> action;
    private final @Nullable Leftovers<?> further;

    /** A list that an operator made, so that its members have no other owner. */
    @SuppressWarnings("serial")
    public static final class Chunk<T extends @Nullable Object> extends ArrayList<T> {
        public Chunk() {}
    }

    private Leftovers(Class<D> type, Consumer<? super D> action, @Nullable Leftovers<?> further) {
        this.type = type;
        this.action = action;
        this.further = further;
    }

    /** What adds an action to a consumer's context. */
    public static <D> UnaryOperator<CoroutineContext> adding(Class<D> type, Consumer<? super D> action) {
        return context -> context.plus(new Leftovers<>(type, action, context.get(KEY)));
    }

    /** Whether {@link #discard} can do anything. */
    public static boolean areWanted(CoroutineContext context) {
        return context.get(KEY) != null;
    }

    public static void discard(CoroutineContext context, @Nullable Object element) {
        for (Leftovers<?> hook = context.get(KEY); hook != null; hook = hook.further) {
            if (hook.takes(context, element)) {
                return;
            }
        }
        if (element instanceof Chunk<?> chunk) {
            chunk.forEach(member -> discard(context, member));
        }
    }

    private boolean takes(CoroutineContext context, @Nullable Object element) {
        if (!type.isInstance(element)) {
            return false;
        }
        try {
            action.accept(type.cast(element));
        } catch (Throwable failure) {
            report(context, failure);
        }
        return true;
    }

    /** Hands {@code failure} to the handler in {@code context}, or else to the thread's. */
    public static void report(CoroutineContext context, Throwable failure) {
        RootScope scope = CoroutineScope.open(context);
        scope.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> {
            throw failure;
        });
    }

    @Override
    public Key<?> key() {
        return KEY;
    }
}
