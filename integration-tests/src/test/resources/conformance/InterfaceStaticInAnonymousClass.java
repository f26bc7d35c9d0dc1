package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// An anonymous class does not inherit its interface's static method, and finds it in the enclosing scope.
public class InterfaceStaticInAnonymousClass {
    interface Greeter {
        String greet();

        static String word() { return "hello"; }

        @Suspend
        static Greeter create() {
            Pause.here();
            return new Greeter() {
                @Override
                public String greet() { return word(); }
            };
        }
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(Greeter.create().greet());
    }
}
