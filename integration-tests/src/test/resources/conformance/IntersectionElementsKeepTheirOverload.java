package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import support.Pause;
import support.Trace;

// The elements of a list of an intersection type choose the same overload in a loop or lambda after a suspension.
public class IntersectionElementsKeepTheirOverload {
    interface A {}
    interface B {}
    static class One implements A, B {}
    static class Two implements A, B {}

    static String pick(Object o) { return "object"; }
    static String pick(B b) { return "b"; }

    @Suspend static void run(Trace t) {
        var both = List.of(new One(), new Two());
        Pause.here();
        for (var each : both) t.log(pick(each));
        both.forEach(each -> t.log(pick(each)));
    }
}
