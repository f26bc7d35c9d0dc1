package cases;

import dev.fermata.annotation.Suspend;
import java.io.Serializable;
import support.Pause;
import support.Trace;

// A bound reference to a private method may be cast to an intersection.
public class BoundPrivateReferenceIntersection {
    private void act() {}

    @Suspend
    static void run(Trace t) throws Throwable {
        BoundPrivateReferenceIntersection target = new BoundPrivateReferenceIntersection();
        Object action = (Runnable & Serializable) target::act;
        t.log(Pause.at(action instanceof Serializable));
    }
}
