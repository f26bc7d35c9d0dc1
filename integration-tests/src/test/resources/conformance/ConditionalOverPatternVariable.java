package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// Whichever kind javac takes such a conditional for, the machine must take the same.
public class ConditionalOverPatternVariable {
    private record Part(int number) {}

    @Suspend
    static void run(Trace t) {
        Object boxed = 1;
        Object part = new Part(2);
        t.log(boxed instanceof Integer n && Pause.at(true) ? n + 1 : 0.5);
        t.log(part instanceof Part p ? p.number() : 0.5);
        t.log(t.note(false) ? 0.5 : (part instanceof Part p ? p.number() : 3));
    }
}
