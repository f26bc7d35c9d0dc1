package cases;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.io.StringReader;
import support.Pause;
import support.Trace;

// A return that a failing close abandons stays abandoned inside an outer try-with-resources that suspends often.
public class ResourceCloseFailsAmongManySuspensions {
    static class Faulty implements AutoCloseable {
        @Override
        public void close() throws IOException { throw new IOException("close"); }
    }

    @Suspend
    static String read(Trace t) throws IOException {
        try (StringReader outer = new StringReader("a")) {
            try (Faulty faulty = new Faulty()) {
                return Pause.at("abandoned " + (faulty != null));
            } catch (IOException e) {
                t.log(e, outer.read());
            }
            Pause.here();
            Pause.here();
            Pause.here();
            Pause.here();
        }
        return "fallback";
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(read(t));
    }
}
