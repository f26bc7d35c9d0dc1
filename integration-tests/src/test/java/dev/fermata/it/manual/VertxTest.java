package dev.fermata.it.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.it.modes.MachinesOnly;
import io.vertx.core.Vertx;
import org.junit.jupiter.api.Test;

@MachinesOnly("The thread is not the dispatcher's")
class VertxTest {
    @Test
    void aCoroutineStaysOnItsContextAndEndsBeforeItsVerticle() throws InterruptedException {
        Vertx vertx = Vertx.vertx();
        try {
            Poller poller = new Poller();
            String id = vertx.deployVerticle(poller).await();
            assertEquals("polled on its context", poller.log.take());
            vertx.undeploy(id).await();
            assertEquals("cleaned up on its context", poller.log.poll());
        } finally {
            vertx.close().await();
        }
    }
}
