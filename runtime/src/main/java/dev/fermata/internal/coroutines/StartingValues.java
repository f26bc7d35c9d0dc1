package dev.fermata.internal.coroutines;

import dev.fermata.carried.CarriedValues;
import dev.fermata.core.CoroutineContext;
import dev.fermata.linkage.InitialThreadValues;
import dev.fermata.threads.ThreadState;
import org.jspecify.annotations.Nullable;

/** Decides with which carried values a coroutine or the body of a {@code withContext} begins. */
public enum StartingValues implements CoroutineContext.Element {
    /** {@link CoroutineLocal#CLEAN}. No coroutine keeps it in its context, so its children copy its values as usual. */
    CLEAN;

    private static final Key<StartingValues> KEY = new Key<>("clean start");

    @Override
    public Key<?> key() {
        return KEY;
    }

    /** {@code context} as a coroutine that starts with it keeps it. */
    static CoroutineContext kept(CoroutineContext context) {
        return isClean(context) ? context.minusKey(KEY) : context;
    }

    static boolean isClean(CoroutineContext context) {
        return context.get(KEY) != null;
    }

    /** Gives {@code inherited}, unless an element that is {@code added} to {@code outer} has a say. */
    static @Nullable CarriedValues of(
            @Nullable CarriedValues inherited, CoroutineContext added, CoroutineContext outer) {
        if (inherited == null || added == CoroutineContext.EMPTY) {
            return inherited;
        }
        return added.fold(
                isClean(added) ? CarriedValues.NONE : inherited,
                (values, element) ->
                        element instanceof InitialThreadValues initial ? after(initial, values, outer) : values);
    }

    private static CarriedValues after(InitialThreadValues initial, CarriedValues before, CoroutineContext outer) {
        InitialThreadValues.Change change = initial.changeFrom(outer);
        if (change == null) {
            return before;
        }
        ThreadState state = ThreadState.enterTurn(before, null);
        try {
            Runnable undo = change.make();
            CarriedValues after = CarriedValues.capture();
            undo.run();
            return after;
        } finally {
            ThreadState.leaveTurn(state);
        }
    }
}
