package cases;

import static java.lang.Math.max;

import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import java.util.List;
import support.Pause;
import support.Trace;

// A static name stays bare in the companion only where nothing else there has it.
public class BareStaticNames {
    static final List<String> URI = List.of("constant");
    static final int LIMIT = 3;

    static String location(Class<?> type, String method, int label, int... lines) { return "mine"; }
    static Object unwrap(Object value) { return "unwrapped " + value; }
    static String toString(int n) { return "n" + n; }
    static String size() { return "outer"; }
    static String show(Object value) { return "plain"; }

    static class Other {
        static String max(int a, int b) { return "other"; }

        @Suspend
        static String call() { return Pause.at(max(1, 2)) + size(); }
    }

    @Suspend static String show(String value) { return Pause.at("suspending"); }
    @Suspend static String get() { return Pause.at("got") + "!"; }
    @Suspend static String release() { return Pause.at("released") + "!"; }

    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(Pause.at(max(1, 2)), Other.call(), location(String.class, "m", 0, 1), unwrap(1), toString(2));
        t.log(URI, java.net.URI.create("a:b"), show(1), show("s"), release(), size());
        t.log(new java.util.ArrayList<String>() { String own() { return "" + size(); } }.own());
        SuspendSupplier<String, RuntimeException> body = () -> Pause.at(size()) + get();
        t.log(body.get());
        {
            int LIMIT = Pause.at(7);
            Pause.here();
            t.log(LIMIT);
        }
        switch (Pause.at(3)) {
            case LIMIT -> t.log(Pause.at("limit"));
            default -> t.log("other");
        }
    }
}
