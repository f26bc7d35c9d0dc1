package cases;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import support.Pause;
import support.Trace;

// A return that a failing close abandons stays abandoned after an outer finally suspends.
public class ReturnCancelledByFailingClose {
    static class Faulty implements AutoCloseable {
        @Override
        public void close() throws IOException { throw new IOException("close"); }
    }

    @Suspend
    static String read(Trace t) {
        try {
            try (Faulty faulty = new Faulty()) {
                return "abandoned " + (faulty != null);
            } catch (IOException e) {
                t.log(e);
            }
        } finally {
            Pause.here();
        }
        return "fallback";
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        t.log(read(t));
    }
}
