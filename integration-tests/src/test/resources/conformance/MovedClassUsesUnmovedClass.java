package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A local subclass of a capturing class uses a sibling local class.
public class MovedClassUsesUnmovedClass {
    @Suspend
    static void run(Trace t) throws Throwable {
        int base = Pause.at(1);
        class Base { int value() { return base; } }
        if (base > 0) {
            class Helper { int two() { return 2; } }
            class Sub extends Base { int sum() { return value() + new Helper().two(); } }
            t.log(new Sub().sum());
        }
    }
}
