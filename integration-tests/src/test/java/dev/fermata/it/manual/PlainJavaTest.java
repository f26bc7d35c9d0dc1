package dev.fermata.it.manual;

import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.startCoroutine;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PlainJavaTest {
    private final Login login = new RemoteLogin((id, password, onUser, onError) -> {
        onUser.accept(new Login.User(id));
        return () -> {};
    });

    @Test
    void eachBuilderStartsTheSameBlock() throws IOException {
        Block<Long, IOException> block = LoginCoroutines.loginUser(login, "ada", "secret");
        long id = runBlocking(block);
        CompletableFuture<Long> later = future(block);
        assertEquals(List.of(3L, 3L), List.of(id, later.join()));

        try (RootScope scope = CoroutineScope.open()) {
            Job job = scope.launch(block);
            job.asFuture().join();
        }

        List<Result<Long>> results = new ArrayList<>();
        startCoroutine(block, Continuation.of(CoroutineContext.EMPTY, results::add));
        assertEquals(List.of(Result.success(3L)), results);
    }

    @Test
    void cancellingTheFutureCancelsTheCall() throws InterruptedException {
        CountDownLatch called = new CountDownLatch(1);
        CountDownLatch cancelled = new CountDownLatch(1);
        CompletableFuture<Long> later = future(LoginCoroutines.loginUser(
                new RemoteLogin((id, password, onUser, onError) -> {
                    called.countDown();
                    return cancelled::countDown;
                }),
                "ada",
                "secret"));
        called.await();
        later.cancel(false);
        assertTrue(cancelled.await(30, TimeUnit.SECONDS));
    }
}
