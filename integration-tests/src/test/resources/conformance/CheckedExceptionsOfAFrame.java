package cases;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import support.Pause;
import support.Trace;

// In each of these javac would find other checked exceptions in the machine than in the method.
@SuppressWarnings("finally")
public class CheckedExceptionsOfAFrame {
    @Suspend static void missing() throws FileNotFoundException { throw new FileNotFoundException(Pause.at("missing")); }
    @Suspend static <X extends IOException> void chosen() throws X { Pause.here(); Pause.here(); }
    @Suspend static void narrower() throws IOException {}
    static Object narrower(Continuation<? super Void> completion) { return null; }

    @Suspend
    static void rethrown() throws FileNotFoundException {
        try { missing(); } catch (Exception e) { Pause.here(); throw e; }
    }

    @Suspend
    static int swallowed() {
        try { missing(); } finally { return 1; }
    }

    @Suspend
    static void explicit() throws FileNotFoundException {
        CheckedExceptionsOfAFrame.<FileNotFoundException>chosen();
    }

    @Suspend
    static void handWritten(Trace t) {
        try { narrower(); } catch (IOException e) { t.log(e); }
    }

    @Suspend
    static void closed(Trace t) {
        try (Closeable resource = () -> { throw new IOException("close"); }) {
            t.log(Pause.at(resource != null));
        } catch (IOException e) {
            t.log(e);
        }
    }

    @Suspend
    static void passedOn(Trace t) {
        try {
            try { missing(); } finally { Pause.here(); }
        } catch (FileNotFoundException e) {
            t.log(e);
        }
    }

    @Suspend
    static void inferred() throws FileNotFoundException {
        Optional.of(1).orElseThrow(Pause.<java.util.function.Supplier<FileNotFoundException>>at(FileNotFoundException::new));
    }

    interface Quiet { @Suspend void m(); }
    interface Loud { @Suspend void m() throws IOException; }
    interface Both extends Quiet, Loud {}

    @Suspend
    static void intersected(Both both) { both.m(); }

    @Suspend static <X extends Exception> void bounded(java.util.function.Consumer<? super X> taker) throws X { Pause.here(); }

    @Suspend
    static void narrowed(java.util.function.Consumer<IOException> taker) throws FileNotFoundException {
        CheckedExceptionsOfAFrame.<FileNotFoundException>bounded(taker);
    }

    @Suspend
    static void sorted(Trace t) {
        try {
            try { missing(); } finally { Pause.here(); }
        } catch (Exception e) {
            try { throw e; } catch (FileNotFoundException known) { t.log(known); }
        }
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        try { rethrown(); } catch (FileNotFoundException e) { t.log(e); }
        t.log(swallowed());
        explicit();
        handWritten(t);
        closed(t);
        passedOn(t);
        inferred();
        intersected(() -> t.log("both"));
        narrowed(e -> {});
        sorted(t);
    }
}
