package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A return abandoned inside a finally block does not replace the value of the pending one.
public class PendingReturnKeepsItsValue {
    static void fail() { throw new IllegalStateException(); }

    @Suspend
    static int value(Trace t) {
        try {
            try {
                return 1;
            } finally {
                try {
                    try { return 2; } finally { fail(); }
                } catch (IllegalStateException e) {
                    t.log("abandoned");
                }
            }
        } finally {
            Pause.here();
        }
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(value(t));
    }
}
