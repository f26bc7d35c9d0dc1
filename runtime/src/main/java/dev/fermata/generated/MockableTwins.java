package dev.fermata.generated;

import static dev.fermata.linkage.Frames.isMock;

import dev.fermata.Channel;
import dev.fermata.Mutex;
import dev.fermata.Semaphore;
import dev.fermata.SuspendRunnable;
import dev.fermata.SuspendSupplier;
import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/** The twins of the runtime's final classes, which have no companions. On a mock they call the method that is stubbed. */
public final class MockableTwins {
    private MockableTwins() {}

    /** The twin of {@code Channel.send}. */
    public static <E> @Nullable Object send(
            Channel<E> channel, E element, Continuation<? super @Nullable Void> completion) {
        if (isMock(channel)) {
            channel.send(element);
            return null;
        }
        return channel.send(element, completion);
    }

    /** The twin of {@code Channel.receive}. */
    public static <E> @Nullable Object receive(Channel<E> channel, Continuation<? super E> completion) {
        if (isMock(channel)) {
            return channel.receive();
        }
        return channel.receive(completion);
    }

    /** The twin of {@code Channel.receiveOrNull}. */
    public static <E> @Nullable Object receiveOrNull(Channel<E> channel, Continuation<? super @Nullable E> completion) {
        if (isMock(channel)) {
            return channel.receiveOrNull();
        }
        return channel.receiveOrNull(completion);
    }

    /** The twin of {@code Mutex.lock}. */
    public static @Nullable Object lock(Mutex mutex, Continuation<? super @Nullable Void> completion) {
        if (isMock(mutex)) {
            mutex.lock();
            return null;
        }
        return mutex.lock(completion);
    }

    /** The twin of {@code Mutex.withLock}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object withLock(
            Mutex mutex, SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        if (isMock(mutex)) {
            return mutex.withLock(body);
        }
        return mutex.withLock(body, completion);
    }

    /** The twin of {@code Mutex.withLock}. */
    public static <X extends Throwable> @Nullable Object withLock(
            Mutex mutex, SuspendRunnable<X> body, Continuation<? super @Nullable Void> completion) throws X {
        if (isMock(mutex)) {
            mutex.withLock(body);
            return null;
        }
        return mutex.withLock(body, completion);
    }

    /** The twin of {@code Semaphore.acquire}. */
    public static @Nullable Object acquire(Semaphore semaphore, Continuation<? super @Nullable Void> completion) {
        if (isMock(semaphore)) {
            semaphore.acquire();
            return null;
        }
        return semaphore.acquire(completion);
    }

    /** The twin of {@code Semaphore.withPermit}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object withPermit(
            Semaphore semaphore, SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        if (isMock(semaphore)) {
            return semaphore.withPermit(body);
        }
        return semaphore.withPermit(body, completion);
    }

    /** The twin of {@code Semaphore.withPermit}. */
    public static <X extends Throwable> @Nullable Object withPermit(
            Semaphore semaphore, SuspendRunnable<X> body, Continuation<? super @Nullable Void> completion) throws X {
        if (isMock(semaphore)) {
            semaphore.withPermit(body);
            return null;
        }
        return semaphore.withPermit(body, completion);
    }
}
