package shop;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import lombok.AccessLevel;
import lombok.AllArgsConstructor;
import lombok.Builder;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import lombok.Setter;
import lombok.SneakyThrows;
import lombok.experimental.Delegate;
import lombok.experimental.FieldDefaults;
import lombok.experimental.UtilityClass;
import lombok.extern.java.Log;
import lombok.val;

@Log
@RequiredArgsConstructor
@FieldDefaults(level = AccessLevel.PRIVATE)
class Checkout {
    @Getter
    final int price;

    @Setter(AccessLevel.PRIVATE)
    int sold, refunded;

    @Builder
    static class Till {
        @Builder.Default
        private final int number = 1;

        @Suspend
        int slowNumber() {
            delay(1);
            return number;
        }
    }

    @Builder
    record Receipt(String code) {}

    @Getter
    @AllArgsConstructor
    enum Level {
        HIGH(9);

        private final int value;
    }

    @AllArgsConstructor
    static class Counter {
        @Delegate
        private final IntSupplier source;
    }

    @UtilityClass
    static class Payments {
        String prefix = "paid: ";

        @Suspend
        String pay(Receipt receipt) {
            delay(1);
            return prefix + receipt.code();
        }
    }

    @Suspend
    @SneakyThrows
    void fail() {
        delay(1);
        throw new IOException("sneaky");
    }

    @Suspend
    void run() {
        System.out.println(log.getName());
        Order.OrderBuilder builder = Order.builder().item("tea").tag("green");
        delay(1);
        Order order = builder.count(3).build();
        System.out.println(order);
        setSold(order.withCount(4).getCount());
        delay(1);
        System.out.println(order.getItem() + " x" + (sold + refunded) + " at " + getPrice());

        val letter = 98;
        int till = Till.builder().number(2).build().slowNumber();
        System.out.println("till " + till + ", code " + (till == 0 ? 'a' : letter));
        System.out.println(Payments.pay(Receipt.builder().code("A1").build()));
        try {
            fail();
        } catch (Exception e) {
            System.out.println(e.getMessage());
        }

        val seen = new ArrayList<String>();
        for (val name : List.of("x")) {
            delay(1);
            seen.add(name);
        }
        System.out.println(seen + " " + new Counter(() -> 8).getAsInt() + " HIGH=" + Level.HIGH.getValue());
    }

    public static void main(String[] arguments) {
        runBlocking(CheckoutCoroutines.run(new Checkout(7)));
    }
}
