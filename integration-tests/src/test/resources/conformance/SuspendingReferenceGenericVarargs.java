package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A suspending reference to a generic variable-arity method gathers an array of the inferred type.
public class SuspendingReferenceGenericVarargs {
    interface Gather { @Suspend String[] of(String first, String second); }

    @SafeVarargs
    @SuppressWarnings("varargs")
    @Suspend
    static <U> U[] all(U... values) { Pause.here(); return values; }

    @Suspend
    static void run(Trace t) throws Throwable {
        Gather gather = SuspendingReferenceGenericVarargs::all;
        t.log(gather.of("a", "b").length);
    }
}
