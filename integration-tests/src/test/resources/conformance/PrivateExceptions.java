package cases;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import support.Pause;
import support.Trace;

// Private exceptions, checked ones too, are caught by the same clause as before.
public class PrivateExceptions {
    private static class Stop extends IOException {
        private static final long serialVersionUID = 1;

        Stop(String why) {
            super(why);
        }
    }

    private static final class Halt extends Stop {
        private static final long serialVersionUID = 1;

        Halt() {
            super("halt");
        }
    }

    private static final class Odd extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final class Door implements AutoCloseable {
        final Trace t;

        Door(Trace t) {
            this.t = t;
        }

        @Override
        public void close() {
            t.log("closed");
        }
    }

    static void check(int kind) throws Stop {
        if (kind == 1) throw new Stop("stop");
        if (kind == 2) throw new Halt();
        if (kind == 3) throw new Odd();
        if (kind == 4) throw new IllegalStateException("other");
    }

    @Suspend
    static int attempt(int kind) throws Stop {
        try {
            check(Pause.at(kind));
            return kind;
        } catch (Halt halt) {
            throw new Stop(Pause.at("again"));
        } catch (Exception e) {
            throw e;
        }
    }

    @Suspend
    static void run(Trace t) {
        for (int kind = 0; kind < 5; kind++) {
            try (Door door = new Door(t)) {
                t.log(attempt(kind) + " " + (door.t == t));
            } catch (Stop | Odd e) {
                t.log(Pause.at(e.getMessage()));
            } catch (RuntimeException e) {
                t.log(e.getMessage());
                continue;
            } finally {
                t.log("done");
            }
            Function<Integer, String> plain = k -> {
                try {
                    try (Door door = new Door(t)) {
                        check(door.t == t ? k : 0);
                    } catch (Halt halt) {
                        return "halted";
                    }
                    return Optional.of("fine").orElseThrow(Halt::new);
                } catch (IOException | Odd e) {
                    return e.getClass().getSimpleName();
                }
            };
            t.log(plain.apply(kind));
        }
    }
}
