package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// new initialises a local class before it evaluates a suspending argument.
public class LocalClassInitializesFirst {
    static Trace trace;

    @Suspend
    static void run(Trace t) throws Throwable {
        trace = t;
        class Local {
            static { trace.log("initialised"); }

            Local(int value) {}
        }
        new Local(Pause.at(1));
    }
}
