package cases;

import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// The switch fits both overloads, and only the lambda decides. What stands for it is an Object too.
public class SwitchBesideLambdaKeepsOverload {
    static String hold(SuspendSupplier<Integer, RuntimeException> later, long x) {
        return "supplier " + x;
    }

    static String hold(Object any, int x) {
        return "object " + x;
    }

    @Suspend
    static void run(Trace t) {
        int n = Pause.at(1);
        t.log(hold(() -> Pause.at(2), switch (n) {
            case 0 -> 5;
            default -> 6;
        }));
    }
}
