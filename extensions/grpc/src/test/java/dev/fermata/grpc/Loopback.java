package dev.fermata.grpc;

import io.grpc.BindableService;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.testing.protobuf.SimpleRequest;
import io.grpc.testing.protobuf.SimpleResponse;
import io.grpc.testing.protobuf.SimpleServiceGrpc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A real server with one service, and a client of it. */
final class Loopback implements AutoCloseable {
    final SimpleServiceGrpc.SimpleServiceStub stub;
    final ManagedChannel channel;
    private final Server server;

    Loopback(BindableService service) throws IOException {
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(service)
                .build()
                .start();
        channel = NettyChannelBuilder.forAddress(server.getListenSockets().get(0))
                .usePlaintext()
                .build();
        stub = SimpleServiceGrpc.newStub(channel);
    }

    static SimpleRequest request(Object text) {
        return SimpleRequest.newBuilder().setRequestMessage(text.toString()).build();
    }

    static SimpleResponse response(Object text) {
        return SimpleResponse.newBuilder().setResponseMessage(text.toString()).build();
    }

    @Override
    public void close() {
        channel.shutdownNow();
        server.shutdownNow();
    }
}
