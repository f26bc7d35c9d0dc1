package dev.fermata.spring.web;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.core.CoroutineContext;
import io.netty.channel.EventLoop;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.Ordered;
import org.springframework.http.server.reactive.AbstractServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;

/** Keeps the coroutines of a request on the event loop of its connection, and changes threads only to come back to it. */
public final class EventLoops implements WebFilter, Ordered {
    private final Map<EventLoop, CoroutineDispatcher> dispatchers = new ConcurrentHashMap<>();

    /** For the auto-configuration. */
    public EventLoops() {}

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        while (request instanceof ServerHttpRequestDecorator decorator) {
            request = decorator.getDelegate();
        }
        // A test's mock request has no connection, and says so by throwing.
        if (request instanceof AbstractServerHttpRequest own
                && !own.getClass().getSimpleName().startsWith("Mock")
                && own.<Object>getNativeRequest() instanceof Connection connection) {
            CoroutineDispatcher dispatcher =
                    dispatchers.computeIfAbsent(connection.channel().eventLoop(), OnLoop::new);
            return chain.filter(exchange).contextWrite(context -> context.put(Adapters.DISPATCHER, dispatcher));
        }
        return chain.filter(exchange);
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    private static final class OnLoop extends CoroutineDispatcher {
        private final EventLoop loop;

        OnLoop(EventLoop loop) {
            this.loop = loop;
        }

        @Override
        public boolean isDispatchNeeded(CoroutineContext context) {
            return !loop.inEventLoop();
        }

        @Override
        public void dispatch(CoroutineContext context, Runnable task) {
            loop.execute(task);
        }
    }
}
