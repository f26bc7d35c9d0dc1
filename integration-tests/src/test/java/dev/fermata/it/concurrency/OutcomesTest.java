package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.awaitAll;
import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.joinAll;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.supervisorScope;
import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static dev.fermata.Coroutines.suspendCoroutine;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.CancellableContinuation;
import dev.fermata.CancelledElsewhereException;
import dev.fermata.Clause;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineName;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.SuspendRunnable;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.test.FermataExtension;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No value is dropped, no failure is hidden, and none is reported in error. */
@ExtendWith(FermataExtension.class)
class OutcomesTest {
    private static final Duration SOON = Duration.ofMillis(10);

    @Suspend
    static String stubborn() {
        return nonCancellable(() -> {
            delay(20);
            return "value";
        });
    }

    @Test
    @Suspend
    void aCancelledScopeDeliversItsValueUnlessAChildWasCutShort() {
        assertEquals("value", withTimeoutOrNull(SOON, () -> coroutineScope(scope -> stubborn())));
        assertEquals(
                "value",
                withTimeoutOrNull(
                        SOON,
                        () -> supervisorScope(scope -> {
                            scope.launch(() -> stubborn());
                            scope.launch(() -> awaitCancellation()).cancel();
                            scope.launch(() -> suspendCancellableCoroutine(CancellableContinuation::cancel));
                            scope.launch(CoroutineContext.EMPTY, CoroutineStart.LAZY, () -> {});
                            return "value";
                        })));
        assertNull(withTimeoutOrNull(
                SOON,
                () -> coroutineScope(scope -> {
                    scope.launch(() -> delay(20));
                    return "value";
                })));
    }

    @Test
    @Suspend
    void everyWaitDeliversWhatACancelledAsyncReturned() {
        coroutineScope(scope -> {
            Deferred<String, RuntimeException> late = scope.async(() -> stubborn());
            delay(SOON);
            late.cancel();
            assertEquals("value", late.await());
            assertEquals(List.of("value"), awaitAll(List.of(late)));
            assertEquals("value", select(Clause.onAwait(late, value -> value)));
            assertEquals("value", await(late.asFuture()));
        });
    }

    @Suspend
    static String waitFor(String how, CompletableFuture<String> source) {
        return supervisorScope(scope -> {
            Deferred<String, RuntimeException> deferred =
                    scope.async(Dispatchers.UNCONFINED, () -> nonCancellable(() -> await(source)));
            return switch (how) {
                case "future" -> await(source);
                case "deferred" -> deferred.await();
                case "awaitAll" -> awaitAll(List.of(deferred)).get(0);
                case "onAwait" -> select(Clause.onAwait(deferred, value -> value));
                default ->
                    suspendCoroutine(continuation -> {
                        CompletableFuture<?> unused = source.thenAccept(continuation::resume);
                    });
            };
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"future", "deferred", "awaitAll", "onAwait", "callback"})
    void aRejectionDropsNoValueNotEvenNull(String how) {
        for (String value : Arrays.asList("value", null)) {
            AtomicBoolean isOpen = new AtomicBoolean(true);
            CoroutineDispatcher closing = Dispatchers.from(task -> {
                if (!isOpen.get()) {
                    throw new RejectedExecutionException();
                }
                task.run();
            });
            CompletableFuture<String> source = new CompletableFuture<>();
            CompletableFuture<String> result = future(closing, OutcomesTestCoroutines.waitFor(how, source));
            isOpen.set(false);
            source.complete(value);
            assertEquals(value, result.join());
        }
    }

    @Test
    @Suspend
    void aStrayCancellationFailsAChildAndPassesThroughAScope() {
        CancellationException stray = new CancellationException();
        SuspendRunnable<RuntimeException> throwing = () -> {
            throw stray;
        };
        assertSame(
                stray,
                assertFails(CancelledElsewhereException.class, () -> coroutineScope(scope -> scope.launch(throwing)))
                        .getCause());
        try {
            withContext(new CoroutineName("inner"), throwing);
            throw new AssertionError("not thrown");
        } catch (CancellationException e) {
            assertSame(stray, e);
        }
    }

    @Test
    @Suspend
    void aCancelledContinuationEndsItsOwnChildQuietlyAndNoOther() {
        AtomicReference<CancellationException> thrown = new AtomicReference<>();
        Job child = coroutineScope(scope -> scope.launch(() -> withContext(new CoroutineName("inner"), () -> {
            try {
                suspendCancellableCoroutine(CancellableContinuation::cancel);
            } catch (CancellationException e) {
                thrown.set(e);
                throw e;
            }
        })));
        assertTrue(child.isCancelled());
        assertFails(
                CancelledElsewhereException.class,
                () -> coroutineScope(scope -> scope.launch(() -> {
                    throw thrown.get();
                })));
    }

    static void sleepInALibrary() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException e) {
            throw new IllegalStateException(new IOException(e));
        }
    }

    @Test
    @Suspend
    void ourInterruptIsACancellationAtAnyDepth() {
        for (CoroutineDispatcher blocking : List.of(Dispatchers.BLOCKING, Dispatchers.BLOCKING.limitedParallelism(1))) {
            assertNull(withContext(
                    Dispatchers.DEFAULT,
                    () -> withTimeoutOrNull(
                            Duration.ofMillis(200),
                            () -> withContext(blocking, () -> {
                                sleepInALibrary();
                                return "woke";
                            }))));
        }
    }

    @Suspend
    @SuppressWarnings("DoNotCallSuggester")
    static void raise(Exception exception) throws Exception {
        throw exception;
    }

    @Test
    @Suspend
    @SuppressWarnings("serial")
    void awaitRemovesOnlyTheFuturesOwnWrapper() {
        IOException cause = new IOException();
        for (Exception own : List.of(new ExecutionException(cause), new CompletionException(cause) {})) {
            assertSame(own, assertFails(Exception.class, () -> await(CompletableFuture.failedFuture(own))));
            assertSame(
                    own,
                    assertFails(
                            Exception.class,
                            () -> await(CompletableFuture.failedFuture(own).thenApply(value -> value))));
        }
        Exception exact = new CompletionException(cause);
        assertSame(exact, assertFails(Exception.class, () -> await(future(OutcomesTestCoroutines.raise(exact)))));
    }

    @Test
    @Suspend
    void aScopesFailureNeverContainsItself() {
        Exception thrown = assertFails(
                IOException.class,
                () -> coroutineScope(scope -> {
                    scope.launch(() -> {
                        try {
                            awaitCancellation();
                        } catch (CancellationException e) {
                            throw new IllegalStateException("stopped", e);
                        }
                    });
                    try {
                        scope.async(() -> {
                                    raise(new IOException("first"));
                                    return 0;
                                })
                                .await();
                    } catch (Exception e) {
                        throw new IllegalArgumentException("wrapped", e);
                    }
                }));
        StringWriter text = new StringWriter();
        thrown.printStackTrace(new PrintWriter(text));
        assertEquals(2, thrown.getSuppressed().length);
        assertTrue(text.toString().contains("stopped") && text.toString().contains("wrapped"), text::toString);
        assertFalse(text.toString().contains("CIRCULAR"), text::toString);
    }

    @Test
    void aLaunchReportsItsFailureThoughItHasAFuture() {
        List<Throwable> reported = new ArrayList<>();
        FailureHandler handler = (context, failure) -> reported.add(failure);
        IOException failure = new IOException();
        try (RootScope scope = CoroutineScope.open(Dispatchers.UNCONFINED.plus(handler))) {
            Job job = scope.launch(CoroutineContext.EMPTY, CoroutineStart.LAZY, OutcomesTestCoroutines.raise(failure));
            assertTrue(job.asFuture().isCompletedExceptionally());
        }
        assertEquals(List.of(failure), reported);
    }

    /** The extension fails a test in which anything is reported. */
    @Test
    @Suspend
    void noAwaitedFailureIsReportedHoweverManyWait() {
        supervisorScope(scope -> {
            List<Deferred<Integer, Exception>> all = new ArrayList<>();
            for (int i = 0; i < 2000; i++) {
                all.add(scope.async(() -> {
                    raise(new IOException());
                    return 0;
                }));
            }
            joinAll(all);
            for (Deferred<Integer, Exception> each : all) {
                assertFails(IOException.class, () -> each.await());
            }
        });
    }
}
