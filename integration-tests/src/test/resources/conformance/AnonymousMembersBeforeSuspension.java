package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import java.util.function.Supplier;
import support.Pause;
import support.Trace;

// An anonymous class's own members may be used until the first suspension.
public class AnonymousMembersBeforeSuspension {
    @Suspend static void run(Trace t) {
        var counter = new Runnable() {
            int count;
            public void run() { t.log(++count); }
        };
        counter.count = 5;
        Pause.here();
        counter.run();
        var local = new Object() { int n = 2; };
        t.log(local.n);
        var list = List.of(new Supplier<String>() { public String get() { return "x"; } });
        Pause.here();
        t.log(list.get(0).get());
    }
}
