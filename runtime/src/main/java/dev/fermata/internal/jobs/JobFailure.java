package dev.fermata.internal.jobs;

import dev.fermata.Registration;
import dev.fermata.internal.support.FailureTree;
import org.jspecify.annotations.Nullable;

/** The failures of one job. */
public final class JobFailure {
    /** It belongs to the job's lock. */
    final FailureTree tree;

    /** Has the failure reported at the end of the scope, unless someone awaits the job before. */
    public volatile @Nullable Registration reminder;

    JobFailure(Throwable first) {
        this.tree = new FailureTree(first);
    }
}
