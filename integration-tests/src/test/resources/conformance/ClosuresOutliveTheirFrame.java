package cases;

import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import support.Pause;
import support.Trace;

// A frame clears its fields, so no closure may read one: not a parameter, and not the receiver.
public class ClosuresOutliveTheirFrame {
    String name = "host";

    @Suspend
    List<Supplier<String>> make(String first, String second, String third) {
        List<Supplier<String>> all = new ArrayList<>();
        Pause.here();
        class Local implements Supplier<String> {
            public String get() { return name + third; }
        }
        all.add(() -> name + first);
        all.add(new Supplier<>() {
            public String get() { return name + second; }
        });
        all.add(new Local());
        Pause.here();
        return all;
    }

    @Suspend
    static void run(Trace t) throws Throwable {
        String kept = "kept";
        SuspendSupplier<Supplier<String>, RuntimeException> tail = () -> Pause.<Supplier<String>>at(() -> kept + t.note("!"));
        for (Supplier<String> each : new ClosuresOutliveTheirFrame().make("1", "2", "3")) {
            t.log(each.get());
        }
        t.log(tail.get().get());
    }
}
