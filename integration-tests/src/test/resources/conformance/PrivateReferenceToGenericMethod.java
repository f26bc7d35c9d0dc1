package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A reference to a private method may implement a generic functional method.
public class PrivateReferenceToGenericMethod {
    interface Identity { <T> T apply(T value); }

    private static <T> T same(T value) { return value; }

    @Suspend
    static void run(Trace t) throws Throwable {
        Identity identity = PrivateReferenceToGenericMethod::same;
        t.log(identity.apply(Pause.at("a")));
    }
}
