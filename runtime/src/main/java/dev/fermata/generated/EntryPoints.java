package dev.fermata.generated;

import dev.fermata.Block;
import dev.fermata.Sequence;
import dev.fermata.Yielder;
import dev.fermata.core.AsWritten.TwinCall;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.debug.Traces;
import dev.fermata.linkage.Frames;
import dev.fermata.written.AsWrittenMode;
import org.jspecify.annotations.Nullable;

/**
 * Makes what an entry point returns, from two ways to make one call: through the twin, and through the method itself for
 * {@linkplain dev.fermata.core.AsWritten as-written mode}. Where the second is left out, the twin runs in that mode too.
 */
public final class EntryPoints {
    /** A call of a method as written. */
    @FunctionalInterface
    public interface Call {
        /** Calls the method. */
        @Nullable
        Object call() throws Throwable;
    }

    /** A call of a void method as written. */
    @FunctionalInterface
    public interface VoidCall {
        /** Calls the method. */
        void call() throws Throwable;
    }

    /** A call of a generator as written. */
    @FunctionalInterface
    public interface GeneratorCall<T extends @Nullable Object> {
        /** Calls the generator. */
        void call(Yielder<T> out) throws Throwable;
    }

    /** Makes the outermost frame of a generator. */
    @FunctionalInterface
    public interface GeneratorFrame<T extends @Nullable Object> {
        /** A frame that has not started. */
        ContinuationImpl create(Yielder<T> out, Continuation<?> completion);
    }

    private EntryPoints() {}

    /** The block of a method with a result. */
    public static <T extends @Nullable Object, X extends Throwable> Block<T, X> block(TwinCall<T> twin, Call method) {
        return AsWrittenMode.IS_ON ? WrittenBlock.of(twin, method) : new TwinBlock<>(twin);
    }

    /** The block of a void method. */
    public static <X extends Throwable> Block<@Nullable Void, X> voidBlock(
            TwinCall<@Nullable Void> twin, VoidCall method) {
        return AsWrittenMode.IS_ON ? WrittenBlock.ofVoid(twin, method) : new TwinBlock<>(twin);
    }

    /** The block of a method with a hand-written twin. */
    public static <T extends @Nullable Object, X extends Throwable> Block<T, X> block(TwinCall<T> twin) {
        return new TwinBlock<>(twin);
    }

    /** The elements of a generator. */
    public static <T extends @Nullable Object> Sequence<T> sequence(GeneratorFrame<T> frame, GeneratorCall<T> method) {
        return sequence(AsWrittenMode.IS_ON ? framesAsWritten(method) : frame);
    }

    /** The elements of a generator with a hand-written twin. */
    public static <T extends @Nullable Object> Sequence<T> sequence(GeneratorFrame<T> frame) {
        return new Sequence<>() {
            @Override
            protected ContinuationImpl newFrame(Yielder<T> out, Continuation<?> completion) {
                return frame.create(out, completion);
            }
        };
    }

    /** A frame that calls a generator's twin when it is started, for an entry point that cannot know the twin's frame. */
    public static ContinuationImpl frame(TwinCall<@Nullable Object> twin, Continuation<?> completion) {
        return new ContinuationImpl(completion) {
            private boolean isStarted;

            @Override
            protected @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable {
                if (isStarted) {
                    return getOrThrow(result);
                }
                isStarted = true;
                return twin.call(this);
            }
        };
    }

    private static <T extends @Nullable Object> GeneratorFrame<T> framesAsWritten(GeneratorCall<T> method) {
        return (out, completion) -> AsWrittenMode.generator(
                () -> {
                    method.call(out);
                    return null;
                },
                completion);
    }

    private static class TwinBlock<T extends @Nullable Object, X extends Throwable> extends Block<T, X> {
        private final TwinCall<T> twin;

        TwinBlock(TwinCall<T> twin) {
            this.twin = twin;
        }

        @Override
        public final @Nullable Object get(Continuation<? super T> completion) {
            try {
                return twin.call(Frames.expecting(completion));
            } catch (Throwable thrown) {
                // Only the class of the twin's call is sure to see the companion.
                Traces.leaves(thrown, twin);
                throw Frames.rethrow(thrown);
            }
        }
    }

    /** Its factories return a {@code Block}, which keeps the verifier from loading this class when the mode is off. */
    private static final class WrittenBlock<T extends @Nullable Object, X extends Throwable> extends TwinBlock<T, X> {
        private final Call method;

        private WrittenBlock(TwinCall<T> twin, Call method) {
            super(twin);
            this.method = method;
        }

        static <T extends @Nullable Object, X extends Throwable> Block<T, X> of(TwinCall<T> twin, Call method) {
            return new WrittenBlock<>(twin, method);
        }

        static <X extends Throwable> Block<@Nullable Void, X> ofVoid(TwinCall<@Nullable Void> twin, VoidCall method) {
            return new WrittenBlock<>(twin, () -> {
                method.call();
                return null;
            });
        }

        @Override
        protected @Nullable Object asWritten() throws Throwable {
            return method.call();
        }
    }
}
