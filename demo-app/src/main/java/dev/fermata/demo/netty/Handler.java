package dev.fermata.demo.netty;

import dev.fermata.annotation.Suspend;
import java.io.IOException;

/** One side of a conversation. It runs on the connection's event loop, and is cancelled if the client leaves. */
interface Handler {
    @Suspend
    void serve(Connection client) throws IOException;
}
