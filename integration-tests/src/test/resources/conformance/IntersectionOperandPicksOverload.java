package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import support.Pause;
import support.Trace;

// An element of an inferred intersection type picks the same overload after a suspension.
public class IntersectionOperandPicksOverload {
    interface A {} interface B {}
    static class X implements A, B {}
    static class Y implements A, B {}
    static String pick(Object o) { return "Object"; }
    static String pick(B o) { return "B"; }

    @Suspend
    static void run(Trace t) throws Throwable {
        var items = List.of(new X(), new Y());
        Pause.here();
        t.log(pick(items.get(0)));
    }
}
