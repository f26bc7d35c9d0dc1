package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import support.Pause;
import support.Trace;

// A list of an intersection type lives across a suspension.
public class ListOfIntersection {
    interface A { default int a() { return 1; } }
    interface B { default int b() { return 2; } }
    static class X implements A, B {}
    static class Y implements A, B {}

    @Suspend
    static void run(Trace t) throws Throwable {
        var items = List.of(new X(), new Y());
        Pause.here();
        t.log(items.get(0).a(), items.get(0).b());
    }
}
