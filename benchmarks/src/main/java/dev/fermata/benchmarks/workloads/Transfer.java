package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.runBlocking;

import dev.fermata.Channel;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinConcurrency;
import dev.fermata.core.CoroutineContext;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import kotlinx.coroutines.ExecutorsKt;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Elements through a buffer of 64, from one thread to another. */
@State(Scope.Thread)
@OperationsPerInvocation(Transfer.COUNT)
public class Transfer {
    static final int COUNT = 100_000;
    private static final int CAPACITY = 64;

    private final ExecutorService producer = Executors.newSingleThreadExecutor();
    private final ExecutorService consumer = Executors.newSingleThreadExecutor();

    @TearDown
    public void stopThreads() {
        producer.shutdown();
        consumer.shutdown();
    }

    @Benchmark
    public long fermata() {
        return Expected.equal(
                Expected.sumBelow(COUNT),
                runBlocking(TransferCoroutines.transfer(
                        Dispatchers.from(producer), Dispatchers.from(consumer), CAPACITY, COUNT)));
    }

    @Suspend
    static long transfer(CoroutineContext producer, CoroutineContext consumer, int capacity, int count) {
        Channel<Integer> channel = Channel.buffered(capacity);
        return coroutineScope(scope -> {
            scope.launch(producer, () -> {
                for (int i = 0; i < count; i++) {
                    channel.send(i);
                }
            });
            return scope.async(consumer, () -> {
                        long sum = 0;
                        for (int i = 0; i < count; i++) {
                            sum += channel.receive();
                        }
                        return sum;
                    })
                    .await();
        });
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal(
                Expected.sumBelow(COUNT),
                KotlinConcurrency.transfer(ExecutorsKt.from(producer), ExecutorsKt.from(consumer), CAPACITY, COUNT));
    }

    @Benchmark
    public long threads() throws InterruptedException, ExecutionException {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(CAPACITY);
        return Expected.equal(
                Expected.sumBelow(COUNT),
                VirtualThreads.both(
                        () -> {
                            for (int i = 0; i < COUNT; i++) {
                                queue.put(i);
                            }
                            return 0L;
                        },
                        () -> {
                            long sum = 0;
                            for (int i = 0; i < COUNT; i++) {
                                sum += queue.take();
                            }
                            return sum;
                        }));
    }
}
