package cases;

import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// What a companion imports or declares for itself never takes the place of the user's names.
public class NamesOfGeneratedHelpers {
    static final String LINK = "link", GREET = "constant";

    static String lookup() { return "lookup"; }
    static String link(String to) { return "link " + to; }
    static String thisWithout(Object cleared) { return "without " + cleared; }
    static String rethrow(Throwable thrown) { return "rethrow"; }
    static String requireReal(Object self) { return "real"; }

    @Suspend static String block(String c, String label) { return Pause.at(c) + Pause.at(label); }
    @Suspend static void voidBlock(Trace c) { c.log(Pause.at("void")); }
    @Suspend static String invokeLambda() { return Pause.at("invoked"); }

    @Suspend
    String greet(String e, String c) { return Pause.at(e) + c + GREET + LINK + requireReal(this); }

    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(block("c", "label"), lookup(), link(LINK), thisWithout(Pause.at(1)), rethrow(null));
        voidBlock(t);
        t.log(new NamesOfGeneratedHelpers().greet("e", "c"));
        SuspendSupplier<String, RuntimeException> body = () -> invokeLambda() + Pause.at("!");
        t.log(body.get());
    }
}
