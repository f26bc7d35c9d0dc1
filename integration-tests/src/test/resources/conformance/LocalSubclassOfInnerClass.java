package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A local class may extend an inner class of its method's class.
public class LocalSubclassOfInnerClass {
    class Inner { int one() { return 1; } }

    @Suspend
    int go() {
        class Local extends Inner {}
        return Pause.at(new Local().one());
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(new LocalSubclassOfInnerClass().go());
    }
}
