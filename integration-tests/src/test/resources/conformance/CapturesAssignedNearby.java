package cases;

import dev.fermata.annotation.Suspend;
import java.util.function.Supplier;
import support.Pause;
import support.Trace;

// A hoisted variable that is assigned in the very statement that captures it.
public class CapturesAssignedNearby {
    static boolean check(Trace t, Supplier<Object> s) { t.log(s.get()); return true; }

    @Suspend static void run(Trace t) {
        int x;
        int y;
        Pause.here();
        if (t.note(true)) {
            x = 1;
            check(t, () -> x);
            y = 2;
            class Show { int get() { return y; } }
            t.log(new Show().get());
        } else {
            x = 3;
            y = 4;
        }
        Object o = "text";
        while (o instanceof String s && check(t, () -> s)) {
            o = Pause.at(s.length());
            check(t, () -> s + x + y);
        }
        if (!(Pause.at(o) instanceof Integer n)) return;
        t.log(n);
        { if (!(o instanceof Integer m)) return; t.log(m); Pause.here(); }
        { if (!(o instanceof Integer m)) return; t.log(m); }
        Pause.here();
        t.log(x, y, n);
    }
}
