package dev.fermata.flow;

import dev.fermata.Channel;
import dev.fermata.annotation.Generator;
import dev.fermata.linkage.InPlace;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value that changes, and a hot stream of its changes. Any thread or coroutine may use it, and no method waits.
 *
 * <pre>{@code
 * LiveValue<Integer> progress = new LiveValue<>(0);
 * scope.launch(() -> progress.flow().collect(bar::setValue));
 * progress.update(percent -> percent + 1);
 * }</pre>
 *
 * @param <T> the type of the value
 */
public final class LiveValue<T extends @Nullable Object> {
    private final AtomicReference<T> value;
    final Set<Channel<Boolean>> readers = ConcurrentHashMap.newKeySet();

    /**
     * A value that no one reads yet.
     *
     * @param initial the first value
     */
    public LiveValue(T initial) {
        value = new AtomicReference<>(initial);
    }

    /**
     * The current value.
     *
     * @return what was last set
     */
    @SuppressWarnings("NullAway") // It is the T that was set.
    public T get() {
        return value.get();
    }

    /**
     * Replaces the value.
     *
     * @param next the new value
     */
    public void set(T next) {
        update(unused -> next);
    }

    /**
     * Replaces the value atomically.
     *
     * @param change gives the new value for the current one; it is called again if another thread came between
     * @return the new value
     */
    public T update(UnaryOperator<T> change) {
        InPlace.requireStack();
        T next = value.updateAndGet(change);
        readers.forEach(news -> news.trySend(true));
        return next;
    }

    /**
     * The current value, and then the current value whenever it no longer equals the last one given. A slow consumer
     * misses the values between, and never the latest.
     *
     * @return a flow that never ends, and that any number of consumers may read
     */
    public Flow<T> flow() {
        return LiveValueCoroutines.read(this).distinctUntilChanged();
    }

    @Generator
    void read(Emitter<T> out) {
        Channel<Boolean> news = Channel.conflated();
        readers.add(news);
        try {
            while (true) {
                out.emit(get());
                news.receive();
            }
        } finally {
            readers.remove(news);
        }
    }
}
