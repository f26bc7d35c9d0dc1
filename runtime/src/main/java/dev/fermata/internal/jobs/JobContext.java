package dev.fermata.internal.jobs;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Job;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The context of a job. What every suspension asks of it is a field, and all but the job is shared with its siblings.
 */
public final class JobContext implements CoroutineContext {
    /** The elements of a context other than its job, and what they imply. */
    private static final class Setting {
        final CoroutineContext elements;
        final @Nullable CoroutineDispatcher dispatcher;
        final boolean hasThreadElements;

        Setting(CoroutineContext elements) {
            this.elements = elements;
            this.dispatcher = dispatcherOf(elements);
            this.hasThreadElements = hasThreadElements(elements);
        }
    }

    public final JobNode job;
    private final Setting setting;

    JobContext(CoroutineContext inherited, JobNode job) {
        this.job = job;
        this.setting =
                inherited instanceof JobContext parent ? parent.setting : new Setting(inherited.minusKey(Job.KEY));
    }

    /** The context of {@code continuation}, which for a frame takes no call through the interface. */
    public static CoroutineContext of(Continuation<?> continuation) {
        return continuation instanceof ContinuationImpl frame ? frame.context() : continuation.context();
    }

    public static @Nullable CoroutineDispatcher dispatcherOf(CoroutineContext context) {
        if (context instanceof JobContext known) {
            return known.setting.dispatcher;
        }
        return context.get(ContinuationInterceptor.KEY) instanceof CoroutineDispatcher dispatcher ? dispatcher : null;
    }

    public static boolean hasThreadElements(CoroutineContext context) {
        if (context instanceof JobContext known) {
            return known.setting.hasThreadElements;
        }
        return context instanceof Element
                ? context instanceof ThreadContextElement
                : context.fold(false, (found, element) -> found || element instanceof ThreadContextElement);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <E extends Element> @Nullable E get(Key<E> key) {
        return key == (Key<?>) Job.KEY ? (E) job : setting.elements.get(key);
    }

    @Override
    public <R extends @Nullable Object> R fold(
            R initial, BiFunction<? super R, ? super Element, ? extends R> operation) {
        return operation.apply(setting.elements.<R>fold(initial, operation), job);
    }

    @Override
    public CoroutineContext minusKey(Key<?> key) {
        return get(key) == null ? this : ordinary().minusKey(key);
    }

    private CoroutineContext ordinary() {
        return setting.elements.plus(job);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (!(other instanceof Element) && ordinary().equals(other));
    }

    @Override
    public int hashCode() {
        return ordinary().hashCode();
    }

    @Override
    public String toString() {
        return ordinary().toString();
    }
}
