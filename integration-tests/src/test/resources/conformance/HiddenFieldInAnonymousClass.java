package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A private field of an intermediate class stops inheritance, so the name means the enclosing instance's field.
public class HiddenFieldInAnonymousClass {
    static class Base { String name = "base"; }
    static class Middle extends Base { @SuppressWarnings("unused") private int name; }
    static class Host extends Base {
        @Suspend
        Object make() {
            name = Pause.at("host");
            return new Middle() {
                @Override
                public String toString() { return name; }
            };
        }
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(new Host().make());
    }
}
