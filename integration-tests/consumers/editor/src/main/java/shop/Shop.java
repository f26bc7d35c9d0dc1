package shop;

import static dev.fermata.Coroutines.*;

import dev.fermata.*;
import dev.fermata.annotation.*;
import dev.fermata.core.*;
import dev.fermata.flow.*;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.*;

/** One of each kind of member that a companion has. It prints the same whichever compiler has built it. */
public class Shop<T extends Comparable<T>> {
    static final List<String> LOG = new ArrayList<>();
    static final CoroutineLocal<String> USER = new CoroutineLocal<>();

    interface Checks {
        @Step
        default void zeal(String cart) {
            LOG.add("zeal " + cart);
        }

        @Step("stock")
        default String reserve(String cart) {
            delay(5);
            return "stock of " + cart;
        }

        @Undo("stock")
        default void release(String stock) {
            LOG.add("release " + stock);
        }
    }

    @Steps(inputs = {"cart", "fails"})
    static class Checkout implements Checks {
        @Step
        private long price(String cart) {
            delay(20);
            return cart.length();
        }

        @Step(with = "price")
        static void check() {
            delay(10);
            LOG.add("checked");
        }

        @Step
        String pay(long price, boolean fails) throws IOException {
            if (fails) {
                throw new IOException("declined");
            }
            return "paid " + price;
        }
    }

    static class Outlet extends Shop<String> {
        @Override
        @Suspend
        public String best(List<? extends String> items) {
            return "cheap " + super.best(items);
        }
    }

    /**
     * Finds the {@link Comparable greatest}.
     *
     * @param items what to choose from
     * @return that item
     * @throws NoSuchElementException if there is none
     */
    @Suspend
    public T best(List<? extends T> items) {
        delay(1);
        return Collections.max(items);
    }

    @Suspend
    public <N extends Number & Comparable<N>> N larger(N one, N other) {
        return one.compareTo(other) > 0 ? one : other;
    }

    @Suspend
    private static int count(int... numbers) {
        yieldNow();
        return numbers.length;
    }

    @Suspend
    static String echo(String text) {
        return AsWritten.callTwin(c -> echo(text, c));
    }

    static Object echo(String text, Continuation<? super String> completion) {
        return text;
    }

    @Generator
    static void letters(String word, Yielder<Character> out) {
        for (char letter : word.toCharArray()) {
            out.emit(letter);
        }
    }

    @Generator
    static void ticks(Emitter<Integer> out) {
        for (int i = 1; ; i++) {
            delay(100);
            out.emit(i);
        }
    }

    @Suspend
    static String all() throws IOException {
        USER.set("ada");
        LOG.add(Shop_CheckoutCoroutines.perform(new Checkout(), "tea", false));
        for (int tick : ShopCoroutines.ticks().map(n -> n * count(1, 2)).take(2).each()) {
            LOG.add("tick " + tick);
        }
        LOG.add("" + withTimeoutOrNull(Duration.ofSeconds(1), () -> awaitCancellation()));
        return coroutineScope(scope -> scope.async(() -> echo(USER.get()) + " edition one").await());
    }

    public static void main(String[] arguments) throws IOException {
        VirtualTime time = new VirtualTime();
        LOG.add(time.run(ShopCoroutines.all()) + " at " + time.now().toMillis());
        try {
            time.run(Shop_CheckoutCoroutines.run(new Checkout(), "jam", true));
        } catch (IOException e) {
            LOG.add(e.getMessage());
        }
        LOG.add(runBlocking(ShopCoroutines.best(new Outlet(), List.of("a", "b"))));
        LOG.add(runBlocking(ShopCoroutines.count(1, 2, 3)) + runBlocking(ShopCoroutines.echo("!")));
        LOG.add(ShopCoroutines.letters("ok").stream().toList().toString());
        System.out.println(LOG);
    }
}
