package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A private field of a bounded type variable is assigned through a lower-bounded wildcard.
public class PrivateGenericFieldSetThroughWildcard <T extends Comparable<T>> {
    private T value;

    @Suspend
    static void run(Trace t) throws Throwable {
        PrivateGenericFieldSetThroughWildcard<? super String> box = new PrivateGenericFieldSetThroughWildcard<String>();
        box.value = "x";
        Pause.here();
    }
}
