package cases;

import dev.fermata.annotation.Suspend;
import java.io.StringReader;
import support.Pause;
import support.Trace;

// An effectively final variable may be a resource after a suspension.
public class ResourceVariableAfterSuspension {
    @Suspend
    static void run(Trace t) throws Throwable {
        StringReader reader = new StringReader("a");
        Pause.here();
        try (reader) {
            t.log(reader.read());
        }
    }
}
