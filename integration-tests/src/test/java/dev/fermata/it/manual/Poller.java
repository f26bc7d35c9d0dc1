package dev.fermata.it.manual;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.withContext;

import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

class Poller extends VerticleBase {
    final BlockingQueue<String> log = new LinkedBlockingQueue<>();
    private RootScope scope;

    @Override
    public Future<?> start() {
        scope = CoroutineScope.open(Dispatchers.from(task -> context.runOnContext(unused -> task.run())));
        scope.launch(PollerCoroutines.poll(this));
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        return Future.fromCompletionStage(scope.shutdown(Duration.ZERO), context);
    }

    @Suspend
    void poll() {
        try {
            await(vertx.timer(1).toCompletionStage());
            withContext(Dispatchers.DEFAULT, () -> delay(1));
            note("polled");
            awaitCancellation();
        } finally {
            nonCancellable(() -> delay(50));
            note("cleaned up");
        }
    }

    void note(String what) {
        log.add(what + (Vertx.currentContext() == context ? " on its context" : " elsewhere"));
    }
}
