package dev.fermata.demo.checkout;

import dev.fermata.temporal.DurableSteps;
import dev.fermata.temporal.DurableWorker;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.net.URI;

/** Runs the steps of any order, until its input is closed. The arguments are the addresses of Temporal and of the shop. */
public final class CheckoutWorker {
    private CheckoutWorker() {}

    public static void main(String[] arguments) throws IOException {
        WorkflowClient client = connect(arguments[0]);
        URI shop = URI.create(arguments[1]);
        DurableSteps<Checkout, String, IOException> checkouts = DurableSteps.on(client, CheckoutCoroutines.wiring());
        DurableWorker worker = checkouts.serve(new HttpCheckout(shop));
        System.in.readAllBytes();
        worker.close();
    }

    static WorkflowClient connect(String address) {
        WorkflowServiceStubsOptions options =
                WorkflowServiceStubsOptions.newBuilder().setTarget(address).build();
        return WorkflowClient.newInstance(WorkflowServiceStubs.newServiceStubs(options));
    }
}
