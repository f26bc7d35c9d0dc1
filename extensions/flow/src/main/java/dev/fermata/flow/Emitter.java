package dev.fermata.flow;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.flow.internal.Outlet;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Takes the elements of a generator that gives a {@link Flow}.
 *
 * <pre>{@code
 * @Generator
 * static void countdown(int from, Emitter<Integer> out) {
 *     for (int n = from; n > 0; n--) {
 *         out.emit(n);
 *         delay(1000);
 *     }
 * }
 * }</pre>
 *
 * The generator may hand it to its helpers, and use it inside {@code withTimeout}, {@code withContext} and the like. A
 * coroutine that the generator launches may not use it; for that there is {@link Flow#produce}.
 *
 * @param <T> the type of the elements
 */
public final class Emitter<T extends @Nullable Object> {
    private final Outlet outlet;

    Emitter(Outlet outlet) {
        this.outlet = outlet;
    }

    /**
     * Hands {@code element} to the consumer, and waits until the next one is asked for. A failure of the consumer is never
     * thrown here: if the consumer leaves, the generator is cancelled. If it is cancelled already, the element is
     * {@linkplain Flow#onDiscard discarded}.
     *
     * @param element the element, which may be null
     * @throws CancellationException if the generator is cancelled before or meanwhile
     * @throws IllegalStateException if the caller is another coroutine than the generator's, or the flow has ended
     */
    @Suspend
    public void emit(T element) {
        AsWritten.<@Nullable Void>callTwin(c -> emit(element, c));
    }

    /**
     * The twin of {@link #emit(Object)}.
     *
     * @param element the element
     * @param completion the caller
     * @return null, or {@code COROUTINE_SUSPENDED}
     */
    public @Nullable Object emit(T element, Continuation<? super @Nullable Void> completion) {
        return outlet.emit(element, completion);
    }

    /**
     * Emits each element of {@code flow}, and throws its failure. Cancellation cancels {@code flow} too. A generator may
     * pass on its own flow in this way to any depth, at the same cost for each element.
     *
     * @param flow the elements
     */
    @Suspend
    public void emitAll(Flow<? extends T> flow) {
        outlet.emitAll(flow.source);
    }
}
