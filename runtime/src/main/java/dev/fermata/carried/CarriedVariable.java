package dev.fermata.carried;

import org.jspecify.annotations.Nullable;

/** One thread-local whose value follows its coroutine. Null stands for no value, which is what a new thread has. */
abstract class CarriedVariable {
    /** A value that later changes on this thread do not alter. */
    abstract @Nullable Object get() throws Exception;

    /** Gives what {@link #undo} needs. */
    abstract @Nullable Object set(@Nullable Object value) throws Exception;

    /** Reverses a {@link #set} of {@code value}, which gave {@code receipt}. The coroutine may have set another since. */
    void undo(@Nullable Object before, @Nullable Object value, @Nullable Object receipt) throws Exception {
        set(before);
    }
}
