package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import support.Pause;
import support.Trace;

// A call with a captured argument keeps the overload that its type arguments selected.
public class CallOverCapturesKeepsOverload {
    static <T extends Number> String pick(List<T> numbers, List<Integer> more) { return "List<Integer>"; }
    static <T extends Number> String pick(List<T> numbers, Iterable<String> more) { return "Iterable<String>"; }
    static List<? extends Integer> source() { return List.of(1); }

    @Suspend
    static void run(Trace t) throws Throwable {
        List<String> words = List.of("a");
        t.log(pick(source(), Pause.at(words)));
    }
}
