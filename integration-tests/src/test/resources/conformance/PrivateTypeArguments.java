package cases;

import dev.fermata.annotation.Suspend;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import support.Pause;
import support.Trace;

// A private type as the argument of a superclass and as a bound, and the casts that a generic interface makes.
public class PrivateTypeArguments {
    private interface Keyed {
        int key();
    }

    private record Part(int key) implements Keyed {}

    static class Base<T> {
        T last;

        @Suspend
        T keep(T value) {
            return last = Pause.at(value);
        }
    }

    static class Parts extends Base<Part> {
        @Override
        @Suspend
        Part keep(Part part) {
            return super.keep(new Part(part.key + 1));
        }

        @Suspend
        int twice(Part part) {
            return keep(this.keep(part)).key + last.key;
        }
    }

    static class Store<T extends Keyed> {
        final List<String> names = new ArrayList<>();

        @Suspend
        int save(T value) {
            names.add("key" + Pause.at(value).key());
            return names.get(0).length();
        }
    }

    @Suspend
    static void run(Trace t) {
        t.log(new Parts().twice(new Part(1)));
        Store<Part> store = new Store<>();
        t.log(store.save(new Part(3)) + store.names.get(0).length());
        Comparator<Keyed> anonymous = new Comparator<>() {
            @Override
            public int compare(Keyed one, Keyed other) {
                return 0;
            }
        };
        List<Comparator<Keyed>> orders = List.of(
                Comparator.comparing(keyed -> keyed.toString()),
                Comparator.comparing(Object::toString),
                (one, other) -> {
                    return 0;
                },
                anonymous);
        for (Comparator<Keyed> order : orders) {
            Map<Keyed, String> map = new TreeMap<>(order);
            map.put(Pause.at(new Part(1)), "one");
            try {
                t.log(map.get("no key"));
            } catch (ClassCastException e) {
                t.log("refused");
            }
        }
    }
}
