package dev.fermata.benchmarks.service;

import dev.fermata.benchmarks.peers.KotlinBackEnd;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.FixedLengthFrameDecoder;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/**
 * A client with callbacks, which every contender wraps, so that they differ only in how they wait. A call is an id and a
 * number of milliseconds, after which the back end sends both back. Use it only on its event loop.
 */
final class BackEnd implements KotlinBackEnd {
    private static final int MESSAGE = 2 * Integer.BYTES;
    private static final int SCATTER = 0x9E3779B1;

    private final IntObjectMap<IntConsumer> waiting = new IntObjectHashMap<>();
    private final Channel channel;
    private int calls;

    BackEnd(EventLoopGroup loop, int port) {
        channel = Wiring.connect(
                loop,
                port,
                batching(),
                new FixedLengthFrameDecoder(MESSAGE),
                Wiring.on(ByteBuf.class, (from, answer) -> {
                    IntConsumer callback = waiting.remove(answer.readInt());
                    if (callback != null) {
                        callback.accept(answer.readInt());
                    }
                }));
    }

    /** Starts the server side, and gives its port. */
    static int serve(EventLoopGroup loop) {
        return Wiring.listen(
                loop,
                () -> List.of(
                        batching(), new FixedLengthFrameDecoder(MESSAGE), Wiring.on(ByteBuf.class, (from, call) -> {
                            int id = call.readInt();
                            int millis = call.readInt();
                            var unused = loop.schedule(() -> send(from, id, millis), millis, TimeUnit.MILLISECONDS);
                        })));
    }

    private static ChannelHandler batching() {
        return new FlushConsolidationHandler(256, true);
    }

    private static void send(Channel to, int id, int millis) {
        Wiring.send(to, to.alloc().buffer(MESSAGE).writeInt(id).writeInt(millis));
    }

    /** Gives the id by which to cancel. */
    @Override
    public int call(int millis, IntConsumer callback) {
        // Consecutive keys would form one run in the map, which each removal would walk to its end.
        int id = ++calls * SCATTER;
        waiting.put(id, callback);
        send(channel, id, millis);
        return id;
    }

    /** Unlike {@link #call}, any thread may call this. */
    @Override
    public void cancel(int id) {
        channel.eventLoop().execute(() -> waiting.remove(id));
    }
}
