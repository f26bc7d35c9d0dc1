package dev.fermata.kotlin;

import dev.fermata.linkage.CarriedState;
import kotlin.coroutines.AbstractCoroutineContextElement;
import kotlin.coroutines.CoroutineContext;
import kotlinx.coroutines.ThreadContextElement;

/** Gives Kotlin's coroutines the carried thread-locals of a caller, on whichever thread they run. */
final class CallersState extends AbstractCoroutineContextElement implements ThreadContextElement<Runnable> {
    private static final CoroutineContext.Key<CallersState> KEY = new CoroutineContext.Key<>() {};

    private final CarriedState values;

    CallersState(CarriedState values) {
        super(KEY);
        this.values = values;
    }

    @Override
    public Runnable updateThreadContext(CoroutineContext context) {
        return values.lend();
    }

    @Override
    public void restoreThreadContext(CoroutineContext context, Runnable undo) {
        undo.run();
    }
}
