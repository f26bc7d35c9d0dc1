package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// Whichever kind javac takes such a conditional for, the machine must take the same.
public class ConditionalOverPatternVariable {
    private record Part(int number) {}

    static long widened(dev.fermata.SuspendSupplier<Integer, RuntimeException> unused, long value) {
        return value;
    }

    static long widened(Object unused, int value) {
        return -value;
    }

    @Suspend
    static void run(Trace t) {
        Object boxed = 1;
        Object part = new Part(2);
        t.log(boxed instanceof Integer n && Pause.at(true) ? n + 1 : 0.5);
        t.log(part instanceof Part p ? p.number() : 0.5);
        t.log(widened(() -> Pause.at(1), Pause.at(true) ? boxed instanceof Integer n ? n + 1 : 4 : 2));
        t.log(t.note(false) ? 0.5 : (part instanceof Part p ? p.number() : 3));
    }
}
