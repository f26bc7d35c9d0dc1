package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.dispatch.ThreadLocalElement;
import org.jspecify.annotations.Nullable;

/**
 * A context element that sets some state of the thread, for as long as its coroutine runs
 * there. A {@link CoroutineLocal}, a logger's MDC and a trace's context need none. It works under every {@link CoroutineDispatcher}, and not under an interceptor of another kind.
 */
public interface ThreadContextElement extends CoroutineContext.Element {
    /**
     * Sets the state of the current thread, and gives what restores it. Neither step may throw.
     *
     * @param context the coroutine's context
     * @return what restores the thread
     */
    Registration install(CoroutineContext context);

    /**
     * An element that gives {@code local} this value on each thread that runs the coroutine. A {@code set} inside the
     * coroutine lasts only until it next suspends; use {@code withContext} to change the value.
     *
     * <pre>{@code
     * withContext(ThreadContextElement.of(USER, "ada"), () -> client.logOut());
     * }</pre>
     *
     * @param local the thread-local variable
     * @param value the value
     * @param <T> the type of the value
     * @return the element
     */
    static <T extends @Nullable Object> ThreadContextElement of(ThreadLocal<T> local, T value) {
        return new ThreadLocalElement<>(requireNonNull(local, "local"), value);
    }
}
