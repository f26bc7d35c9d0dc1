package dev.fermata.it;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.mayThrow;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.startCoroutine;
import static dev.fermata.Coroutines.suspendCoroutine;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Coroutines;
import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.it.modes.MachinesOnly;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ProtocolTest {
    @Suspend
    static String atOnce() {
        return "now";
    }

    @Suspend
    static String delayed(CompletableFuture<?> started) {
        await(started);
        delay(20);
        return "later";
    }

    @Suspend
    static String joined(CompletableFuture<?> started) {
        return atOnce() + " and " + delayed(started);
    }

    @Test
    void aHandWrittenCompletionGetsTheResultOnTheResumingThread() {
        CompletableFuture<String> outcome = new CompletableFuture<>();
        CompletableFuture<Void> started = new CompletableFuture<>();
        startCoroutine(ProtocolTestCoroutines.joined(started), new Continuation<String>() {
            @Override
            public CoroutineContext context() {
                return CoroutineContext.EMPTY;
            }

            @Override
            public void resumeWith(Result<? extends String> result) {
                outcome.complete(result.getOrThrow() + " on "
                        + Thread.currentThread().getName().replaceFirst("-\\d+$", ""));
            }
        });
        assertFalse(outcome.isDone());
        started.complete(null);
        assertEquals("now and later on fermata-default", outcome.join());
    }

    @Steps(inputs = {"id", "password"})
    interface Login {
        @Step("user")
        String remote(String id, String password) throws IOException;

        @Step
        List<String> store(String user, String id);

        @Suspend
        default List<String> byHand(String id, String password) throws IOException {
            return store(remote(id, password), id);
        }
    }

    static class PlainLogin implements Login {
        @Override
        public String remote(String id, String password) {
            return id + ":" + password;
        }

        @Override
        public List<String> store(String user, String id) {
            return List.of(user, id);
        }
    }

    static class SuspendingLogin implements Login {
        @Override
        @Suspend
        public String remote(String id, String password) {
            delay(1);
            return id + ":" + password;
        }

        @Override
        @Suspend
        public List<String> store(String user, String id) {
            yieldNow();
            return List.of(user, id);
        }
    }

    @Test
    void stepsAndABodyGiveTheSameResult() throws IOException {
        for (Login login : List.of(new PlainLogin(), new SuspendingLogin())) {
            assertEquals(
                    List.of("ada:secret", "ada"),
                    runBlocking(ProtocolTest_LoginCoroutines.run(login, "ada", "secret")));
            assertEquals(
                    List.of("ada:secret", "ada"),
                    runBlocking(ProtocolTest_LoginCoroutines.byHand(login, "ada", "secret")));
        }
    }

    @Suspend
    static Object viaCallback(Consumer<Continuation<String>> api) {
        try {
            mayThrow(IOException.class);
            return suspendCoroutine(api);
        } catch (IOException e) {
            return e;
        }
    }

    @Test
    void aCallbackDeliversItsValueOrItsOwnException() {
        IOException failure = new IOException();
        for (Executor when : List.<Executor>of(Runnable::run, task -> new Thread(task).start())) {
            assertEquals(
                    "value",
                    runBlocking(ProtocolTestCoroutines.viaCallback(c -> when.execute(() -> c.resume("value")))));
            assertSame(
                    failure,
                    runBlocking(ProtocolTestCoroutines.viaCallback(
                            c -> when.execute(() -> c.resumeWithException(failure)))));
        }
    }

    @Test
    void aSecondResumeThrowsBeforeAndAfterTheSuspension() {
        assertEquals("first", runBlocking(ProtocolTestCoroutines.viaCallback(c -> {
            c.resume("first");
            assertThrows(IllegalStateException.class, () -> c.resume("second"));
        })));
        List<Continuation<String>> parked = new ArrayList<>();
        List<Result<Object>> results = new ArrayList<>();
        startCoroutine(
                ProtocolTestCoroutines.viaCallback(parked::add), Continuation.of(CoroutineContext.EMPTY, results::add));
        parked.get(0).resume("first");
        assertThrows(IllegalStateException.class, () -> parked.get(0).resume("second"));
        assertEquals(List.of(Result.success("first")), results);
    }

    @Suspend
    static List<String> threads() {
        List<String> names = new ArrayList<>(List.of(Thread.currentThread().getName()));
        delay(1);
        names.add(Thread.currentThread().getName());
        await(CompletableFuture.runAsync(() -> {}, CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS)));
        names.add(Thread.currentThread().getName());
        return names;
    }

    @Test
    @MachinesOnly("Thread identity")
    void anInterceptorChoosesEveryThreadAndGetsItsWrappersBack() {
        List<Continuation<?>> wrappers = new CopyOnWriteArrayList<>();
        AtomicInteger made = new AtomicInteger();
        ContinuationInterceptor interceptor = new ContinuationInterceptor() {
            @Override
            public <T> Continuation<T> interceptContinuation(Continuation<T> frame) {
                Continuation<T> wrapper = Continuation.of(
                        frame.context(), result -> new Thread(() -> frame.resumeWith(result), "chosen").start());
                made.incrementAndGet();
                wrappers.add(wrapper);
                return wrapper;
            }

            @Override
            public void releaseInterceptedContinuation(Continuation<?> wrapper) {
                wrappers.remove(wrapper);
            }
        };
        assertEquals(
                List.of("chosen", "chosen", "chosen"),
                future(interceptor, ProtocolTestCoroutines.threads()).join());
        assertTrue(made.get() >= 2, "one for the first frame, and at least one for the suspensions of the method's");
        assertEquals(List.of(), wrappers);
    }

    @Suspend
    static long resumeAtOnce(int times) {
        long sum = 0;
        for (int i = 0; i < times; i++) {
            sum += Coroutines.<Integer>suspendCoroutine(c -> c.resume(1));
        }
        return sum;
    }

    @Suspend
    static int descend(int depth) {
        yieldNow();
        return depth == 0 ? 0 : 1 + descend(depth - 1);
    }

    @Test
    @MachinesOnly("Recursion uses the stack")
    void theStackStaysFlat() throws Exception {
        assertEquals(
                1_000_000L, Programs.onSmallStack(() -> runBlocking(ProtocolTestCoroutines.resumeAtOnce(1_000_000))));
        assertEquals(100_000, Programs.onSmallStack(() -> runBlocking(ProtocolTestCoroutines.descend(100_000))));
    }

    @Suspend
    static Result<String> failedResult(Throwable failure) {
        yieldNow();
        return Result.failure(failure);
    }

    @Test
    void aResultIsAValueLikeAnyOther() {
        Throwable failure = new IOException();
        assertEquals(Result.failure(failure), runBlocking(ProtocolTestCoroutines.failedResult(failure)));
    }

    @Test
    void aPrimitiveReachedByReflectionNamesTheCure() {
        Throwable thrown = assertThrows(
                        InvocationTargetException.class,
                        () -> ProtocolTest.class
                                .getDeclaredMethod("descend", int.class)
                                .invoke(null, 1))
                .getCause();
        assertInstanceOf(LinkageError.class, thrown);
        assertTrue(
                thrown.getMessage()
                        .matches(
                                "Coroutines.yieldNow was reached without its state machine.*ProtocolTest.descend ran as written.*reflection.*"));
    }
}
