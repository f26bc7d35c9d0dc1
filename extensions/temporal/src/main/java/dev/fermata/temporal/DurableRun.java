package dev.fermata.temporal;

import static dev.fermata.Coroutines.withContext;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import dev.fermata.linkage.Frames;
import dev.fermata.temporal.stored.Answer;
import dev.fermata.temporal.stored.Ending;
import dev.fermata.temporal.stored.Format;
import dev.fermata.temporal.stored.Shape;
import io.temporal.client.WorkflowExecutionMetadata;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowStub;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A run that Temporal has stored. It goes on whether or not anyone holds this. Plain code starts a method of this class through
 * {@code DurableRunCoroutines}, as in {@code runBlocking(DurableRunCoroutines.await(run))}.
 *
 * @param <R> what it gives
 * @param <X> what it may throw
 */
public final class DurableRun<R extends @Nullable Object, X extends Throwable> {
    /** Temporal's client cannot stop a wait, so one that has been cancelled lasts up to this long. */
    private static final long POLL_SECONDS = 50;

    final DurableSteps<?, R, X> steps;
    private final String id;

    DurableRun(DurableSteps<?, R, X> steps, String id) {
        this.steps = steps;
        this.id = id;
    }

    /**
     * The id with which it was started. Its workflow has the name of the task queue and a slash before that.
     *
     * @return the id
     */
    public String id() {
        return id;
    }

    WorkflowStub stub() {
        return steps.client.newUntypedWorkflowStub(steps.workflowId(id));
    }

    /**
     * Waits until the run has finished or been undone. No thread waits. Cancelling the caller ends only the wait.
     *
     * @return its result
     * @throws X what the step threw that failed first. It suppresses the failures of other steps, and an {@link
     *     UndoFailedException} for each undo that failed
     * @throws StepFailedException in place of an exception that cannot be rebuilt in this JVM
     * @throws CancelledElsewhereException if the run was cancelled, and is undone
     * @throws UndoFailedException if an undo failed, and there is no exception that could suppress this
     */
    @Suspend
    public R await() throws X {
        while (true) {
            try {
                CompletableFuture<Answer> answer = stub().getResultAsync(POLL_SECONDS, TimeUnit.SECONDS, Answer.class);
                return read(Coroutines.await(answer, TimeoutException.class));
            } catch (TimeoutException stillRunning) {
                // Ask again.
            } catch (WorkflowFailedException ended) {
                if (ended.getCause() instanceof CanceledFailure) {
                    return afterCancellation(withContext(Dispatchers.BLOCKING, () -> stub().describe()));
                }
                throw Frames.rethrow(failureOf(ended));
            }
        }
    }

    R afterCancellation(WorkflowExecutionMetadata run) {
        if (run.getMemo(Format.ANSWER_MEMO, Answer.class) instanceof Answer answer) {
            return read(answer);
        }
        throw Frames.rethrow(
                run.getMemo(Format.ENDING_MEMO, Ending.class) instanceof Ending ending
                        ? failureOf(ending)
                        : new CancelledElsewhereException(
                                new CancellationException("The run " + id + " was cancelled")));
    }

    /**
     * Asks for the run to be cancelled, and returns once the server has stored that. Its steps are cancelled, and those that have
     * finished are undone; {@link #await} waits for that. It does nothing to a run that has ended.
     */
    @Suspend
    public void cancel() {
        withContext(Dispatchers.BLOCKING, () -> stub().cancel());
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // It has the shape of an R.
    R read(Answer answer) {
        Shape shape = steps.catalog.result();
        if (!shape.text().equals(answer.shape())) {
            throw new IllegalStateException("The run " + id + " has finished, but its result is a " + answer.shape()
                    + ", and " + steps.type.getSimpleName() + " now gives a " + shape.text()
                    + ". Await it with the code that started it.");
        }
        return (R) shape.load(answer.value());
    }

    Throwable failureOf(WorkflowFailedException ended) {
        return ended.getCause() instanceof ApplicationFailure failure
                        && failure.getType().equals(Format.RUN_FAILED)
                ? failureOf(failure.getDetails().get(Ending.class))
                : ended;
    }

    private Throwable failureOf(Ending ending) {
        List<Throwable> all = new ArrayList<>();
        ending.steps().forEach(step -> all.add(rebuild(step)));
        ending.undos().forEach(undo -> all.add(new UndoFailedException(undo.name(), rebuild(undo))));
        Throwable first = all.remove(0);
        all.forEach(first::addSuppressed);
        if (all.isEmpty() || first.getSuppressed().length > 0) {
            return first;
        }
        // The first takes no suppressed exceptions, and must not hide the others.
        Throwable last = all.remove(all.size() - 1);
        last.addSuppressed(first);
        all.forEach(last::addSuppressed);
        return last;
    }

    private Throwable rebuild(Ending.Failed failed) {
        return failed.fault()
                .rebuild(
                        steps.type.getClassLoader(),
                        (fault, reason, cause) -> new StepFailedException(failed.name(), fault, reason, cause));
    }

    @Override
    public String toString() {
        return steps.workflowId(id);
    }
}
