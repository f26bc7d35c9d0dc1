package dev.fermata.demo.checkout;

import static dev.fermata.Coroutines.withTimeout;

import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Suspend;
import dev.fermata.annotation.Undo;
import java.io.IOException;
import java.time.Duration;

/** What it takes to sell something. {@code CheckoutCoroutines.perform} has the same as a method. */
@Steps(
        inputs = {"item", "card", "address"},
        result = "receipt",
        durable = true)
interface Checkout {
    @Step("stock")
    String reserve(String item) throws IOException;

    @Undo("stock")
    void release(String stock) throws IOException;

    @Step
    long price(String item) throws IOException;

    @Step(with = "price")
    void checkFraud(String card) throws IOException;

    @Step("payment")
    default String pay(String card, long price) throws IOException {
        return withTimeout(Duration.ofSeconds(30), () -> charge(card, price));
    }

    @Undo("payment")
    void refund(String payment) throws IOException;

    @Suspend
    String charge(String card, long price) throws IOException;

    @Step("receipt")
    String ship(String stock, String address) throws IOException;
}
