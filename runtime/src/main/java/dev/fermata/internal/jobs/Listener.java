package dev.fermata.internal.jobs;

import dev.fermata.internal.support.RingNode;
import java.util.concurrent.CancellationException;

/** Something that a job tells of its cancellation or completion. Its links belong to that job's lock. */
public abstract class Listener extends RingNode<Listener> {
    /** This may be called on the timer thread. */
    protected void onJobCancelled(CancellationException cause) {}

    protected void onJobCompleted() {}
}
