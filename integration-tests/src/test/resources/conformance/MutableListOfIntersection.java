package cases;

import dev.fermata.annotation.Suspend;
import java.util.ArrayList;
import java.util.List;
import support.Pause;
import support.Trace;

// A list of an inferred intersection type accepts elements after a suspension.
public class MutableListOfIntersection {
    @Suspend
    static void run(Trace t) throws Throwable {
        var items = new ArrayList<>(List.of(1, "a"));
        Pause.here();
        items.add(2);
        t.log(items);
    }
}
