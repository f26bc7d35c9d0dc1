package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// The least upper bound of these two is a class that only java.lang can name.
public class HiddenCommonSuperclass {
    @Suspend static StringBuffer buffer() { return new StringBuffer(Pause.at("b")); }

    @Suspend static void run(Trace t) {
        t.log("" + (t.note(false) ? new StringBuilder("a") : buffer()));
    }
}
