package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.fermata.*;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Step;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.*;
import dev.fermata.flow.Emitter;
import dev.fermata.it.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A coroutine is to a carried thread-local what a thread is. */
@Timeout(60)
class CarriedValuesTest {
    static final CoroutineLocal<String> TENANT = new CoroutineLocal<>();

    private final ExecutorService other = Executors.newSingleThreadExecutor();
    private final List<String> seen = new CopyOnWriteArrayList<>();

    @AfterEach
    void theOtherThreadIsClean() throws Exception {
        assertNull(other.submit(TENANT::get).get());
        other.shutdown();
    }

    private void look() {
        seen.add(String.valueOf(TENANT.get()));
    }

    @Suspend
    String serve(String tenant) {
        TENANT.set(tenant);
        delay(10);
        return TENANT.get();
    }

    @Suspend
    void family() {
        look();
        coroutineScope(scope -> {
            TENANT.set("parent");
            Job child = scope.launch(Dispatchers.from(other), () -> {
                look();
                serve("child");
            });
            TENANT.set("changed");
            child.join();
            scope.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> TENANT.set("undispatched"));
        });
        look();
    }

    @Test
    void aCoroutineStartsWithACopyAndItsChangesStayItsOwn() {
        TENANT.set("thread");
        runBlocking(CarriedValuesTestCoroutines.family(this));
        look();
        assertEquals(List.of("thread", "parent", "changed", "thread"), seen);
    }

    @Suspend
    void builders() {
        withContext(Dispatchers.from(other), () -> serve("elsewhere"));
        look();
        withContext(Dispatchers.UNCONFINED, () -> TENANT.set("in place"));
        look();
        withTimeoutOrNull(Duration.ofMillis(1), () -> {
            try {
                return awaitCancellation();
            } finally {
                TENANT.set("timed out");
            }
        });
        look();
        nonCancellable(() -> TENANT.remove());
        look();
    }

    @Test
    void aChangeLastsOutOfEveryBuilder() {
        runBlocking(CarriedValuesTestCoroutines.builders(this));
        assertEquals(List.of("elsewhere", "in place", "timed out", "null"), seen);
    }

    @Suspend
    void worker() {
        look();
        TENANT.set("worker");
        together(() -> look());
    }

    @Suspend
    void cleanly() {
        TENANT.set("request");
        coroutineScope(scope -> scope.launch(CoroutineLocal.CLEAN, () -> worker()));
        withContext(CoroutineLocal.CLEAN, () -> worker());
        look();
    }

    @Test
    void aCleanStartIsNotInherited() {
        runBlocking(CarriedValuesTestCoroutines.cleanly(this));
        TENANT.set("thread");
        try (RootScope scope = CoroutineScope.open(CoroutineLocal.CLEAN)) {
            scope.launch(CarriedValuesTestCoroutines.worker(this)).asFuture().join();
        }
        assertEquals(List.of("null", "worker", "null", "worker", "request", "null", "worker"), seen);
    }

    @Suspend
    void underAnElement() {
        TENANT.set("outer");
        withContext(ThreadContextElement.of(TENANT, "element"), () -> {
            delay(1);
            withContext(Dispatchers.from(other), () -> yieldNow());
            look();
        });
        look();
    }

    @Test
    void anElementWinsWithinItsScopeOnly() {
        runBlocking(CarriedValuesTestCoroutines.underAnElement(this));
        assertEquals(List.of("element", "outer"), seen);
    }

    /** Its twin has the caller resumed on another thread before the turn that suspends has ended. */
    static class Hasty {
        private final ExecutorService thread;
        private final Consumer<Continuation<? super Void>> resume;

        Hasty(ExecutorService thread, Consumer<Continuation<? super Void>> resume) {
            this.thread = thread;
            this.resume = resume;
        }

        @Suspend
        void hop() {
            AsWritten.<Void>callTwin(c -> hop(c));
        }

        Object hop(Continuation<? super Void> completion) {
            CompletableFuture<?> done = CompletableFuture.runAsync(() -> resume.accept(completion), thread);
            if (!Boolean.getBoolean("fermata.asWritten")) {
                done.join();
            }
            return Intrinsics.COROUTINE_SUSPENDED;
        }
    }

    @Suspend
    String hopping(Hasty hasty) {
        TENANT.set("before");
        hasty.hop();
        look();
        TENANT.set("after");
        return "";
    }

    @Test
    void aHandWrittenTwinMayResumeInAnyWayAndAtOnce() {
        for (Consumer<Continuation<? super Void>> resume : List.<Consumer<Continuation<? super Void>>>of(
                c -> c.resume(null), c -> Intrinsics.intercepted(c).resume(null))) {
            future(CarriedValuesTestCoroutines.hopping(this, new Hasty(other, resume)))
                    .join();
        }
        assertEquals(List.of("before", "before"), seen);
    }

    @Suspend
    String setsInACallback(CompletableFuture<Void> go) {
        Coroutines.<Void>suspendCoroutine(c -> {
            TENANT.set("in the block");
            CompletableFuture<?> unused = go.thenRun(() -> c.resume(null));
        });
        return TENANT.get();
    }

    @Test
    void theCallbacksOfItsFutureDoNotSeeItsValues() {
        CompletableFuture<Void> go = new CompletableFuture<>();
        CompletableFuture<String> both = future(
                        Dispatchers.UNCONFINED, CarriedValuesTestCoroutines.setsInACallback(this, go))
                .thenApply(inside -> inside + ", " + TENANT.get());
        TENANT.set("thread");
        go.complete(null);
        assertEquals("in the block, thread", both.join());
    }

    @Generator
    void numbers(Yielder<Integer> out) {
        look();
        TENANT.set("generator");
        try {
            out.emit(1);
            look();
            out.emit(2);
        } finally {
            look();
        }
    }

    @Generator
    void ticks(Emitter<Integer> out) {
        look();
        TENANT.set("generator");
        try {
            out.emit(1);
            delay(1);
            look();
            out.emit(2);
        } finally {
            look();
        }
    }

    private void consume(int n) {
        look();
        TENANT.set("consumer " + n);
    }

    @Suspend
    void readTicks() {
        TENANT.set("start");
        CarriedValuesTestCoroutines.ticks(this).take(2).collect(n -> consume(n));
        look();
    }

    @Test
    void aGeneratorAndItsConsumerEachHaveTheirOwn() {
        List<String> expected = List.of("start", "start", "generator", "consumer 1", "generator", "consumer 2");
        runBlocking(CarriedValuesTestCoroutines.readTicks(this));
        assertEquals(expected, seen);

        seen.clear();
        TENANT.set("start");
        try (SequenceIterator<Integer> numbers =
                CarriedValuesTestCoroutines.numbers(this).iterator()) {
            consume(numbers.next());
            consume(numbers.next());
        }
        look();
        assertEquals(expected, seen);
    }

    interface Visit {
        @Step
        default void logIn() {
            TENANT.set("logged in");
            yieldNow();
        }

        @Step
        default String left() {
            return TENANT.get();
        }

        @Step(with = "left")
        default void right() {
            TENANT.set("beside");
        }

        @Step
        default String last(String left) {
            return left + ", " + TENANT.get();
        }
    }

    @Test
    void stepsInTurnShareAndStepsSideBySideCopy() {
        assertEquals("logged in, logged in", runBlocking(CarriedValuesTest_VisitCoroutines.run(new Visit() {})));
    }

    @Test
    void inPlainCodeItIsAThreadLocal() throws Exception {
        CoroutineLocal<List<String>> list = CoroutineLocal.withInitial(ArrayList::new);
        list.get().add("here");
        assertEquals(List.of("here"), list.get());
        assertEquals(List.of(), other.submit(list::get).get());
        list.set(null);
        assertNull(list.get());
        list.remove();
        assertEquals(List.of(), list.get());
    }

    /** Makes the JVM's first {@code CoroutineLocal} in the middle of a turn. */
    static final class Late {
        private static final class Holder {
            static final CoroutineLocal<String> USER = new CoroutineLocal<>();
        }

        private Late() {}

        static CoroutineLocal<String> user() {
            return Holder.USER;
        }

        @Suspend
        static void both() {
            together(
                    () -> {
                        user().set("a");
                        yieldNow();
                        System.out.println(user().get());
                    },
                    () -> System.out.println(user().get()));
        }

        public static void main(String[] arguments) {
            runBlocking(CarriedValuesTest_LateCoroutines.both());
            System.out.println(user().get());
        }
    }

    @Test
    void theFirstOfAProgramIsCarriedToo(@TempDir Path folder) throws Exception {
        Programs.Run run =
                Programs.tool(folder, "java", "-cp", System.getProperty("java.class.path"), Late.class.getName());
        assertEquals(List.of("null", "a", "null"), run.output().lines().toList());
    }
}
