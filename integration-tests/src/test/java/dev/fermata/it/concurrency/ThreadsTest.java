package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineStart;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import dev.fermata.it.Programs;
import dev.fermata.it.modes.MachinesOnly;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runtime's threads take nothing from users, and users' code cannot stop the timers. */
@Timeout(60)
class ThreadsTest {
    private static final ThreadLocal<String> USER = new InheritableThreadLocal<>();

    /** Runs in a JVM of its own, in which the runtime has no threads yet. */
    static final class FirstUser {
        private FirstUser() {}

        @Suspend
        static String look() {
            do {
                delay(1);
            } while (Thread.currentThread().getName().equals("main"));
            return USER.get() + " " + (Thread.currentThread().getContextClassLoader() == Job.class.getClassLoader());
        }

        public static void main(String[] arguments) throws InterruptedException {
            USER.set("admin");
            Thread.currentThread().setContextClassLoader(new URLClassLoader(new URL[0]));
            for (CoroutineDispatcher dispatcher :
                    List.of(Dispatchers.DEFAULT, Dispatchers.BLOCKING, Dispatchers.from(Runnable::run))) {
                System.out.println(future(dispatcher, ThreadsTest_FirstUserCoroutines.look())
                        .join());
            }
            while (Thread.getAllStackTraces().keySet().stream()
                    .anyMatch(thread -> thread.getName().startsWith("fermata"))) {
                Thread.sleep(200);
            }
            System.out.println(future(ThreadsTest_FirstUserCoroutines.look()).join());
        }
    }

    @Test
    @MachinesOnly("It starts a JVM of its own")
    void theyInheritNothingEndWhenIdleAndComeBack(@TempDir Path folder) throws Exception {
        Programs.Run run =
                Programs.tool(folder, "java", "-cp", System.getProperty("java.class.path"), FirstUser.class.getName());
        assertEquals(Collections.nCopies(4, "null true"), run.output().lines().toList());
    }

    private final CompletableFuture<String> blocked = new CompletableFuture<>();
    private final CompletableFuture<Void> release = new CompletableFuture<>();

    private void block() {
        blocked.complete(Thread.currentThread().getName());
        release.join();
    }

    @Suspend
    void afterATimer(String where) {
        withTimeoutOrNull(Duration.ofMillis(200), () -> {
            switch (where) {
                case "handler" -> suspendCancellableCoroutine(c -> c.invokeOnCancellation(cause -> block()));
                case "undelivered" -> Channel.rendezvous(element -> block()).send(1);
                case "future" ->
                    await(new CompletableFuture<>() {
                        @Override
                        public boolean cancel(boolean mayInterrupt) {
                            block();
                            return super.cancel(mayInterrupt);
                        }
                    });
                case "completion" ->
                    coroutineScope(scope -> {
                        scope.launch(Dispatchers.from(task -> {}), () -> {}).invokeOnCompletion(cause -> block());
                    });
                case "action" -> Dispatchers.DEFAULT.schedule(Duration.ofMillis(1), this::block);
                case "executor" ->
                    coroutineScope(scope -> {
                        scope.launch(
                                Dispatchers.from(task -> {
                                    block();
                                    task.run();
                                }),
                                CoroutineStart.UNDISPATCHED,
                                () -> delay(50));
                    });
                default -> {
                    delay(50);
                    block();
                }
            }
            return null;
        });
    }

    @Suspend
    static String tick() {
        delay(1);
        return "ticked";
    }

    @ParameterizedTest
    @ValueSource(strings = {"handler", "undelivered", "future", "completion", "action", "executor", "body"})
    void userCodeThatBlocksAfterATimerStopsNoOther(String where) {
        CoroutineDispatcher inPlace = Dispatchers.from(Runnable::run);
        CompletableFuture<?> slow = future(inPlace, ThreadsTestCoroutines.afterATimer(this, where));
        try {
            assertNotEquals("fermata-timer", blocked.join());
            assertEquals("ticked", future(inPlace, ThreadsTestCoroutines.tick()).join());
        } finally {
            release.complete(null);
        }
        assertNull(slow.join());
    }

    @Suspend
    static Set<Thread> threadsOfHandlers() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        withTimeoutOrNull(
                Duration.ofMillis(200),
                () -> coroutineScope(scope -> {
                    for (int i = 0; i < 100; i++) {
                        scope.launch(() -> suspendCancellableCoroutine(c -> c.invokeOnCancellation(cause -> {
                            threads.add(Thread.currentThread());
                            LockSupport.parkNanos(5_000_000);
                        })));
                    }
                    return 0;
                }));
        return threads;
    }

    @Test
    void oneTimeoutStartsNoThreadForEachChild() {
        assertTrue(runBlocking(ThreadsTestCoroutines.threadsOfHandlers()).size() < 10);
    }

    @Suspend
    static List<Integer> wakeInOrder() {
        List<Integer> woken = new ArrayList<>();
        coroutineScope(scope -> {
            for (int i = 0; i < 500; i++) {
                int number = i;
                scope.launch(() -> {
                    delay(5);
                    woken.add(number);
                });
            }
        });
        return woken;
    }

    @Test
    void equalDelaysOnAUsersExecutorEndInOrder() {
        ExecutorService single = Executors.newSingleThreadExecutor();
        assertEquals(
                IntStream.range(0, 500).boxed().toList(),
                runBlocking(Dispatchers.from(single), ThreadsTestCoroutines.wakeInOrder()));
        single.shutdown();
    }
}
