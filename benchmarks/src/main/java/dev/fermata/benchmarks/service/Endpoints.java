package dev.fermata.benchmarks.service;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static dev.fermata.Coroutines.withTimeout;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Dispatchers;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinService;
import dev.fermata.benchmarks.workloads.VirtualThreads;
import dev.fermata.core.CoroutineContext;
import io.netty.channel.EventLoopGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** The contenders. All but the two with futures cancel their calls when the time is up. */
final class Endpoints {
    private Endpoints() {}

    static Endpoint of(String name, EventLoopGroup loop, BackEnd a, BackEnd b, BackEnd c) {
        return switch (name) {
            case "Fermata" -> launching(loop, (millis, answer) -> EndpointsCoroutines.serve(a, b, c, millis, answer));
            case "Fermata over futures" ->
                launching(loop, (millis, answer) -> EndpointsCoroutines.serveOverFutures(a, b, c, millis, answer));
            case "Kotlin" -> KotlinService.endpoint(loop, Endpoint.LIMIT.toMillis(), a, b, c)::accept;
            case "Reactor" -> {
                Scheduler timer = Schedulers.fromExecutorService(loop);
                yield (millis, answer) -> Mono.zip(mono(a, millis), mono(b, millis), mono(c, millis))
                        .map(all -> all.getT1() + all.getT2() + all.getT3())
                        .timeout(Endpoint.LIMIT, timer)
                        .subscribe(answer::accept, failure -> answer.accept(Endpoint.FAILED));
            }
            case "Futures" ->
                (millis, answer) -> {
                    var unused = futureOf(a, millis)
                            .thenCombine(futureOf(b, millis), Integer::sum)
                            .thenCombine(futureOf(c, millis), Integer::sum)
                            .orTimeout(Endpoint.LIMIT.toMillis(), TimeUnit.MILLISECONDS)
                            .whenComplete((sum, failure) -> answer.accept(failure == null ? sum : Endpoint.FAILED));
                };
            case "Virtual threads" -> {
                ExecutorService threads = VirtualThreads.executor();
                yield (millis, answer) ->
                        threads.execute(() -> answer.accept(blocking(threads, loop, List.of(a, b, c), millis)));
            }
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static Endpoint launching(EventLoopGroup loop, BiFunction<Integer, IntConsumer, Block<?, ?>> call) {
        CoroutineScope server = CoroutineScope.open(Dispatchers.from(loop));
        return (millis, answer) ->
                server.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, call.apply(millis, answer));
    }

    @Suspend
    static void serve(BackEnd a, BackEnd b, BackEnd c, int millis, IntConsumer answer) {
        try {
            answer.accept(withTimeout(
                    Endpoint.LIMIT,
                    () -> coroutineScope(scope -> {
                        var first =
                                scope.async(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> ask(a, millis));
                        var second =
                                scope.async(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> ask(b, millis));
                        return ask(c, millis) + first.await() + second.await();
                    })));
        } catch (TimedOutException e) {
            answer.accept(Endpoint.FAILED);
        }
    }

    @Suspend
    static void serveOverFutures(BackEnd a, BackEnd b, BackEnd c, int millis, IntConsumer answer) {
        try {
            answer.accept(withTimeout(Endpoint.LIMIT, () -> {
                var first = futureOf(a, millis);
                var second = futureOf(b, millis);
                return await(futureOf(c, millis)) + await(first) + await(second);
            }));
        } catch (TimedOutException e) {
            answer.accept(Endpoint.FAILED);
        }
    }

    @Suspend
    static Integer ask(BackEnd backEnd, int millis) {
        return suspendCancellableCoroutine(waiter -> {
            int id = backEnd.call(millis, waiter::resume);
            waiter.invokeOnCancellation(cause -> backEnd.cancel(id));
        });
    }

    private static Mono<Integer> mono(BackEnd backEnd, int millis) {
        return Mono.create(sink -> {
            int id = backEnd.call(millis, sink::success);
            sink.onCancel(() -> backEnd.cancel(id));
        });
    }

    private static CompletableFuture<Integer> futureOf(BackEnd backEnd, int millis) {
        CompletableFuture<Integer> future = new CompletableFuture<>();
        backEnd.call(millis, future::complete);
        return future;
    }

    private static int blocking(ExecutorService threads, Executor loop, List<BackEnd> backEnds, int millis) {
        List<Callable<Integer>> calls = new ArrayList<>();
        for (BackEnd backEnd : backEnds) {
            calls.add(() -> {
                CompletableFuture<Integer> answer = new CompletableFuture<>();
                loop.execute(() -> backEnd.call(millis, answer::complete));
                return answer.get();
            });
        }
        try {
            int sum = 0;
            for (Future<Integer> call : threads.invokeAll(calls, Endpoint.LIMIT.toMillis(), TimeUnit.MILLISECONDS)) {
                sum += call.get();
            }
            return sum;
        } catch (InterruptedException | ExecutionException | CancellationException e) {
            return Endpoint.FAILED;
        }
    }
}
