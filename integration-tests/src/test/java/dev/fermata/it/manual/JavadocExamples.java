package dev.fermata.it.manual;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.awaitAll;
import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.firstSuccess;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.joinAll;
import static dev.fermata.Coroutines.mayThrow;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.retry;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.startCoroutine;
import static dev.fermata.Coroutines.supervisorScope;
import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static dev.fermata.Coroutines.suspendCoroutine;
import static dev.fermata.Coroutines.together;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.Coroutines.yieldNow;
import static dev.fermata.test.SuspendAssertions.assertFails;

import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineScope;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.Mutex;
import dev.fermata.RetryPolicy;
import dev.fermata.RootScope;
import dev.fermata.Semaphore;
import dev.fermata.ThreadContextElement;
import dev.fermata.UndoLog;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.flow.Broadcast;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.flow.LiveValue;
import dev.fermata.flow.WhenFull;
import dev.fermata.test.VirtualTime;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JProgressBar;
import javax.swing.SwingUtilities;

/** The examples in the Javadoc, so that they are compiled. {@link ListingsTest} holds the two together. */
@SuppressWarnings({"UnusedVariable", "FutureReturnValueIgnored", "CanonicalDuration"})
abstract class JavadocExamples {
    static final ThreadLocal<String> USER = new ThreadLocal<>();

    interface Console {
        Future<?> readLine(Consumer<String> callback);
    }

    Client client;
    Console console;
    URI url;
    URI mirror;
    Path path;
    HttpClient http;
    HttpRequest request;
    CompletableFuture<String> pending;
    List<String> rows;
    RootScope tasks;
    Job upload;
    Job download;
    Channel<String> lines;
    Mutex mutex;
    Semaphore connections;

    abstract void show(String text);

    void showRunBlocking() throws IOException {
        String page = runBlocking(ClientCoroutines.fetch(client, url));
    }

    void showFuture() throws IOException {
        CompletableFuture<String> page = future(ClientCoroutines.fetch(client, url));
    }

    void showStartCoroutine() throws IOException {
        startCoroutine(ClientCoroutines.fetch(client, url), Continuation.of(Dispatchers.DEFAULT, System.out::println));
    }

    @Suspend
    void showMayThrow() throws IOException {
        try {
            mayThrow(IOException.class);
            show(await(pending));
        } catch (IOException e) {
            show("offline");
        }
    }

    @Steps(
            inputs = {"id", "password"},
            result = "user")
    interface SignIn {
        @Step("user")
        String logIn(String id, String password);

        @Step
        void audit(String user);
    }

    void showSteps(Booking booking, String card) {
        String receipt = runBlocking(BookingCoroutines.run(booking, 7, card));
    }

    record Tenant(String id) implements CoroutineContext.Element {
        static final Key<Tenant> KEY = new Key<>("Tenant");

        @Override
        public Key<?> key() {
            return KEY;
        }
    }

    @Suspend
    String tenant() {
        return withContext(
                new Tenant("acme"), () -> coroutineContext().get(Tenant.KEY).id());
    }

    @Suspend
    void showIntrinsics() {
        String line = Intrinsics.suspendCoroutineUninterceptedOrReturn(caller -> {
            console.readLine(Intrinsics.intercepted(caller)::resume);
            return Intrinsics.COROUTINE_SUSPENDED;
        });
    }

    @Suspend
    void showSuspendCoroutine() throws IOException {
        String line = suspendCoroutine(waiter -> console.readLine(waiter::resume));
    }

    @Suspend
    void showSuspendCancellableCoroutine() throws IOException {
        String line = suspendCancellableCoroutine(waiter -> {
            Future<?> reading = console.readLine(waiter::resume);
            waiter.invokeOnCancellation(cause -> reading.cancel(true));
        });
    }

    @Suspend
    void showDelay() throws IOException {
        show("Wait for it");
        delay(500);
        show("Now");
    }

    @Suspend
    void showAwait() throws IOException {
        HttpResponse<String> response = await(http.sendAsync(request, BodyHandlers.ofString()));
    }

    @Suspend
    void showAwaitAll() throws IOException {
        List<String> pages = coroutineScope(scope ->
                awaitAll(List.of(scope.async(() -> client.fetch(url)), scope.async(() -> client.fetch(mirror)))));
    }

    @Suspend
    void showJoinAll() throws IOException {
        joinAll(List.of(upload, download));
    }

    @Suspend
    void showTogether() throws IOException {
        together(() -> client.fetch(url), () -> client.fetch(mirror));
    }

    @Suspend
    void showAwaitCancellation() throws IOException {
        try {
            awaitCancellation();
        } finally {
            show("Stopped");
        }
    }

    @Suspend
    void showFirstSuccess() throws IOException {
        String page = firstSuccess(() -> client.fetch(url), () -> client.fetch(mirror));
    }

    @Suspend
    void showRetry() throws IOException {
        String page = retry(RetryPolicy.attempts(3), () -> client.fetch(url));
    }

    @Suspend
    void showYieldNow() throws IOException {
        for (String row : rows) {
            show(row);
            yieldNow();
        }
    }

    @Suspend
    void showEnsureActive() throws IOException {
        for (String row : rows) {
            ensureActive();
            show(row);
        }
    }

    @Suspend
    void showCoroutineContext() throws IOException {
        Job own = coroutineContext().get(Job.KEY);
    }

    @Suspend
    void showCoroutineScope() throws IOException {
        String both = coroutineScope(scope -> {
            var first = scope.async(() -> client.fetch(url));
            return client.fetch(mirror) + first.await();
        });
    }

    @Suspend
    void showSupervisorScope() throws IOException {
        String page = supervisorScope(scope -> {
            scope.launch(() -> client.fetch(mirror)); // If this fails, the rest goes on.
            return client.fetch(url);
        });
    }

    @Suspend
    void showWithContext() throws IOException {
        String text = withContext(Dispatchers.BLOCKING, () -> Files.readString(path));
    }

    @Suspend
    void showWithTimeout() throws IOException {
        String page = withTimeout(Duration.ofSeconds(2), () -> client.fetch(url));
    }

    @Suspend
    void showNonCancellable() throws IOException {
        try {
            client.fetch(url);
        } finally {
            nonCancellable(() -> client.logOut());
        }
    }

    @Suspend
    void showWithTimeoutOrNull() throws IOException {
        String pageOrNull = withTimeoutOrNull(Duration.ofSeconds(2), () -> client.fetch(url));
    }

    @Suspend
    void showSelect() throws IOException {
        String next =
                select(Clause.onReceive(lines, line -> line), Clause.onTimeout(Duration.ofSeconds(1), () -> "idle"));
    }

    void showOpen() throws IOException {
        try (RootScope scope = CoroutineScope.open()) {
            scope.launch(ClientCoroutines.fetch(client, url)).asFuture().join();
        }
    }

    @Suspend
    void showLaunch() throws IOException {
        Job job = tasks.launch(() -> show(client.fetch(url)));
    }

    @Suspend
    void showAsync() throws IOException {
        Deferred<String, IOException> page = tasks.async(() -> client.fetch(url));
        show(page.await());
    }

    @Suspend
    void showSend() throws IOException {
        for (String row : rows) lines.send(row);
        lines.close();
    }

    @Suspend
    void showReceive() throws IOException {
        String first = lines.receive();
    }

    @Suspend
    void showEach() throws IOException {
        for (String line : lines.each()) show(line);
    }

    @Suspend
    void showCancelAndJoin() throws IOException {
        upload.cancelAndJoin();
        show("The upload has cleaned up");
    }

    @Suspend
    void showJoin() throws IOException {
        upload.join();
        show(upload.isCancelled() ? "Not sent" : "Sent");
    }

    @Suspend
    void showWithLock() throws IOException {
        String page = mutex.withLock(() -> client.fetch(url));
    }

    @Suspend
    void showWithPermit() throws IOException {
        String page = connections.withPermit(() -> client.fetch(url));
    }

    @Suspend
    void showFrom() throws IOException {
        CoroutineDispatcher swing = Dispatchers.from(SwingUtilities::invokeLater);
    }

    @Suspend
    void showLimitedParallelism() throws IOException {
        CoroutineDispatcher database = Dispatchers.BLOCKING.limitedParallelism(10);
    }

    @Suspend
    void showOf() throws IOException {
        withContext(ThreadContextElement.of(USER, "ada"), () -> client.logOut());
    }

    @Suspend
    void showShutdown() throws IOException {
        boolean allFinished = await(tasks.shutdown(Duration.ofSeconds(30)));
    }

    @Suspend
    void showAssertFails() throws IOException {
        IOException failure = assertFails(IOException.class, () -> client.fetch(url));
    }

    void showRun() throws IOException {
        String page = new VirtualTime().run(ClientCoroutines.fetch(client, url));
    }

    void showRetryPolicy() {
        RetryPolicy policy = RetryPolicy.attempts(5)
                .backOff(Duration.ofMillis(50), Duration.ofSeconds(2))
                .when(e -> e instanceof IOException);
    }

    record Reservation() {}

    abstract Reservation reserve(String cart);

    abstract void release(Reservation stock);

    abstract String ship(Reservation stock);

    @Suspend
    String showUndoLog(String cart) {
        UndoLog undo = new UndoLog();
        try {
            Reservation stock = reserve(cart);
            undo.add(1, () -> release(stock));
            return ship(stock);
        } catch (Throwable failure) {
            undo.run(failure);
            throw failure;
        }
    }

    @Suspend
    String read(int length) {
        return AsWritten.callTwin(c -> read(length, c));
    }

    Object read(int length, Continuation<? super String> completion) {
        return "x".repeat(length);
    }

    @Generator
    static void countdown(int from, Emitter<Integer> out) {
        for (int n = from; n > 0; n--) {
            out.emit(n);
            delay(1000);
        }
    }

    @Suspend
    String showLoop(Flow<String> log) {
        for (String line : log.buffer(2).each()) {
            if (line.contains("ERROR")) return line;
        }
        return "";
    }

    @Suspend
    void showHotStreams(CoroutineScope scope, JProgressBar bar) {
        Broadcast<String> news = new Broadcast<>(64, WhenFull.DROP_OLDEST);
        scope.launch(() -> news.flow().collect(System.out::println));

        LiveValue<Integer> progress = new LiveValue<>(0);
        scope.launch(() -> progress.flow().collect(bar::setValue));
        progress.update(percent -> percent + 1);
    }

    @Suspend
    void showFlows(JButton button) {
        for (long tick : Flow.ticker(Duration.ofSeconds(1)).each()) show("Tick " + tick);
        Flow<String> both = Flow.produce(
                0, out -> together(() -> out.send(client.fetch(url)), () -> out.send(client.fetch(mirror))));
        Flow<ActionEvent> clicks = Flow.fromCallback(16, out -> {
            ActionListener listener = out::trySend;
            button.addActionListener(listener);
            return () -> button.removeActionListener(listener);
        });
        Flow<String> all = Flow.merge(Flow.from(lines), Flow.of("a", "b"));
        List<String> pages = Flow.of(url, mirror)
                .mapConcurrent(8, each -> client.fetch(each))
                .toList();
    }
}
