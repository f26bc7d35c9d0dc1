package cases;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import support.Pause;
import support.Trace;

// A resource whose closing suspends is closed where a plain one would be, and its failure goes where that one's would.
@SuppressWarnings("try")
public class SuspendingResources {
    static final class Line implements dev.fermata.SuspendCloseable<IOException> {
        final Trace t;
        final boolean fails;

        Line(Trace t, boolean fails) {
            this.t = t;
            this.fails = fails;
        }

        @Override
        public void cleanUp() {}

        @Override
        public void close() throws IOException {
            t.log("line");
            if (fails) throw new IOException("line");
        }
    }

    @Suspend
    static int use(Trace t, int kind) throws Exception {
        Line none = null;
        try (AutoCloseable plain = () -> t.log("plain");
                var line = new Line(t, kind > 1);
                none) {
            if (kind % 2 == 1) throw new IllegalStateException("body");
            return kind;
        }
    }

    @Suspend
    static void run(Trace t) {
        for (int kind = 0; kind < 4; kind++) {
            try {
                t.log(use(t, Pause.at(kind)));
            } catch (Exception e) {
                t.log(e.getMessage() + e.getSuppressed().length);
            }
        }
    }
}
