package dev.fermata.spring;

import dev.fermata.CoroutineScope;
import dev.fermata.FailureHandler;
import dev.fermata.RootScope;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.SmartLifecycle;

/** Owns the scope of an application context. It stops after the web server, and before any bean is destroyed. */
final class ApplicationScope implements SmartLifecycle {
    private static final Log LOG = LogFactory.getLog(ApplicationScope.class);

    /** Spring Boot stops its web server at {@code DEFAULT_PHASE - 2048}, and higher phases first. */
    private static final int PHASE = DEFAULT_PHASE - 4096;

    final RootScope scope;
    private final Duration grace;
    private volatile boolean isRunning;

    ApplicationScope(Duration grace) {
        FailureHandler logging =
                (context, failure) -> LOG.error("A coroutine of the application's scope failed", failure);
        this.scope = CoroutineScope.open(logging);
        this.grace = grace;
    }

    @Override
    public void start() {
        isRunning = true;
    }

    @Override
    public void stop(Runnable stopped) {
        isRunning = false;
        CompletableFuture<?> unused = scope.shutdown(grace).thenRun(stopped);
    }

    @Override
    public void stop() {
        isRunning = false;
        scope.shutdown(grace).join();
    }

    @Override
    public boolean isRunning() {
        return isRunning;
    }

    /** A scope cannot be opened again. */
    @Override
    public boolean isPauseable() {
        return false;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
