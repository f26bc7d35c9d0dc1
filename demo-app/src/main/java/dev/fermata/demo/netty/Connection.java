package dev.fermata.demo.netty;

import static dev.fermata.Coroutines.suspendCancellableCoroutine;

import dev.fermata.Channel;
import dev.fermata.annotation.Suspend;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.SocketChannel;
import java.io.IOException;

/** Turns the callbacks of one Netty channel into two suspending methods. */
final class Connection extends SimpleChannelInboundHandler<String> {
    /**
     * A client that gets further ahead than this is dropped. Pausing the reads instead would also hide a disconnect,
     * which Netty learns of by reading.
     */
    static final int MOST_UNREAD_LINES = 64;

    private final SocketChannel socket;
    private final Channel<String> lines = Channel.buffered(MOST_UNREAD_LINES);

    Connection(SocketChannel socket) {
        this.socket = socket;
    }

    @Suspend
    String readLine() {
        return lines.receive();
    }

    /** Returns once the line is in the socket, so a client that does not read holds up only its own handler. */
    @Suspend
    void writeLine(String line) throws IOException {
        suspendCancellableCoroutine(written -> socket.writeAndFlush(line + "\n").addListener((ChannelFutureListener)
                write -> {
                    if (write.isSuccess()) {
                        written.resume(null);
                    } else {
                        written.resumeWithException(write.cause());
                    }
                }));
    }

    boolean isOnEventLoop() {
        return socket.eventLoop().inEventLoop();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, String line) {
        if (!lines.trySend(line)) {
            drop();
        }
    }

    /** The client has reset the connection, or sent a line that is too long. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        drop();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The server listens to closeFuture.
    void drop() {
        socket.close();
    }
}
