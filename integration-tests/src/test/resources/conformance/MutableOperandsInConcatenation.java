package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// An operand of a concatenation is turned into a string before the next one is evaluated.
public class MutableOperandsInConcatenation {
    @Suspend static String grow(StringBuilder b) { Pause.here(); b.append('+'); return "|"; }

    @Suspend static void run(Trace t) {
        StringBuilder b = new StringBuilder("b");
        t.log(b + grow(b));
        t.log("x" + b + 1 + grow(b) + b + grow(b));
        t.log(b + ("y" + (b + grow(b))));
        Object o = b;
        o += grow(b);
        t.log(o);
        String s = null;
        s += b + grow(b);
        s += (s = "again") + grow(b);
        t.log(s);
    }
}
