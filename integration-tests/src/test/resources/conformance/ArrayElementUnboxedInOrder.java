package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// An array initializer unboxes each element before it evaluates the next.
public class ArrayElementUnboxedInOrder {
    @Suspend
    static void run(Trace t) throws Throwable {
        Integer missing = null;
        Pause.here();
        int[] values = {missing, Pause.at(1)};
        t.log(values);
    }
}
