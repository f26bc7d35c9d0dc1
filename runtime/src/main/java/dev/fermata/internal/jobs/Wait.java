package dev.fermata.internal.jobs;

import dev.fermata.Registration;
import dev.fermata.core.CoroutineStackFrame;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A suspension, as its job sees it. */
public abstract class Wait {
    /** Ends it, unless it has ended, and tells whether this call did so. */
    public abstract boolean cancel(CancellationException cause);

    /** Whether it has no outcome yet. */
    public abstract boolean isActive();

    /** Whether only a coroutine's act ends it, as against a clock or a callback. */
    protected abstract boolean isForCoroutines();

    /** Whether a callback or a future ends it, of which no clock knows. */
    protected boolean isForOutside() {
        return false;
    }

    protected abstract @Nullable CoroutineStackFrame frame();

    /** Stands for a wait among the listeners of its job. */
    public static final class Watcher extends Listener implements Registration {
        final Wait wait;
        private final @Nullable Registration undo;

        public Watcher(Wait wait, @Nullable Registration undo) {
            this.wait = wait;
            this.undo = undo;
        }

        @Override
        public void dispose() {
            if (undo != null) {
                undo.dispose();
            }
        }

        @Override
        protected void onJobCancelled(CancellationException cause) {
            wait.cancel(cause);
        }
    }
}
