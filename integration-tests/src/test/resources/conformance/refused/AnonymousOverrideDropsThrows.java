package cases;

import dev.fermata.annotation.Suspend;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import support.Pause;
import support.Trace;

// Refusal 4: only the anonymous class's own type says that its override throws no checked exception.
public class AnonymousOverrideDropsThrows {
    @Suspend
    static void run(Trace t) throws Throwable {
        var task = new Callable<String>() {
            @Override
            public String call() { return "a"; }
        };
        Pause.here();
        Supplier<String> supplier = () -> task.call(); // refused: fermata:local-member
        t.log(supplier.get());
    }
}
