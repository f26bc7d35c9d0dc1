package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// An explicit type argument of a private method holds on a wildcard receiver.
public class PrivateExplicitTypeArgument <T> {
    private <U> U echo(U value) { return value; }
    static String pick(Object o) { return "Object"; }
    static String pick(String o) { return "String"; }

    @Suspend
    static void run(Trace t) throws Throwable {
        PrivateExplicitTypeArgument<?> any = new PrivateExplicitTypeArgument<String>();
        Pause.here();
        t.log(pick(any.<Object>echo("a")));
    }
}
