package dev.fermata.benchmarks.service;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Sends requests at a fixed rate. Each is timed from when it was due, not from when a connection was free, so a stall counts
 * against every request that it delays. All its state belongs to its event loop.
 */
final class Load {
    static final int PER_SECOND = 5_000;

    private static final long GAP = TimeUnit.SECONDS.toNanos(1) / PER_SECOND;
    private static final int CONNECTIONS = 2_500;

    private record Sent(long due, int millis) {}

    private final EventLoopGroup loop;
    private final Deque<Channel> idle = new ArrayDeque<>();
    private final Map<Channel, Sent> busy = new HashMap<>();
    private List<Long> overheads = new ArrayList<>();
    private int wrong;

    /** How long the back ends take; zero stops the load. */
    private int millis;

    private long due;

    Load(EventLoopGroup loop, int port) {
        this.loop = loop;
        List<Channel> connections = Stream.generate(() -> Wiring.connect(
                        loop,
                        port,
                        new HttpClientCodec(),
                        new HttpObjectAggregator(64),
                        Wiring.on(FullHttpResponse.class, this::receive)))
                .limit(CONNECTIONS)
                .toList();
        loop.execute(() -> idle.addAll(connections));
        var unused = loop.scheduleAtFixedRate(this::sendWhatIsDue, 0, 1, TimeUnit.MILLISECONDS);
    }

    /** Has the back ends take so long that about {@code requests} are in flight. */
    void keepInFlight(int requests) {
        loop.execute(() -> {
            millis = requests * 1000 / PER_SECOND;
            due = System.nanoTime();
        });
    }

    /** For each answer since the last call, the nanoseconds that it took beyond the back ends' time, in order of size. */
    List<Long> takeOverheads() {
        return loop
                .submit(() -> {
                    if (wrong > 0) {
                        throw new IllegalStateException(wrong + " answers were wrong");
                    }
                    List<Long> taken = overheads;
                    overheads = new ArrayList<>();
                    return taken;
                })
                .syncUninterruptibly()
                .getNow()
                .stream()
                .sorted()
                .toList();
    }

    private void sendWhatIsDue() {
        for (long now = System.nanoTime(); millis > 0 && due <= now && !idle.isEmpty(); due += GAP) {
            Channel connection = idle.remove();
            busy.put(connection, new Sent(due, millis));
            Wiring.send(connection, new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/" + millis));
        }
    }

    private void receive(Channel connection, FullHttpResponse response) {
        Sent sent = requireNonNull(busy.remove(connection));
        overheads.add(System.nanoTime() - sent.due() - TimeUnit.MILLISECONDS.toNanos(sent.millis()));
        wrong += response.content().toString(StandardCharsets.US_ASCII).equals(Integer.toString(3 * sent.millis()))
                ? 0
                : 1;
        idle.add(connection);
    }
}
