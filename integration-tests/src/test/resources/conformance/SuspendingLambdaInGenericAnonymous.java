package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A suspending lambda in a generic method of an anonymous class uses its type variable.
public class SuspendingLambdaInGenericAnonymous {
    interface Source<T> { @Suspend T get(); }
    interface Maker { <T> Source<T> make(T value); }

    @Suspend
    static void run(Trace t) throws Throwable {
        Maker maker = new Maker() {
            @Override
            public <T> Source<T> make(T value) { return () -> Pause.at(value); }
        };
        t.log(maker.make("a").get());
    }
}
