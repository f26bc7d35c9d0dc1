package cases;

import dev.fermata.annotation.Suspend;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import support.Pause;
import support.Trace;

// Values that come out of an array of an intersection, or of a capture with two bounds; and private variable arguments.
public class IntersectionsAndCapturesKeepTheirTypes {
    interface A {}

    interface B {}

    static class One implements A, B {}

    static class Two implements A, B {}

    static class Series<T extends Number> {
        final List<T> values = new ArrayList<>();
        T first;

        Series<T> self(int unused) {
            return this;
        }
    }

    static class Box<T> {
        @SafeVarargs
        @SuppressWarnings("varargs")
        private <U> String kind(U... values) {
            return values.getClass().getSimpleName();
        }
    }

    static String which(B value) {
        return "B";
    }

    static String which(B[] value) {
        return "B[]";
    }

    static String which(Number value) {
        return "Number";
    }

    static String which(Object value) {
        return "Object";
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        var both = t.note(true) ? new One[] {new One()} : new Two[1];
        Pause.here();
        t.log(which(both) + which(both[0]) + which(both[Pause.at(0)]));
        Series<? super Integer> series = new Series<Number>();
        series.values.add(1);
        series.first = 2;
        t.log(which(series.self(Pause.at(0)).first));
        t.log(series.values.subList(Pause.at(0), 1).stream().map(value -> which(value)).toList());
        t.log(series.values.subList(Pause.at(0), 1).stream().map(IntersectionsAndCapturesKeepTheirTypes::which).toList());
        Box<?> box = new Box<String>();
        t.log(box.<CharSequence>kind("a", Pause.at("b")));
        MethodHandle length = MethodHandles.publicLookup().findVirtual(String.class, "charAt", MethodType.methodType(char.class, int.class));
        t.log((char) length.invoke(List.of("ab").get(0), Pause.at(1)));
    }
}
