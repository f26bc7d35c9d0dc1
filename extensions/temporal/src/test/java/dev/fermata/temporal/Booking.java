package dev.fermata.temporal;

import dev.fermata.annotation.Step;
import dev.fermata.annotation.Undo;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Steps to inherit, with a type that the subclass chooses. */
abstract class Booking<T> {
    final List<String> log = new CopyOnWriteArrayList<>();

    abstract T choose();

    @Step
    T seat() {
        log.add("seat");
        return choose();
    }

    @Undo("seat")
    void freeSeat(T seat) {
        log.add("freeSeat " + seat);
    }
}
