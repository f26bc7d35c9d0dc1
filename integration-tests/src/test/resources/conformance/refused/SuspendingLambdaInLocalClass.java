package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// Refusal 4: a suspending lambda in a local class uses a field of that class.
public class SuspendingLambdaInLocalClass {
    interface Source { @Suspend int get(); }

    @Suspend
    static void run(Trace t) throws Throwable {
        class Local {
            int value = 1;
            Source source() { return () -> Pause.at(value); } // refused: fermata:local-member
        }
        t.log(new Local().source().get());
    }
}
