package shop;

import static dev.fermata.Coroutines.*;

import dev.fermata.Deferred;
import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.io.StringReader;
import library.Delivery;
import library.DeliveryCoroutines;
import library.Shelf;
import library.ShelfCoroutines;
import library.Store;

final class Main implements Delivery {
    @Override
    @Suspend
    public String pack(String item) {
        delay(1);
        return "[" + item + "]";
    }

    @Override
    public int ship(String parcel) {
        return parcel.length();
    }

    @Suspend
    static void tour() throws IOException {
        Shelf shelf = Corner.open();
        Store<String> store = shelf;
        System.out.println(shelf.inventory());
        System.out.println(shelf.plainInSubclass() + ", " + shelf.byHand());
        try (StringReader reader = new StringReader("")) {
            store.load("");
            reader.read();
        } catch (IOException e) {
            System.out.println(e.getMessage());
        }
        Object found = store.load("b");
        if (found instanceof String text && Shelf.pick(text) == 0) {
            System.out.println(text + " " + Shelf.pick(1));
        }
        System.out.println(Shelf.<String>twice(new Main()::pack, "x"));
        int sum = coroutineScope(scope -> {
            Deferred<Integer, RuntimeException> later = scope.async(() -> Shelf.twice(n -> n + Shelf.pick("") + 1, 1));
            return later.await() + DeliveryCoroutines.run(new Main(), "tea").get();
        });
        System.out.println(sum + " " + ShelfCoroutines.keys(shelf, 2).stream().toList());
    }

    public static void main(String[] arguments) throws IOException {
        runBlocking(MainCoroutines.tour());
    }
}
