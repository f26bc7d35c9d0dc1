package cases;

import dev.fermata.annotation.Suspend;
import java.util.Optional;
import support.Pause;
import support.Trace;

// A receiver of an inferred intersection element type takes a suspending argument.
public class MixedListReceiver {
    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(Optional.of(t == null ? 1 : "a").orElse(Pause.at("b")));
    }
}
