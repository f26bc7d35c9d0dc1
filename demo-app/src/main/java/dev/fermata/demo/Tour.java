package dev.fermata.demo;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.mayThrow;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.startCoroutine;
import static dev.fermata.Coroutines.suspendCoroutine;
import static dev.fermata.Coroutines.yieldNow;

import dev.fermata.Block;
import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Five small programs. Read each beside its machine in {@code TourCoroutines}. */
final class Tour {
    private Tour() {}

    static void run(PrintStream out) {
        out.println("1. A hand-written completion: " + outcomeOf(TourCoroutines.greet(), CoroutineContext.EMPTY));
        out.println("2. Two steps, declared: " + runBlocking(Tour_SignInCoroutines.run(new Accounts(), "ada", "secret"))
                + "; as a body: " + runBlocking(TourCoroutines.signIn(new Accounts(), "ada", "secret")));
        out.println("3. A callback API: " + runBlocking(TourCoroutines.lookUp("fermata")) + "; "
                + runBlocking(TourCoroutines.lookUp("")));
        out.println("4. An interceptor of one's own: " + outcomeOf(TourCoroutines.greet(), new OnNewThread()));
        out.println(
                "5. A flat stack: " + runBlocking(TourCoroutines.countDown(100_000)) + " suspended frames finished");
    }

    private static String outcomeOf(Block<String, RuntimeException> block, CoroutineContext context) {
        CompletableFuture<String> outcome = new CompletableFuture<>();
        startCoroutine(
                block,
                Continuation.of(
                        context,
                        result -> outcome.complete(
                                result + " on " + Thread.currentThread().getName())));
        return outcome.join();
    }

    @Suspend
    static String greet() {
        return atOnce() + " " + afterAWhile();
    }

    @Suspend
    static String atOnce() {
        return "Hello";
    }

    @Suspend
    static String afterAWhile() {
        delay(50);
        return "world";
    }

    @Steps(inputs = {"id", "password"})
    interface SignIn {
        @Step("user")
        String logIn(String id, String password);

        @Step
        String save(String user);
    }

    /** One step suspends, and the other answers at once. */
    static final class Accounts implements SignIn {
        @Override
        @Suspend
        public String logIn(String id, String password) {
            delay(20);
            return "user " + id;
        }

        @Override
        public String save(String user) {
            return user + " saved";
        }
    }

    @Suspend
    static String signIn(SignIn steps, String id, String password) {
        String user = steps.logIn(id, password);
        return steps.save(user);
    }

    @Suspend
    static String lookUp(String word) {
        try {
            mayThrow(IOException.class);
            return suspendCoroutine(answer -> define(word, answer::resume, answer::resumeWithException));
        } catch (IOException e) {
            return "caught " + e;
        }
    }

    private static void define(String word, Consumer<String> onAnswer, Consumer<Exception> onError) {
        new Thread(() -> {
                    if (word.isEmpty()) {
                        onError.accept(new IOException("no such word"));
                    } else {
                        onAnswer.accept(word + " means a pause");
                    }
                })
                .start();
    }

    private static final class OnNewThread implements ContinuationInterceptor {
        @Override
        public <T extends @Nullable Object> Continuation<T> interceptContinuation(Continuation<T> frame) {
            return Continuation.<T>of(
                    frame.context(), result -> new Thread(() -> frame.resumeWith(result), "tour-thread").start());
        }
    }

    @Suspend
    static int countDown(int depth) {
        yieldNow();
        return depth == 0 ? 0 : 1 + countDown(depth - 1);
    }
}
