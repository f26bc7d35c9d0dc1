package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A private field of a captured type makes a conditional a reference conditional, so nothing is promoted.
public class PrivateCapturedFieldInConditional <T> {
    private final T value;

    PrivateCapturedFieldInConditional(T value) { this.value = value; }

    @Suspend
    static void run(Trace t) throws Throwable {
        PrivateCapturedFieldInConditional<? extends Integer> box = new PrivateCapturedFieldInConditional<>(5);
        Pause.here();
        Object result = t != null ? box.value : 2.0;
        t.log(result);
    }
}
