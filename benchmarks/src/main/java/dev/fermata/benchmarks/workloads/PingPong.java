package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.runBlocking;

import dev.fermata.Channel;
import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinConcurrency;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.SynchronousQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A round trip through two rendezvous channels, on one thread. */
@State(Scope.Thread)
@OperationsPerInvocation(PingPong.COUNT)
public class PingPong {
    static final int COUNT = 10_000;

    @Benchmark
    public long fermata() {
        return Expected.equal(Expected.sumBelow(COUNT), runBlocking(PingPongCoroutines.play(COUNT)));
    }

    @Suspend
    static long play(int count) {
        Channel<Integer> ping = Channel.rendezvous();
        Channel<Integer> pong = Channel.rendezvous();
        return coroutineScope(scope -> {
            scope.launch(() -> {
                for (int i = 0; i < count; i++) {
                    pong.send(ping.receive());
                }
            });
            long sum = 0;
            for (int i = 0; i < count; i++) {
                ping.send(i);
                sum += pong.receive();
            }
            return sum;
        });
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal(Expected.sumBelow(COUNT), KotlinConcurrency.pingPong(COUNT));
    }

    @Benchmark
    public long threads() throws InterruptedException, ExecutionException {
        BlockingQueue<Integer> ping = new SynchronousQueue<>();
        BlockingQueue<Integer> pong = new SynchronousQueue<>();
        return Expected.equal(
                Expected.sumBelow(COUNT),
                VirtualThreads.both(
                        () -> {
                            for (int i = 0; i < COUNT; i++) {
                                pong.put(ping.take());
                            }
                            return 0L;
                        },
                        () -> {
                            long sum = 0;
                            for (int i = 0; i < COUNT; i++) {
                                ping.put(i);
                                sum += pong.take();
                            }
                            return sum;
                        }));
    }
}
