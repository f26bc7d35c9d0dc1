package dev.fermata;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first failure of a job, with the later ones attached. It belongs to that job's lock. */
final class JobFailure {
    final Throwable first;
    private @Nullable Set<Throwable> later;

    /** Has the failure reported at the end of the scope, unless someone awaits the job before. */
    volatile @Nullable Registration reminder;

    JobFailure(Throwable first) {
        this.first = first;
    }

    void add(Throwable exception) {
        if (later == null) {
            later = Collections.newSetFromMap(new IdentityHashMap<>());
            later.addAll(List.of(first.getSuppressed()));
        }
        if (exception != first && later.add(exception)) {
            first.addSuppressed(exception);
        }
    }
}
