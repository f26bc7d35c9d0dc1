package cases;

import dev.fermata.annotation.Suspend;
import java.util.function.Function;
import support.Pause;
import support.Trace;

// An explicit type argument of a reference to a private method decides the type of its variable arguments.
public class PrivateReferenceTypeArgument {
    @SafeVarargs
    private static <U> String kind(U... values) { return values.getClass().getSimpleName(); }

    @Suspend
    static void run(Trace t) throws Throwable {
        Pause.here();
        Function<String, String> function = PrivateReferenceTypeArgument::<Object>kind;
        t.log(function.apply("a"));
    }
}
