package dev.fermata.it.steps;

import static dev.fermata.Coroutines.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.CoroutineScope;
import dev.fermata.Coroutines;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.UndoLog;
import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Suspend;
import dev.fermata.annotation.Undo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StepsTest {
    private final List<String> log = new ArrayList<>();

    interface Checks<T> {
        @Step
        default void checkFraud(List<String> log, T cart) throws Exception {
            log.add("fraud " + cart);
        }

        @Step("wrapped")
        default Object wrap(List<String> log, T cart) {
            log.add("plain paper");
            return cart;
        }

        @Undo("wrapped")
        default void unwrap(List<String> log, Object wrapped) {
            log.add("unwrap " + wrapped);
        }
    }

    interface Labels {
        @Step
        static int weigh(List<String> log) {
            log.add("weigh");
            return 2;
        }
    }

    @Steps(
            inputs = {"cart", "log"},
            result = "wrapped")
    static class Gift implements Checks<String>, Labels {
        @Step("cart")
        @SuppressWarnings("UnusedMethod") // The companion calls it.
        private String discount(String cart) {
            yieldNow();
            return cart + " on sale";
        }

        @Step
        void ship(List<String> log, CharSequence cart, long weigh, String wrapped) throws IOException {
            log.add("ship " + cart + ", " + weigh + " kg");
            if (wrapped.contains("glass")) {
                throw new IOException("broken");
            }
        }

        void ship(List<String> log, String cart, int weigh, String wrapped) {
            log.add("the wrong overload");
        }

        @Override
        @Step
        public String wrap(List<String> log, String cart) {
            log.add("gift paper");
            return "wrapped " + cart;
        }

        @Override
        public void checkFraud(List<String> log, String cart) {
            log.add("no fraud in " + cart);
        }
    }

    @Test
    void inheritedStepsRunFirstAndAnOverrideKeepsItsPlaceAndItsName() throws IOException {
        assertEquals("wrapped tea", runBlocking(StepsTest_GiftCoroutines.run(new Gift(), "tea", log)));
        assertEquals(List.of("no fraud in tea", "gift paper", "weigh", "ship tea on sale, 2 kg"), log);
    }

    @Suspend
    String caught() {
        try {
            return withTimeout(Duration.ofMinutes(1), () -> StepsTest_GiftCoroutines.perform(new Gift(), "glass", log));
        } catch (IOException e) {
            return e.getMessage();
        }
    }

    @Test
    void suspendingCodeCallsPerformAndCatchesExactlyWhatItThrows() {
        assertEquals("broken", runBlocking(StepsTestCoroutines.caught(this)));
        assertEquals("unwrap wrapped glass", log.get(log.size() - 1));
    }

    interface Flight {
        @Step("booking")
        default String fly() {
            return "flight";
        }
    }

    @Steps(inputs = "log")
    interface Hotel {
        @Undo("booking")
        default void cancel(List<String> log, String booking) {
            log.add("cancel " + booking);
        }

        @Step("booking")
        default String stay() {
            return "hotel";
        }
    }

    @Steps(inputs = "log")
    interface Trip extends Flight, Hotel {
        @Step("charge")
        default String authorize() {
            return "hold";
        }

        @Step("payment")
        default String charge(String charge) {
            throw new IllegalStateException(charge);
        }

        @Undo("charge")
        default void lift(List<String> log, String charge) {
            log.add("lift " + charge);
        }
    }

    @Test
    void anUndoMeansAStepOfItsOwnTypeAndANameBeforeAMethod() {
        assertThrows(IllegalStateException.class, () -> runBlocking(StepsTest_TripCoroutines.run(new Trip() {}, log)));
        assertEquals(List.of("lift hold", "cancel hotel"), log);
    }

    /** No method here has a frame of its own that could name it. */
    @Steps(inputs = "answers")
    interface Waiting {
        @Step
        default String first(List<CompletableFuture<String>> answers) {
            return await(answers.get(0));
        }

        @Undo("first")
        default String takeBack(List<CompletableFuture<String>> answers) {
            return await(answers.get(3));
        }

        @Step
        default String left(List<CompletableFuture<String>> answers) {
            return await(answers.get(1));
        }

        @Step(with = "left")
        default String right(List<CompletableFuture<String>> answers) {
            return await(answers.get(2));
        }
    }

    private static List<String> stepsIn(Stream<?> lines) {
        return lines.map(Object::toString)
                .filter(line -> line.contains("StepsTest$Waiting."))
                .map(line -> line.replaceFirst(".*Waiting\\.(\\w+)\\(StepsTest.java:\\d+\\)", "$1"))
                .filter(name -> !name.equals("perform"))
                .toList();
    }

    @Test
    void aDumpNamesTheStepsThatWaitAndATraceTheOneThatFailed() {
        List<CompletableFuture<String>> answers =
                Stream.generate(CompletableFuture<String>::new).limit(4).toList();
        RuntimeException failure = new RuntimeException("made elsewhere");
        try (RootScope scope = CoroutineScope.open(Dispatchers.UNCONFINED)) {
            Deferred<String, RuntimeException> run =
                    scope.async(StepsTest_WaitingCoroutines.run(new Waiting() {}, answers));

            assertEquals(List.of("first"), stepsIn(run.dump().lines()));
            answers.get(0).complete("");
            assertEquals(List.of("left", "right"), stepsIn(run.dump().lines()));
            answers.get(2).completeExceptionally(failure);
            assertEquals(List.of("takeBack"), stepsIn(run.dump().lines()));
            answers.get(3).complete("");

            assertSame(
                    failure,
                    assertThrows(CompletionException.class, run.asFuture()::join)
                            .getCause());
            assertEquals(List.of("right"), stepsIn(Stream.of(failure.getStackTrace())));
        }
    }

    @Suspend
    void oneGivesUp() {
        together(() -> log.add("ran"), () -> Coroutines.<Void>suspendCancellableCoroutine(wait -> wait.cancel()));
    }

    @Test
    void aBodyThatEndsQuietlyFailsItsGroup() {
        assertThrows(CancelledElsewhereException.class, () -> runBlocking(StepsTestCoroutines.oneGivesUp(this)));
    }

    private static final class Unsuppressing extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unsuppressing() {
            super("first", null, false, false);
        }
    }

    @Suspend
    void undoTwice(Throwable failure) {
        UndoLog undo = new UndoLog();
        undo.add(1, () -> log.add("added first"));
        undo.add(1, () -> {
            throw new IOException("added second");
        });
        undo.run(failure);
        undo.run(failure);
    }

    @Test
    void anUndoRunsOnceAndItsFailureIsReportedIfTheFirstCannotCarryIt() {
        FailureHandler handler = (context, failure) -> log.add(failure.getMessage());
        runBlocking(handler, StepsTestCoroutines.undoTwice(this, new Unsuppressing()));

        assertEquals(List.of("added second", "added first"), log);
    }

    interface Bare {
        @Step
        default void cancel(Job[] job) {
            job[0].cancel();
        }

        @Step
        default String goOn() {
            return "went on";
        }
    }

    @Steps(inputs = "job")
    interface Stated extends Bare {}

    @Suspend
    String cancelledBetweenSteps(boolean isStated) {
        Job[] job = new Job[1];
        return supervisorScope(scope -> {
            Deferred<String, RuntimeException> run = scope.async(() -> isStated
                    ? StepsTest_StatedCoroutines.perform(new Stated() {}, job)
                    : StepsTest_BareCoroutines.perform(new Bare() {}, job));
            job[0] = run;
            return run.await();
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noStepBeginsAfterACancellation(boolean isStated) {
        assertThrows(
                CancelledElsewhereException.class,
                () -> runBlocking(StepsTestCoroutines.cancelledBetweenSteps(this, isStated)));
    }

    interface Unstated extends Checks<String> {
        @Step
        default String ship(List<String> log, Object wrapped) {
            throw new IllegalStateException("lost " + wrapped);
        }
    }

    @Test
    void inheritedStepsAndUndosNeedNoAnnotationOnTheType() {
        assertThrows(
                IllegalStateException.class,
                () -> runBlocking(StepsTest_UnstatedCoroutines.run(new Unstated() {}, log, "tea")));
        assertEquals(List.of("fraud tea", "plain paper", "unwrap tea"), log);
    }
}
