package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.CoroutineScope;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.VirtualTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** When the virtual clock stands still. */
class VirtualWaitsTest {
    @Suspend
    static String besideForever(CompletableFuture<String> reply) {
        return coroutineScope(scope -> {
            Job keeper = scope.launch(() -> delay(Long.MAX_VALUE));
            String answer = await(reply) + " " + keeper.isActive();
            keeper.cancel();
            return answer;
        });
    }

    @Test
    void forEverNeverEnds() {
        VirtualTime time = new VirtualTime();
        assertEquals(
                "ok true",
                time.run(VirtualWaitsTestCoroutines.besideForever(
                        new CompletableFuture<String>().completeOnTimeout("ok", 100, TimeUnit.MILLISECONDS))));
        assertEquals(Duration.ZERO, time.now());
    }

    @Test
    void timersKeepTheirOrderAfterAges() {
        VirtualTime time = new VirtualTime();
        List<Integer> fired = new ArrayList<>();
        time.schedule(Duration.ofMillis(Long.MAX_VALUE), () -> fired.add(0));
        time.advanceBy(Duration.ofSeconds(Long.MAX_VALUE));
        time.schedule(Duration.ofMillis(2), () -> fired.add(2));
        time.schedule(Duration.ofMillis(1), () -> fired.add(1));
        time.advanceBy(Duration.ofMillis(2));
        assertEquals(List.of(1, 2), fired);
    }

    @Suspend
    static String workElsewhere(long millis) throws InterruptedException {
        return withTimeoutOrNull(
                Duration.ofMillis(1),
                () -> withContext(Dispatchers.BLOCKING, () -> {
                    Thread.sleep(millis);
                    return "done";
                }));
    }

    @Test
    void theClockWaitsForWorkElsewhereForAtMostItsPatience() throws InterruptedException {
        VirtualTime patient = new VirtualTime(Duration.ofDays(1));
        assertEquals("done", patient.run(VirtualWaitsTestCoroutines.workElsewhere(100)));
        assertEquals(Duration.ZERO, patient.now());
        assertNull(
                new VirtualTime(Duration.ofSeconds(1)).run(VirtualWaitsTestCoroutines.workElsewhere(Long.MAX_VALUE)));
    }

    @Suspend
    static String handOn() {
        return withTimeoutOrNull(
                Duration.ofHours(1),
                () -> coroutineScope(scope -> {
                    scope.launch(
                            Dispatchers.DEFAULT,
                            () -> scope.launch(Dispatchers.DEFAULT, () -> {
                                withTimeoutOrNull(Duration.ofMillis(30), () -> awaitCancellation());
                                select(Clause.onTimeoutDo(Duration.ofMillis(30), () -> {}));
                            }));
                    return "done";
                }));
    }

    @Test
    void itWaitsForWorkThatIsHandedOnOrStartedByPlainCode() {
        VirtualTime time = new VirtualTime(Duration.ofDays(1));
        assertEquals("done", time.run(VirtualWaitsTestCoroutines.handOn()));
        Job elsewhere = CoroutineScope.open(time).launch(Dispatchers.DEFAULT, VirtualWaitsTestCoroutines.handOn());
        time.advanceBy(Duration.ofSeconds(1));
        assertTrue(elsewhere.isCompleted());
    }

    @Suspend
    static int feedAWorker() {
        Channel<Integer> channel = Channel.rendezvous();
        return coroutineScope(scope -> {
            Deferred<Integer, RuntimeException> worker = scope.async(Dispatchers.DEFAULT, () -> channel.receive());
            delay(1000);
            channel.send(7);
            return worker.await();
        });
    }

    @Test
    void itDoesNotWaitForACoroutineThatWaitsForIt() {
        assertEquals(7, new VirtualTime(Duration.ofDays(1)).run(VirtualWaitsTestCoroutines.feedAWorker()));
    }
}
