package dev.fermata.benchmarks.service;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Netty's set-up, on loopback. */
final class Wiring {
    private Wiring() {}

    static EventLoopGroup oneThread() {
        return new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    }

    static int listen(EventLoopGroup loop, Supplier<List<ChannelHandler>> handlers) {
        Channel server = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childHandler(pipeline(handlers))
                .bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel();
        return ((InetSocketAddress) server.localAddress()).getPort();
    }

    static Channel connect(EventLoopGroup loop, int port, ChannelHandler... handlers) {
        return new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(pipeline(() -> List.of(handlers)))
                .connect(InetAddress.getLoopbackAddress(), port)
                .syncUninterruptibly()
                .channel();
    }

    private static ChannelHandler pipeline(Supplier<List<ChannelHandler>> handlers) {
        return new ChannelInitializer<SocketChannel>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                handlers.get().forEach(channel.pipeline()::addLast);
            }
        };
    }

    static <M> ChannelHandler on(Class<M> type, BiConsumer<Channel, M> action) {
        return new SimpleChannelInboundHandler<M>(type) {
            @Override
            protected void channelRead0(ChannelHandlerContext context, M message) {
                action.accept(context.channel(), message);
            }
        };
    }

    static void send(Channel channel, Object message) {
        var unused = channel.writeAndFlush(message, channel.voidPromise());
    }
}
