package dev.fermata.demo.checkout;

import static dev.fermata.Coroutines.runBlocking;

import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/** Places an order that succeeds, and one that is undone. */
public final class Orders {
    private Orders() {}

    public static void main(String[] arguments) throws IOException {
        run(System.out);
    }

    public static void run(PrintStream out) throws IOException {
        try (Shop shop = new Shop(line -> out.println("    " + line), process -> {})) {
            Checkout checkout = new HttpCheckout(shop.address());
            for (String address : List.of("Lisbon", "the Moon")) {
                out.println("An order for " + address);
                try {
                    String receipt = runBlocking(CheckoutCoroutines.run(checkout, "teapot", "card 4242", address));
                    out.println("  Sent as " + receipt + "; " + shop.books());
                } catch (IOException e) {
                    out.println("  Undone (" + e.getMessage() + "); " + shop.books());
                }
            }
        }
    }
}
