package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import java.util.function.Function;
import support.Pause;
import support.Trace;

// A generic result that comes through an accessor is cast only where the method as written casts it.
public class PrivateGenericResultIsNotCast {
    static class Box<T> {
        Object content = 1;

        @SuppressWarnings("unchecked")
        private T get() { return (T) content; }

        @SuppressWarnings("unchecked")
        private <U> U as() { return (U) content; }
    }

    @SuppressWarnings("unchecked")
    private static <T> T any(Object o) { return (T) o; }

    private static int count(Object... all) { return all.length; }

    @Suspend
    static void run(Trace t) throws Throwable {
        Box<String> box = new Box<>();
        Box<? extends List<String>> wild = new Box<>();
        Pause.here();
        Object first = PrivateGenericResultIsNotCast.<String>any(2);
        Object second = box.get();
        Object third = wild.<String>as();
        Object fourth = wild.get();
        t.log(first, second, third, fourth);
        try {
            t.log(box.get().length());
        } catch (ClassCastException e) {
            t.log("checked");
        }
        // No warning here, so none in the companion.
        Function<String[], Integer> counter = PrivateGenericResultIsNotCast::count;
        t.log(counter.apply(new String[3]));
    }
}
