package dev.fermata;

import java.util.concurrent.CancellationException;

/** Something that a job tells of its cancellation or completion. Its links belong to that job's lock. */
abstract class Listener extends Link<Listener> {
    void onJobCancelled(CancellationException cause) {}

    void beforeJobCompletes() {}

    void onJobCompleted() {}
}
