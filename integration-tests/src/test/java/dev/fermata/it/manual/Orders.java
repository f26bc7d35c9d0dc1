package dev.fermata.it.manual;

import static dev.fermata.Coroutines.future;

import dev.fermata.Block;
import dev.fermata.annotation.Suspend;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.annotation.Autowired;

class Orders {
    @Autowired
    private Till till;

    public CompletableFuture<Integer> place(String item) {
        return future(OrdersCoroutines.charge(this, item));
    }

    public Block<Integer, RuntimeException> prepare(String item) {
        return OrdersCoroutines.charge(this, item);
    }

    @Suspend
    int charge(String item) {
        return till.total(List.of(item, "bag"));
    }
}
