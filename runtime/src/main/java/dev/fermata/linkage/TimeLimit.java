package dev.fermata.linkage;

import dev.fermata.core.CoroutineContext;
import java.time.Duration;

/** A scheduled action that gives up a wait. A virtual clock does not skip to it while the wait may still end in real time. */
public interface TimeLimit extends Runnable {
    /**
     * How long the wait may take.
     *
     * @return the delay with which this was scheduled
     */
    Duration limit();

    /**
     * Whose wait it limits.
     *
     * @return the context of that coroutine
     */
    CoroutineContext context();
}
