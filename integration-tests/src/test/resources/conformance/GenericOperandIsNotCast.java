package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import support.Pause;
import support.Trace;

// A generic result that is used as an Object is not cast to its static type.
public class GenericOperandIsNotCast {
    static void show(Trace t, Object a, int b) { t.log(a, b); }
    @SuppressWarnings("unchecked")
    static <T> List<T> lie(List<?> list) { return (List<T>) list; }

    @Suspend
    static void run(Trace t) throws Throwable {
        List<String> strings = lie(List.of(1));
        show(t, strings.get(0), Pause.at(2));
    }
}
