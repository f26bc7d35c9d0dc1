package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A qualified new initialises the inner class before it evaluates a suspending argument.
public class InnerCreationInitializesFirst {
    static Trace trace;

    class Inner {
        static { trace.log("initialised"); }

        Inner(int value) {}
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        trace = t;
        new InnerCreationInitializesFirst().new Inner(Pause.at(1));
    }
}
