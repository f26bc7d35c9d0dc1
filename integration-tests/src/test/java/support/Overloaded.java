package support;

import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;

/** The suspending methods that random programs inherit, so that each need not compile its own. */
public class Overloaded extends Ancestor {
    protected Overloaded() {}

    @Suspend
    public static int show(Trace t, double x) {
        t.log("inherited double", Pause.at(x));
        return 5;
    }

    @Suspend
    public static int show(Trace t, Object x) {
        t.log("inherited object", Pause.at(x));
        return 6;
    }

    @Suspend
    public static int show(Trace t, Number x) {
        t.log("inherited number", Pause.at(x));
        return 7;
    }

    @Suspend
    public static int show(Trace t, float x) {
        t.log("inherited float", Pause.at(x));
        return 8;
    }

    @Suspend
    public static int twice(Trace t, int x, int y) {
        t.log("twice", Pause.at(x), y);
        return x + y;
    }

    @Suspend
    public static int apply(SuspendSupplier<Integer, RuntimeException> supplier, int x) {
        return supplier.get() + x;
    }
}
