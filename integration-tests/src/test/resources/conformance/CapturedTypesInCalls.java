package cases;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import support.Pause;
import support.Trace;

// Wildcard captures that must survive a trip through a temporary.
public class CapturedTypesInCalls {
    static <T> int both(List<T> a, Comparator<? super T> b) { return a.size(); }
    static <T> String first(List<Class<T>> classes, int unused) { return classes.get(0).getSimpleName(); }
    @Suspend static <T> T head(List<T> list) { return Pause.at(list.get(0)); }
    @Suspend static <T extends Comparable<T>> T max(T a, T b) { return Pause.at(a).compareTo(b) > 0 ? a : b; }

    @SuppressWarnings({"rawtypes", "unchecked"})
    @Suspend static void run(Trace t) {
        List<? extends Number> numbers = List.of(1, 2);
        Class<?> type = String.class;
        t.log(numbers.stream().collect(Pause.at(Collectors.toList())));
        t.log(both(numbers, Pause.at((x, y) -> 0)));
        t.log(first(List.of(type), Pause.at(1)));
        t.log(head(numbers).intValue(), head((List) numbers), max("a", Pause.at("b")));
        Map<? extends CharSequence, ? super Integer> map = new HashMap<String, Number>(Map.of("k", 1));
        for (var entry : Pause.at(map.entrySet())) {
            Pause.here();
            t.log(entry.getKey().length(), entry.getValue());
        }
        map.replaceAll((k, v) -> v);
        for (var mixed : List.of(1, "a")) { Pause.here(); Serializable s = mixed; Comparable<?> c = mixed; t.log(s, c); }
        Enum<?> unit = Pause.at(Thread.State.NEW);
        t.log(Enum.valueOf(Pause.at(unit.getDeclaringClass()), Pause.at("BLOCKED")));
        Optional<? extends List<? extends Number>> maybe = Optional.of(numbers);
        t.log(maybe.map(Pause.at(l -> l.size())));
        try { throw Pause.at(new IOException("io")); } catch (IOException | IllegalStateException e) { Pause.here(); t.log(e.getMessage()); }
    }
}
