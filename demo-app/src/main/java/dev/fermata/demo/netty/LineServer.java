package dev.fermata.demo.netty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.handler.codec.string.StringDecoder;
import io.netty.handler.codec.string.StringEncoder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Serves lines of text on the loopback address, with one coroutine for each connection. */
final class LineServer implements AutoCloseable {
    static final int THREADS = 2;
    private static final int LONGEST_LINE = 1024;

    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(THREADS, NioIoHandler.newFactory());
    private final RootScope scope = CoroutineScope.open();
    private final Channel listener;

    /** Listens on a free port. */
    LineServer(Handler handler) {
        listener = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel socket) {
                        accept(socket, handler);
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel();
    }

    private void accept(SocketChannel socket, Handler handler) {
        Connection client = new Connection(socket);
        socket.pipeline()
                .addLast(
                        new LineBasedFrameDecoder(LONGEST_LINE),
                        new StringDecoder(UTF_8),
                        new StringEncoder(UTF_8),
                        client);
        Job job = scope.launch(Dispatchers.from(socket.eventLoop()), LineServerCoroutines.converse(handler, client));
        socket.closeFuture().addListener(closed -> job.cancel());
        job.invokeOnCompletion(cause -> client.drop());
    }

    @Suspend
    static void converse(Handler handler, Connection client) {
        try {
            handler.serve(client);
        } catch (IOException clientHasLeft) {
            // A write can find that out before a read does.
        }
    }

    int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    /** The handlers' clean-up runs on the event loops, so those stop last. */
    @Override
    public void close() {
        listener.close().syncUninterruptibly();
        scope.close();
        loops.shutdownGracefully(0, 10, TimeUnit.SECONDS).syncUninterruptibly();
    }
}
