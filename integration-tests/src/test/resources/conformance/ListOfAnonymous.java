package cases;

import dev.fermata.annotation.Suspend;
import java.util.ArrayList;
import java.util.List;
import support.Pause;
import support.Trace;

// A list of an anonymous type accepts its own elements after a suspension.
public class ListOfAnonymous {
    @Suspend
    static void run(Trace t) throws Throwable {
        var items = new ArrayList<>(List.of(new Object() {}));
        Pause.here();
        items.add(items.get(0));
        t.log(items.size());
    }
}
