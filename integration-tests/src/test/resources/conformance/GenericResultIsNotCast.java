package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import support.Pause;
import support.Trace;

// A suspending generic result that is used as an Object is not cast to its static type.
public class GenericResultIsNotCast {
    @SuppressWarnings("unchecked")
    @Suspend
    static <T> T first(List<T> ignored) { Pause.here(); return (T) Integer.valueOf(1); }

    @Suspend
    static void run(Trace t) throws Throwable {
        Object value = first(List.of("a"));
        t.log(value);
    }
}
