package dev.fermata.temporal;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.util.JsonFormat;
import dev.fermata.CancelledElsewhereException;
import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Suspend;
import dev.fermata.temporal.engine.PlanWorkflow;
import io.temporal.api.enums.v1.RetryState;
import io.temporal.api.history.v1.History;
import io.temporal.client.WorkflowFailedException;
import io.temporal.common.WorkflowExecutionHistory;
import io.temporal.common.converter.DataConverter;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DurableStepsTest {
    private static final String FREED = "freeSeat Seat[row=7, meal=Optional[fish]]";
    private static final Path HISTORY = Path.of("src/test/resources/format-1.json");
    private static final Trip TRIP = new Trip();

    @TempDir
    static Path folder;

    private static Temporal temporal;
    private static DurableSteps<Trip, Map<Trip.Seat, String>, Trip.SoldOut> trips;
    private static DurableWorker worker;

    @BeforeAll
    static void start() throws Exception {
        temporal = new Temporal(folder);
        trips = DurableSteps.on(temporal.client, TripCoroutines.wiring());
        worker = trips.serve(TRIP);
    }

    @AfterAll
    static void stop() {
        worker.close();
        temporal.close();
    }

    @BeforeEach
    void forget() {
        TRIP.log.clear();
    }

    private static DurableRun<Map<Trip.Seat, String>, Trip.SoldOut> start(String plan) {
        return runBlocking(DurableStepsCoroutines.start(trips, plan, TripCoroutines.inputs(plan)));
    }

    @Test
    void aRunIsStartedOnceAndFoundFromAnywhere() throws Exception {
        Map<Trip.Seat, String> ticket = Map.of(TRIP.choose(), "room");
        assertEquals(Optional.empty(), runBlocking(DurableStepsCoroutines.find(trips, "fine")));
        start("fine");
        assertEquals(ticket, runBlocking(DurableRunCoroutines.await(start("fine"))));
        assertEquals(ticket, runBlocking(DurableRunCoroutines.await(start("fine"))));
        var found = runBlocking(
                        DurableStepsCoroutines.find(DurableSteps.on(temporal.client, TripCoroutines.wiring()), "fine"))
                .orElseThrow();
        runBlocking(DurableRunCoroutines.cancel(found));
        assertEquals(ticket, runBlocking(DurableRunCoroutines.await(found)));
        assertEquals(List.of("seat"), TRIP.log);
    }

    @Test
    void aStepThatFinishesAsItsGroupFailsIsUndoneAndEveryFailureArrives() throws Exception {
        DurableRun<Map<Trip.Seat, String>, Trip.SoldOut> run = start("late, sold out and stubborn");
        assertSoldOutAndStubborn(assertThrows(Trip.SoldOut.class, () -> runBlocking(DurableRunCoroutines.await(run))));
        assertEquals(List.of("seat", "hotel finishes anyway", "cancelHotel 4", FREED), TRIP.log);

        String history = temporal.show("show", run, "--output=json");
        for (String name : List.of("Trip", "seat", "hotel", "car", "cancelHotel", "freeSeat")) {
            assertTrue(history.contains("\"name\": \"" + name + "\""), name);
        }
        if (Boolean.getBoolean("record")) {
            Files.writeString(
                    HISTORY, temporal.client.fetchHistory(run.toString()).toJson(false));
        }
    }

    private static void assertSoldOutAndStubborn(Trip.SoldOut failure) {
        assertEquals("Row 7 is sold out, 7", failure.getMessage() + ", " + failure.row);
        assertEquals(
                Trip.Unstorable.class.getName(),
                assertInstanceOf(StepFailedException.class, failure.getCause()).type());
        assertEquals(
                "cancelHotel",
                assertInstanceOf(UndoFailedException.class, failure.getSuppressed()[0])
                        .undo());
    }

    /** Never record the history again: it stands for the runs that servers hold. A new format gets a new file. */
    @Test
    void aRecordedRunOfTheFirstFormatReplaysAndItsValuesAreRead() throws Exception {
        History.Builder events = History.newBuilder();
        JsonFormat.parser().merge(Files.readString(HISTORY), events);
        WorkflowExecutionHistory history = new WorkflowExecutionHistory(events.build(), "recorded");
        Worker replayer = WorkerFactory.newInstance(temporal.client).newWorker("replay");
        replayer.registerWorkflowImplementationTypes(PlanWorkflow.class);
        replayer.replayWorkflowExecution(history);

        DataConverter converter = temporal.client.getOptions().getDataConverter();
        Throwable end = converter.failureToException(history.getLastEvent()
                .getWorkflowExecutionFailedEventAttributes()
                .getFailure());
        WorkflowFailedException failed = new WorkflowFailedException(
                history.getWorkflowExecution(),
                "Trip",
                history.getLastEvent().getEventType(),
                0,
                RetryState.RETRY_STATE_UNSPECIFIED,
                end);
        assertSoldOutAndStubborn((Trip.SoldOut) new DurableRun<>(trips, "recorded").failureOf(failed));

        // Today's workers take the steps that it scheduled, since they begin the same run with the same bytes.
        DurableRun<?, ?> again = runBlocking(
                DurableStepsCoroutines.start(trips, "again", TripCoroutines.inputs("late, sold out and stubborn")));
        assertThrows(Trip.SoldOut.class, () -> runBlocking(DurableRunCoroutines.await(again)));
        assertEquals(payloads(history), payloads(temporal.client.fetchHistory(again.toString())));
    }

    private static List<String> payloads(WorkflowExecutionHistory history) {
        String run = history.getEvents()
                .get(0)
                .getWorkflowExecutionStartedEventAttributes()
                .getOriginalExecutionRunId();
        return history.getEvents().stream()
                .flatMap(event -> Stream.of(
                        event.getWorkflowExecutionStartedEventAttributes().getInput(),
                        event.getActivityTaskScheduledEventAttributes().getInput(),
                        event.getActivityTaskCompletedEventAttributes().getResult()))
                .flatMap(all -> all.getPayloadsList().stream())
                .map(payload -> payload.getData().toStringUtf8().replace(run, ""))
                .toList();
    }

    @Suspend
    static void awaitBeginning() {
        TRIP.begun.receive();
    }

    @Test
    void aCancelledRunIsUndoneAndTellsOfAnUndoThatFailed() {
        for (String plan : List.of("late", "late and stubborn")) {
            TRIP.log.clear();
            DurableRun<?, ?> run = start(plan);
            runBlocking(DurableStepsTestCoroutines.awaitBeginning());
            runBlocking(DurableRunCoroutines.cancel(run));
            Throwable thrown = assertThrows(RuntimeException.class, () -> runBlocking(DurableRunCoroutines.await(run)));
            assertEquals(
                    plan.equals("late") ? CancelledElsewhereException.class : UndoFailedException.class,
                    thrown.getClass());
            assertEquals(List.of("seat", "hotel finishes anyway", "cancelHotel 4", FREED), TRIP.log);
        }
    }

    @Steps(durable = true)
    static class Stubborn {
        @Step
        String last() {
            TRIP.begun.trySend("last");
            assertFails(CancellationException.class, () -> awaitCancellation());
            return "done";
        }
    }

    @Test
    @SuppressWarnings("try")
    void aRunThatFinishesDespiteItsCancellationGivesItsResult() {
        var steps = DurableSteps.on(temporal.client, DurableStepsTest_StubbornCoroutines.wiring());
        try (DurableWorker own = steps.serve(new Stubborn())) {
            var run = runBlocking(
                    DurableStepsCoroutines.start(steps, "fine", DurableStepsTest_StubbornCoroutines.inputs()));
            runBlocking(DurableStepsTestCoroutines.awaitBeginning());
            runBlocking(DurableRunCoroutines.cancel(run));
            assertEquals("done", runBlocking(DurableRunCoroutines.await(run)));
        }
    }

    @Test
    void whatIsTooLargeIsRefusedAndItsStepUndone() {
        String message = assertThrows(
                        IllegalArgumentException.class, () -> runBlocking(DurableRunCoroutines.await(start("huge"))))
                .getMessage();
        assertTrue(message.startsWith("The result of hotel takes 3000"), message);
        assertEquals(List.of("seat", "cancelHotel 3000000", FREED), TRIP.log);
        assertThrows(
                IllegalArgumentException.class,
                () -> runBlocking(
                        DurableStepsCoroutines.start(trips, "long", TripCoroutines.inputs("x".repeat(200_000)))));
    }
}
