package dev.fermata.demo.checkout;

import static dev.fermata.Coroutines.runBlocking;

import dev.fermata.annotation.Suspend;
import dev.fermata.temporal.DurableRun;
import dev.fermata.temporal.DurableSteps;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;

/** Places the orders of {@link Orders} on Temporal, and kills a worker in the middle of the first payment. */
public final class DurableOrders {
    private DurableOrders() {}

    /** The argument is the path of Temporal's command line, which is otherwise taken from the {@code PATH}. */
    public static void main(String[] arguments) throws IOException {
        run(arguments.length > 0 ? arguments[0] : "temporal", System.out);
    }

    public static void run(String program, PrintStream out) throws IOException {
        AtomicBoolean hasKilled = new AtomicBoolean();
        LongConsumer killOnce = worker -> {
            if (!hasKilled.getAndSet(true)) {
                ProcessHandle.of(worker).ifPresent(ProcessHandle::destroyForcibly);
                out.println("  The worker is killed before it hears that");
            }
        };
        try (Cluster cluster = new Cluster();
                Shop shop = new Shop(line -> out.println("    " + line), killOnce)) {
            String temporal = cluster.startServer(program);
            cluster.startWorker(temporal, shop.address());
            cluster.startWorker(temporal, shop.address());
            WorkflowClient client = CheckoutWorker.connect(temporal);
            var checkouts =
                    DurableSteps.on(client, CheckoutCoroutines.wiring()).withHeartbeatTimeout(Duration.ofSeconds(4));
            for (String address : List.of("Lisbon", "the Moon")) {
                out.println("An order for " + address);
                try {
                    String receipt =
                            runBlocking(DurableOrdersCoroutines.order(checkouts, "order for " + address, address));
                    out.println("  Sent as " + receipt + "; " + shop.books());
                } catch (IOException e) {
                    out.println("  Undone (" + e.getMessage() + "); " + shop.books());
                }
            }
            client.getWorkflowServiceStubs().shutdownNow();
        }
    }

    @Suspend
    static String order(DurableSteps<Checkout, String, IOException> checkouts, String id, String address)
            throws IOException {
        DurableRun<String, IOException> run =
                checkouts.start(id, CheckoutCoroutines.inputs("teapot", "card 4242", address));
        return run.await();
    }
}
