package dev.fermata;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.internal.channels.ChannelState;
import dev.fermata.internal.channels.Overflow;
import dev.fermata.internal.waits.Suspension;
import dev.fermata.internal.waits.Waiter;
import dev.fermata.threads.Carrier;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;
import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.LincheckSettings;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Lincheck's model checker explores the interleavings of each race. Unconfined, a resume runs on the racing thread.
 *
 * <p>List a racer that cancels first. Lincheck instruments a class when it first meets it, and plans from a run in which
 * the racers take turns in order. If only a later run meets the classes that cancelling uses, the plans no longer fit: it
 * warns "Cannot reproduce the interleaving", and explores nothing.
 *
 * <p>The warning "Failed to get object field offset" is harmless. Those fields hold what a lambda has captured, and never
 * change.
 */
@Tag("slow")
class RaceTest {
    private static final int INTERLEAVINGS = 100;

    /** The checker takes the recursion that measures the stack for a livelock. It shares no state, so it can go. */
    @BeforeAll
    static void replaceHeadroom(@TempDir Path folder) throws IOException, IllegalAccessException {
        Path source = Files.writeString(folder.resolve("Headroom.java"), """
                package dev.fermata.threads;
                public final class Headroom {
                    public static void require() {}
                    public static void requireToLoad(int times) {}
                }""");
        assertEquals(
                0,
                ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-proc:none", source.toString()));
        MethodHandles.privateLookupIn(Carrier.class, MethodHandles.lookup())
                .defineClass(Files.readAllBytes(folder.resolve("Headroom.class")));
    }

    /** What one run of a race shares. Each outcome is counted, so that a lost or doubled one shows. */
    static final class Race {
        /** An assertion that fails inside a coroutine comes here, and not to the test. */
        final AtomicReference<Throwable> reported = new AtomicReference<>();

        final FailureHandler reporter = (context, failure) -> reported.set(failure);
        final RootScope scope = CoroutineScope.open(Dispatchers.UNCONFINED.plus(reporter));
        final AtomicInteger taken = new AtomicInteger();
        final AtomicInteger cleaned = new AtomicInteger();
        final AtomicInteger cancelled = new AtomicInteger();
        final AtomicInteger ended = new AtomicInteger();
        volatile CancellableContinuation<Integer> parked;

        Block<Void, RuntimeException> park() {
            return Then.<Integer>block(
                    completion -> suspendCancellableCoroutine(
                            c -> {
                                parked = c;
                                c.invokeOnCancellation(cause -> cancelled.incrementAndGet());
                            },
                            completion),
                    result -> {
                        ended.incrementAndGet();
                        taken.addAndGet(result.getOrThrow());
                    });
        }

        Block<Void, RuntimeException> parentOfPark() {
            ScopeAction<RuntimeException> body =
                    inner -> inner.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, park());
            return Then.<Void>block(c -> coroutineScope(body, c), Result::getOrThrow);
        }

        Block<Void, RuntimeException> parkWithTimeout() {
            return Then.<Void>block(c -> withTimeoutOrNull(Duration.ofDays(1), park(), c), Result::getOrThrow);
        }

        Block<Void, RuntimeException> receive(Channel<Integer> channel) {
            return Then.<Integer>block(channel::receiveOrNull, result -> {
                Integer element = result.getOrThrow();
                taken.addAndGet(element == null ? 0 : element);
            });
        }

        Block<Void, RuntimeException> send(Channel<Integer> channel) {
            return Then.<Void>block(c -> channel.send(1, c), result -> {
                if (result.exceptionOrNull() instanceof ChannelClosedException) {
                    ended.incrementAndGet();
                } else {
                    result.getOrThrow();
                }
            });
        }

        Block<Void, RuntimeException> exchange(Channel<Integer> in, Channel<Integer> out) {
            return Then.<Integer>block(
                    c -> select(clauses(Clause.onReceive(in, n -> n), Clause.onSend(out, 1, () -> 0)), c),
                    result -> taken.addAndGet(result.getOrThrow()));
        }

        @SafeVarargs
        @SuppressWarnings("varargs")
        private static Clause<Integer, RuntimeException>[] clauses(Clause<Integer, RuntimeException>... clauses) {
            return clauses;
        }

        Block<Void, RuntimeException> lock(Mutex mutex) {
            SuspendRunnable<RuntimeException> body = () -> {
                assertEquals(1, taken.incrementAndGet());
                taken.decrementAndGet();
                ended.incrementAndGet();
            };
            return Then.<Void>block(c -> mutex.withLock(body, c), Result::getOrThrow);
        }
    }

    private static void explore(Consumer<Race> scenario) {
        // A first plain run initialises classes and caches, which the checker would take for non-determinism.
        play(scenario);
        // By default it takes the loop that copies a stack trace for a livelock.
        LincheckSettings usual = new LincheckSettings();
        LincheckSettings patient = usual.copy(usual.getAnalyzeStdLib(), 500, 1_000, usual.getRecursionBound());
        Lincheck.runConcurrentTestInternal$lincheck(INTERLEAVINGS, patient, () -> play(scenario));
    }

    private static void play(Consumer<Race> scenario) {
        Race race = new Race();
        withNewCarrier(() -> scenario.accept(race));
        rethrow(race.reported);
    }

    /** The checker uses its threads again, also after a run that it broke off. */
    private static void withNewCarrier(Runnable code) {
        Carrier carrier = Carrier.renew();
        try {
            code.run();
        } finally {
            Reference.reachabilityFence(carrier);
        }
    }

    private static void rethrow(AtomicReference<Throwable> failure) {
        if (failure.get() != null) {
            throw new AssertionError(failure.get());
        }
    }

    @Test
    void anAssertionInACoroutineOrARacerFailsTheRace() {
        assertThrows(
                AssertionError.class,
                () -> play(race -> {
                    race.taken.set(1);
                    race.scope.launch(race.lock(new Mutex()));
                }));
        assertThrows(AssertionError.class, () -> play(race -> together(new Mutex()::unlock)));
    }

    private static void together(Runnable... racers) {
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        List<Thread> threads = Arrays.stream(racers)
                .map(racer -> new Thread(() -> {
                    try {
                        withNewCarrier(racer);
                    } catch (RuntimeException | AssertionError e) {
                        thrown.set(e);
                    }
                }))
                .toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
        rethrow(thrown);
    }

    @Test
    void cancellingAScopeIsNoFailureOfASiblingThatAwaits() {
        explore(race -> {
            FailureHandler handler = (context, failure) -> race.taken.incrementAndGet();
            Deferred<Void, RuntimeException> awaited = race.scope.async(race.park());
            Job sibling = race.scope.launch(handler, Then.<Void>block(awaited::await, Result::getOrThrow));
            together(race.scope.job()::cancel, () -> race.parked.resume(0));
            assertEquals(0, race.taken.get());
            assertTrue(sibling.isCompleted());
        });
    }

    @Test
    void cancelAgainstResume() {
        explore(race -> {
            Job job = race.scope.launch(race.park());
            together(job::cancel, () -> race.parked.resume(1, race.cleaned::addAndGet));
            assertEquals(1, race.taken.get() + race.cleaned.get());
            assertEquals(race.cleaned.get(), race.cancelled.get());
            assertEquals(1, race.ended.get());
            assertTrue(job.isCompleted());
        });
    }

    @Test
    void cancelAgainstTheFailureOfAChild() {
        explore(race -> {
            Deferred<Void, RuntimeException> job = race.scope.async(race.parentOfPark());
            AtomicInteger completions = new AtomicInteger();
            AtomicReference<Throwable> outcome = new AtomicReference<>();
            IllegalArgumentException failure = new IllegalArgumentException();
            together(
                    job::cancel,
                    () -> race.parked.resumeWithException(failure),
                    () -> job.invokeOnCompletion(cause -> {
                        completions.incrementAndGet();
                        outcome.set(cause);
                    }));
            assertEquals(1, completions.get());
            assertEquals(race.cancelled.get() == 0, outcome.get() == failure);
        });
    }

    @Test
    void cancelAgainstTimeoutAgainstResume() {
        explore(race -> {
            ManualClock clock = new ManualClock();
            Job job = race.scope.launch(clock, race.parkWithTimeout());
            together(job::cancel, clock.timer, () -> race.parked.resume(1, race.cleaned::addAndGet));
            assertEquals(1, race.taken.get() + race.cleaned.get());
            assertEquals(1, race.ended.get());
            assertTrue(job.isCompleted());
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void anElementIsReceivedOrCleanedUpOnce(int capacity) {
        explore(race -> {
            Channel<Integer> channel = Channel.buffered(capacity, race.cleaned::addAndGet);
            Job receiver = race.scope.launch(race.receive(channel));
            Job sender = race.scope.launch(CoroutineContext.EMPTY, CoroutineStart.LAZY, race.send(channel));
            together(receiver::cancel, sender::start, channel::cancel);
            assertEquals(1, race.taken.get() + race.cleaned.get());
            assertTrue(receiver.isCompleted() && sender.isCompleted());
        });
    }

    @Test
    void aSenderCancelledAgainstAReceiver() {
        explore(race -> {
            Channel<Integer> channel = Channel.rendezvous(race.cleaned::addAndGet);
            Job sender = race.scope.launch(race.send(channel));
            together(sender::cancel, () -> race.scope.launch(race.receive(channel)), channel::close);
            assertEquals(1, race.taken.get() + race.cleaned.get());
            assertTrue(sender.isCompleted());
        });
    }

    /** Each side offers to receive from one channel and to send to the other, as a {@code select} does, and may be cancelled. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void crossedClausesAreClaimedTogetherOrNotAtAll(boolean isCancelled) {
        explore(race -> {
            ChannelState<Integer> one = new ChannelState<>(0, Overflow.WAIT, null);
            ChannelState<Integer> other = new ChannelState<>(0, Overflow.WAIT, null);
            Suspension left = new Suspension(Continuation.of(CoroutineContext.EMPTY, result -> {}));
            Suspension right = new Suspension(Continuation.of(CoroutineContext.EMPTY, result -> {}));
            Object withdrawn = new Object();

            together(() -> offer(left, one, other), () -> offer(right, other, one), () -> {
                if (isCancelled) {
                    left.complete(withdrawn);
                }
            });

            Object ofLeft = left.suspend(null);
            if (ofLeft == withdrawn) {
                assertTrue(right.isActive());
            } else {
                assertEquals(1, ((Waiter.Selected) ofLeft).clause() + ((Waiter.Selected) right.suspend(null)).clause());
            }
        });
    }

    private static void offer(Suspension side, ChannelState<Integer> in, ChannelState<Integer> out) {
        in.selectReceive(false, new Waiter(side, 0));
        out.selectSend(1, new Waiter(side, 1));
    }

    /** Lincheck 3.7 fails inside its own scheduler on whole crossed selects, so they run on real threads. */
    @Test
    void crossedSelectsExchangeOneElement() {
        for (int i = 0; i < 5000; i++) {
            Race race = new Race();
            Channel<Integer> one = Channel.rendezvous();
            Channel<Integer> other = Channel.rendezvous();
            Phaser start = new Phaser(2);
            BiFunction<Channel<Integer>, Channel<Integer>, Runnable> side = (in, out) -> () -> {
                start.arriveAndAwaitAdvance();
                race.scope.launch(race.exchange(in, out));
            };
            together(side.apply(one, other), side.apply(other, one));
            assertEquals(1, race.taken.get());
            rethrow(race.reported);
            assertEquals("root scope: active\n", race.scope.job().dump());
        }
    }

    @Test
    void aMutexSurvivesACancelledWaiter() {
        explore(race -> {
            Mutex mutex = new Mutex();
            assertTrue(mutex.tryLock());
            Job waiter = race.scope.launch(race.lock(mutex));
            Job late = race.scope.launch(CoroutineContext.EMPTY, CoroutineStart.LAZY, race.lock(mutex));
            together(mutex::unlock, waiter::cancel, late::start);
            assertTrue(waiter.isCompleted() && late.isCompleted() && !late.isCancelled());
            assertFalse(mutex.isLocked());
        });
    }

    /** Unconfined, with a timer that a racing thread fires. */
    private static final class ManualClock extends CoroutineDispatcher {
        Runnable timer;

        @Override
        public boolean isDispatchNeeded(CoroutineContext context) {
            return false;
        }

        @Override
        public void dispatch(CoroutineContext context, Runnable task) {
            task.run();
        }

        @Override
        public Registration schedule(Duration delay, Runnable action) {
            timer = action;
            return () -> {};
        }
    }
}
