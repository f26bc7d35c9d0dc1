package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// From 18 on javac gives the inner class no field for its enclosing instance, and its private members must still work.
public class EnclosingInstanceOnlyInDeadCode {
    static final boolean DEBUG = false;
    int outer;

    class Inner {
        private int own = 1;

        @Suspend
        int read(Trace t) {
            if (DEBUG) t.log(outer);
            Pause.here();
            return own;
        }
    }

    @Suspend
    static void run(Trace t) { t.log(new EnclosingInstanceOnlyInDeadCode().new Inner().read(t)); }
}
