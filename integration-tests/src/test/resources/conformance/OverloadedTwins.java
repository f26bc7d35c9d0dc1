package cases;

import dev.fermata.SuspendRunnable;
import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import support.Pause;
import support.Trace;

// Overloads that only differ once they are static twins.
public class OverloadedTwins {
    @Suspend String pick(String s) { return Pause.at("instance"); }
    @Suspend static String pick(Object a, String s) { return Pause.at("static"); }
    @Suspend static int size(Object o) { return Pause.at(1); }
    @Suspend static Object size(String s) { return Pause.at(2); }
    @Suspend static void size(Collection<?> c) { Pause.at(3); }
    @Suspend static <T> T size(List<T> l) { return Pause.at(l.get(0)); }
    @Suspend static String two(int a) { return Pause.at("one"); }
    @Suspend static String two(int a, Object b) { return Pause.at("two"); }
    @Suspend static <T, X extends Throwable> T call(SuspendSupplier<T, X> s) throws X { return s.get(); }
    @Suspend static <X extends Throwable> void call(SuspendRunnable<X> r) throws X { r.run(); }
    @Suspend static String spread(Object... all) { return Pause.at("objects " + all.length); }
    @Suspend static String spread(int first, long... all) { return Pause.at("longs " + all.length); }

    static class Other {
        @Suspend static String hidden(Object o) { return Pause.at("object"); }
        @Suspend static String hidden(long o) { return Pause.at("long"); }
    }

    @Suspend static void run(Trace t) {
        OverloadedTwins it = new OverloadedTwins();
        t.log(it.pick("s"), pick(it, "s"), size((Object) "s"), size("s"), size(List.of("l")), two(1), two(1, null));
        size(Set.of());
        t.log(call(() -> Pause.at("value")), call(() -> "plain"), call(() -> (Object) Pause.at(1)));
        call(() -> Pause.here());
        call(() -> { t.log("plain"); });
        t.log(spread(), spread("a", 1), spread((Object[]) new String[2]), spread(new int[3]), Other.hidden(1), Other.hidden((Integer) 1));
        int i = 0;
        t.log(two(i++, i++), i);
    }
}
