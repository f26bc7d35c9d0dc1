package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// Refusal 4: outside its nest, no subclass can call a private constructor.
public class AnonymousSubclassWithPrivateConstructor {
    private AnonymousSubclassWithPrivateConstructor() {}

    @Suspend
    static void run(Trace t) throws Throwable {
        Object made = new AnonymousSubclassWithPrivateConstructor() { // refused: fermata:unnameable-type
            @Override
            public String toString() { return "made"; }
        };
        Pause.here();
        t.log(made);
    }
}
