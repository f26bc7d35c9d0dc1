package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import java.util.function.Function;
import support.Pause;
import support.Trace;

// A conditional of lambdas is an argument of a call over captured types.
public class ErasedCallWithConditionalLambda {
    static <T extends CharSequence> int go(List<T> list, int n, Function<T, Integer> f) { return f.apply(list.get(0)) + n; }
    static List<? extends String> source() { return List.of("abc"); }

    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(go(source(), Pause.at(1), t != null ? s -> s.length() : s -> 0));
    }
}
