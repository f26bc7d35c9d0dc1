package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineContext;

import dev.fermata.SuspendConsumer;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.internal.Discarding;
import dev.fermata.flow.internal.Plain;
import dev.fermata.flow.internal.Pulling;
import dev.fermata.flow.internal.Pump;
import dev.fermata.flow.internal.Sink;
import dev.fermata.flow.internal.Source;
import dev.fermata.linkage.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The ways to read a flow: pushed into code that never suspends, or pulled by code that may. */
final class Terminals {
    private Terminals() {}

    /** Reads to the end, into a sink that never stops. */
    @Suspend
    static <T extends @Nullable Object> void push(Source<T> source, Sink<T> sink) {
        Pump pump = source.open(sink);
        pump.<RuntimeException>closeAfter(() -> pump.run());
    }

    @Suspend
    static <T extends @Nullable Object, X extends Throwable> void pull(
            Source<T> source, SuspendConsumer<Cursor<T>, X> loop) throws X {
        Pulling<T> cursor = new Pulling<>(source);
        Throwable thrown = null;
        try {
            loop.accept(cursor);
        } catch (Throwable failure) {
            thrown = failure;
            throw failure;
        } finally {
            cursor.close(thrown);
        }
    }

    static <T extends @Nullable Object> Sink<T> adding(List<T> elements) {
        return calling(elements::add);
    }

    static <T extends @Nullable Object> Sink<T> calling(SuspendConsumer<? super T, ?> plainAction) {
        return new Sink<T>(true) {
            @Override
            public boolean take(T element) {
                Plain.<T>accept(plainAction, element);
                return true;
            }
        };
    }

    @Suspend
    static <T extends @Nullable Object, X extends Throwable> void collect(
            Source<T> source, SuspendConsumer<? super T, X> action) throws X {
        if (Plain.isAction(action)) {
            push(source, Terminals.<T>calling(action));
            return;
        }
        Terminals.<T, X>pull(source, cursor -> {
            while (cursor.hasNext()) {
                action.accept(cursor.next());
            }
        });
    }

    @Suspend
    static <T extends @Nullable Object, R extends @Nullable Object, X extends Throwable> R reduce(
            Source<T> source, R initial, SuspendBiFunction<? super R, ? super T, ? extends R, X> step) throws X {
        Stages.Total<T, R> total = new Stages.Total<>(initial, step);
        if (Stages.isPlain(step)) {
            push(source, totalling(total));
        } else {
            Terminals.<T, X>collect(source, element -> total.value = step.apply(total.value, element));
        }
        return total.value;
    }

    static <T extends @Nullable Object> Sink<T> totalling(Stages.Total<T, ?> total) {
        return calling(element -> Plain.<T, @Nullable Object>apply(total, element));
    }

    @Suspend
    static <T extends @Nullable Object> T first(Source<T> source) {
        List<T> found = new ArrayList<>(1);
        try {
            Terminals.<T, RuntimeException>pull(source, cursor -> {
                if (!cursor.hasNext()) {
                    throw new NoSuchElementException("The flow ended without an element");
                }
                found.add(cursor.next());
            });
        } catch (Throwable failure) {
            for (T element : found) {
                Discarding.discard(source, coroutineContext(), element);
            }
            throw failure;
        }
        return found.get(0);
    }
}
