package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.firstSuccess;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.supervisorScope;
import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.Coroutines.yieldNow;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineLocal;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.Job;
import dev.fermata.Mutex;
import dev.fermata.RootScope;
import dev.fermata.ScopeFunction;
import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * One random program of scopes, timeouts, channels, locks and dispatchers, into whose steps cancellations, rejections and
 * failures are injected. The seed chooses the program; real threads choose the order.
 */
@SuppressWarnings("fermata:swallowed-cancellation")
final class RandomTree {
    private static final int DEPTH = 4;
    private static final int LEAVES = 5;
    private static final int KINDS = 15;

    /** Each step sets it, and each body of a builder leaves its own value, which the caller must then see. */
    private static final CoroutineLocal<Object> CARRIED = new CoroutineLocal<>();

    final Ledger ledger = new Ledger();
    final Mutex mutex = new Mutex();
    private final List<CoroutineDispatcher> dispatchers;

    /** Where in the tree a step stands. A failure in a race may be dropped, since another body may win. */
    record Place(long seed, int depth, boolean holdsMutex, boolean isInRace) {
        Place below(SplittableRandom random) {
            return new Place(random.nextLong(), depth - 1, holdsMutex, isInRace);
        }
    }

    RandomTree(long seed, Executor eventLoop) {
        SplittableRandom random = new SplittableRandom(seed);
        long rejected = random.longs(2).reduce(-1, (one, other) -> one & other); // A quarter of the bits.
        AtomicInteger dispatches = new AtomicInteger();
        Executor checked = task -> eventLoop.execute(() -> {
            task.run();
            ledger.require(CARRIED.get() == null, "a value stayed on the event loop");
        });
        CoroutineDispatcher flaky = Dispatchers.from(task -> {
            if ((rejected >>> dispatches.incrementAndGet() & 1) != 0) {
                throw new RejectedExecutionException();
            }
            checked.execute(task);
        });
        CoroutineDispatcher inPlace = Dispatchers.from(Runnable::run);
        dispatchers = List.of(
                Dispatchers.DEFAULT,
                Dispatchers.UNCONFINED,
                Dispatchers.BLOCKING,
                Dispatchers.from(checked),
                inPlace,
                flaky,
                flaky.limitedParallelism(1),
                inPlace.limitedParallelism(1),
                Dispatchers.DEFAULT.limitedParallelism(2));
    }

    /** Gives a future that completes once the tree has ended, and everything in it is in the ledger. */
    CompletableFuture<?> start(long seed) {
        SplittableRandom random = new SplittableRandom(~seed);
        FailureHandler handler = (context, failure) -> ledger.surfaced(failure);
        RootScope scope = CoroutineScope.open(dispatcher(random).plus(handler));
        ledger.started(scope.job());
        scope.launch(RandomTreeCoroutines.step(this, new Place(random.nextLong(), DEPTH, false, false)));
        ledger.require(CARRIED.get() == null, "a value stayed on the starting thread");
        return scope.shutdown(random.nextInt(4) == 0 ? moment(random) : Duration.ofHours(1));
    }

    private CoroutineDispatcher dispatcher(SplittableRandom random) {
        return dispatchers.get(random.nextInt(dispatchers.size()));
    }

    private static Duration moment(SplittableRandom random) {
        return Duration.ofNanos(1 + random.nextInt(random.nextBoolean() ? 20_000 : 1_000_000));
    }

    /** It leaves the carried value as it found it, which only shows if each suspension below has kept its own. */
    @Suspend
    void step(Place place) {
        SplittableRandom random = new SplittableRandom(place.seed());
        Ledger.Once ending = ledger.once("finally");
        Object outer = CARRIED.get();
        CARRIED.set(place);
        try {
            inject(random, place);
            act(random.nextInt(place.depth() == 0 ? LEAVES : KINDS), random, place);
            inject(random, place);
        } finally {
            requireCarried(place);
            CARRIED.set(outer);
            ending.run();
        }
    }

    private void requireCarried(Object expected) {
        ledger.require(CARRIED.get() == expected, "a carried value is not its coroutine's");
    }

    @Suspend
    private void inject(SplittableRandom random, Place place) {
        switch (random.nextInt(50)) {
            case 0, 1 -> throw ledger.thrown(new IllegalArgumentException(), !place.isInRace());
            case 2 -> throw ledger.thrown(new LinkageError(), !place.isInRace());
            case 3 -> throw ledger.thrown(new CancellationException("stray"), false);
            case 4 -> coroutineContext().get(Job.KEY).cancel();
            case 5, 6 -> ledger.anyJob(random).cancel();
            default -> {}
        }
    }

    @Suspend
    private void act(int kind, SplittableRandom random, Place place) {
        Place inner = place.below(random);
        AtomicReference<Object> made = new AtomicReference<>();
        switch (kind) {
            case 0 -> yieldNow();
            case 1 -> delay(moment(random));
            case 2 -> callback();
            case 3 -> withTimeoutOrNull(moment(random), () -> awaitCancellation());
            case 4 -> channel(random, null);
            case 5 -> delivered(made, () -> withContext(dispatcher(random), () -> produce(inner, made)));
            case 6 -> delivered(made, () -> withTimeoutOrNull(moment(random), () -> produce(inner, made)));
            case 7 -> delivered(made, () -> nonCancellable(() -> produce(inner, made)));
            case 8 -> channel(random, inner);
            case 9 -> locked(inner);
            case 10 -> race(random, place);
            case 11 -> caught(inner);
            default -> scope(random, place);
        }
    }

    @Suspend
    private Object produce(Place place, AtomicReference<Object> made) {
        step(place);
        made.set(new Object());
        CARRIED.set(made.get());
        return made.get();
    }

    @Suspend
    private void delivered(AtomicReference<Object> made, SuspendSupplier<Object, RuntimeException> builder) {
        Object got = null;
        Object before = CARRIED.get();
        try {
            got = builder.get();
        } finally {
            requireCarried(made.get() != null ? made.get() : before);
            CARRIED.set(before);
            ledger.require(got == made.get(), "a value was dropped");
        }
    }

    @Suspend
    private void caught(Place place) {
        try {
            step(place);
        } catch (IllegalArgumentException | LinkageError | CancelledElsewhereException e) {
            ledger.surfaced(e);
        }
    }

    @Suspend
    private void locked(Place place) {
        if (!place.holdsMutex()) {
            mutex.withLock(() -> {
                ledger.require(ledger.holders.incrementAndGet() == 1, "two hold the mutex");
                try {
                    step(new Place(place.seed(), place.depth(), true, place.isInRace()));
                } finally {
                    ledger.holders.decrementAndGet();
                }
            });
        }
    }

    @Suspend
    private void callback() {
        Ledger.Once value = suspendCancellableCoroutine(continuation -> {
            Ledger.Once offered = ledger.once("callback's value");
            ledger.inBackground(() -> continuation.resume(offered, Ledger.Once::run));
        });
        value.run();
    }

    @Suspend
    private void channel(SplittableRandom random, Place between) {
        int capacity = random.nextInt(3);
        Channel<Ledger.Once> channel =
                capacity == 2 ? Channel.conflated(Ledger.Once::run) : Channel.buffered(capacity, Ledger.Once::run);
        try {
            coroutineScope(scope -> {
                Job sender = ledger.started(scope.launch(dispatcher(random), () -> {
                    for (int i = 0; i < 3; i++) {
                        channel.send(ledger.once("element"));
                    }
                }));
                sender.invokeOnCompletion(cause -> channel.close());
                if (between != null) {
                    step(between);
                }
                while (!channel.isClosedForReceive()) {
                    Ledger.Once element = random.nextBoolean()
                            ? channel.receiveOrNull()
                            : select(
                                    Clause.onReceiveOrNull(channel, got -> got),
                                    Clause.onTimeout(moment(random), () -> null));
                    if (element != null) {
                        element.run();
                    }
                }
            });
        } finally {
            channel.cancel();
        }
    }

    @Suspend
    private void race(SplittableRandom random, Place place) {
        List<SuspendSupplier<Ledger.Once, RuntimeException>> bodies = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            Place inner = new Place(random.nextLong(), place.depth() - 1, place.holdsMutex(), true);
            bodies.add(() -> {
                step(inner);
                return ledger.once("racer's value");
            });
        }
        firstSuccess(bodies, Ledger.Once::run).run();
    }

    @Suspend
    private void scope(SplittableRandom random, Place place) {
        AtomicReference<Object> made = new AtomicReference<>();
        Map<Deferred<Object, RuntimeException>, AtomicReference<Object>> children = new LinkedHashMap<>();
        AtomicInteger running = new AtomicInteger();
        ScopeFunction<Object, RuntimeException> body = scope -> {
            ledger.started(scope.job());
            for (int i = random.nextInt(4); i > 0; i--) {
                Place inner = place.below(random);
                AtomicReference<Object> ofChild = new AtomicReference<>();
                CoroutineStart start = List.of(CoroutineStart.values()).get(random.nextInt(3));
                children.put(
                        ledger.started(scope.async(dispatcher(random), start, () -> {
                            running.incrementAndGet();
                            requireCarried(place);
                            try {
                                return produce(inner, ofChild);
                            } finally {
                                running.decrementAndGet();
                            }
                        })),
                        ofChild);
            }
            for (Deferred<Object, RuntimeException> child : children.keySet()) {
                switch (random.nextInt(6)) {
                    case 0 ->
                        ledger.require(child.await() == children.get(child).get(), "await gave another value");
                    case 1 -> child.cancelAndJoin();
                    case 2 -> child.join();
                    default -> child.start();
                }
            }
            return produce(place.below(random), made);
        };
        Object got = null;
        try {
            got = random.nextInt(3) == 0 ? supervisorScope(body) : coroutineScope(body);
        } finally {
            requireCarried(made.get() != null ? made.get() : place);
            CARRIED.set(place);
            boolean isWhole = true;
            for (Deferred<Object, RuntimeException> child : children.keySet()) {
                Object value = children.get(child).get();
                isWhole &= value != null;
                ledger.require(running.get() == 0 && !child.isActive(), "a scope ended before its child");
                ledger.require(
                        value == null || nonCancellable(() -> child.await()) == value, "an async dropped its value");
            }
            ledger.require(got == made.get() || !isWhole, "a scope dropped its value");
        }
    }
}
