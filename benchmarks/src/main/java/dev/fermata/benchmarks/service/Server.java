package dev.fermata.benchmarks.service;

import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/**
 * The process that is measured. Its arguments are a contender and the ports of three back ends. It prints its own port, and
 * then answers the commands {@code cpu}, {@code bytes} and {@code heap} with a number.
 */
public final class Server {
    private Server() {}

    public static void main(String[] arguments) throws IOException {
        EventLoopGroup loop = Wiring.oneThread();
        IntFunction<BackEnd> backEnd = i -> new BackEnd(loop, Integer.parseInt(arguments[i]));
        Endpoint endpoint = Endpoints.of(arguments[0], loop, backEnd.apply(1), backEnd.apply(2), backEnd.apply(3));
        System.out.println(Wiring.listen(
                loop,
                () -> List.of(
                        new HttpServerCodec(),
                        Wiring.on(
                                HttpRequest.class,
                                (client, request) -> endpoint.serve(
                                        Integer.parseInt(
                                                request.uri(), 1, request.uri().length(), 10),
                                        sum -> Wiring.send(client, response(sum)))))));
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        commands.lines().map(Server::reading).forEach(System.out::println);
        System.exit(0);
    }

    private static FullHttpResponse response(int sum) {
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.OK,
                Unpooled.wrappedBuffer(Integer.toString(sum).getBytes(StandardCharsets.US_ASCII)));
        HttpUtil.setContentLength(response, response.content().readableBytes());
        return response;
    }

    private static long reading(String command) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        return switch (command) {
            // The application's threads and their system calls; not the JIT's, which would tell of the warm-up.
            case "cpu" ->
                LongStream.of(threads.getThreadCpuTime(threads.getAllThreadIds()))
                                .sum()
                        + ManagementFactory.getGarbageCollectorMXBeans().stream()
                                .mapToLong(collector -> TimeUnit.MILLISECONDS.toNanos(collector.getCollectionTime()))
                                .sum();
            case "bytes" ->
                LongStream.of(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                        .sum();
            case "heap" -> {
                System.gc();
                yield ManagementFactory.getMemoryPoolMXBeans().stream()
                        .map(MemoryPoolMXBean::getCollectionUsage)
                        .filter(Objects::nonNull)
                        .mapToLong(MemoryUsage::getUsed)
                        .sum();
            }
            default -> throw new IllegalArgumentException(command);
        };
    }
}
