package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// new initialises the class before it evaluates the arguments of a private constructor.
public class PrivateConstructorInitializesFirst {
    static Trace trace;

    static class Lazy {
        static { trace.log("initialised"); }

        private Lazy(int value) {}
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        trace = t;
        Pause.here();
        new Lazy(t.note(1));
    }
}
