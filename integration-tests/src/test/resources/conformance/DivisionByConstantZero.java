package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A division of literals by zero is no constant: it throws where it stands.
@SuppressWarnings("divzero")
public class DivisionByConstantZero {
    @Suspend static void run(Trace t) {
        int[] cells = {Pause.at(1)};
        try { t.log(2 / 0, Pause.at(1)); } catch (ArithmeticException e) { t.log("argument"); }
        try { cells[2 % 0] += Pause.at(1); } catch (ArithmeticException e) { t.log("index"); }
    }
}
