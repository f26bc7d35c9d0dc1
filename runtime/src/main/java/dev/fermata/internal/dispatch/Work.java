package dev.fermata.internal.dispatch;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.core.CoroutineContext;

/** A task that knows what to do if its dispatcher rejects it. */
abstract class Work implements Runnable {
    abstract CoroutineContext context();

    /** Called instead of {@link #run}. */
    abstract void reject(Throwable rejection);

    final void submitTo(CoroutineDispatcher dispatcher, boolean behindAll) {
        if (!(dispatcher instanceof Dispatcher own) || own.isForeign) {
            new ForeignDispatch(this, dispatcher, false).dispatch();
            return;
        }
        try {
            if (behindAll) {
                own.requeue(context(), this);
            } else {
                own.dispatch(context(), this);
            }
        } catch (Throwable rejection) {
            reject(rejection);
        }
    }
}
