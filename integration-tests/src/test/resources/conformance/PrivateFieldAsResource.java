package cases;

import dev.fermata.annotation.Suspend;
import java.io.StringReader;
import support.Pause;
import support.Trace;

// A private final field may be a resource.
public class PrivateFieldAsResource {
    private static final StringReader READER = new StringReader("a");

    @Suspend
    static void run(Trace t) throws Throwable {
        Pause.here();
        try (READER) {
            t.log(READER.read());
        }
    }
}
