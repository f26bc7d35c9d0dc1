package cases;

import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import support.Pause;
import support.Trace;

// Functional methods with the names of a frame's own, primitives, and void references.
public class InterfacesNamedLikeFrames {
    interface Start { @Suspend void start(); }
    interface Resume { @Suspend long resume(int context, Object... rest); }
    interface Marker {}
    interface Generic { @Suspend <T> T release(T value); }
    interface Narrow extends SuspendFunction<String, String, IOException> { @Override @Suspend String apply(String s) throws IOException; }

    @Suspend static int count(int first, Object... rest) { return Pause.at(first + rest.length); }
    @Suspend static <T> T same(T value) { Pause.here(); return value; }

    @Suspend static void run(Trace t) throws IOException {
        Start start = () -> Pause.at(1);
        start.start();
        Resume resume = InterfacesNamedLikeFrames::count;
        t.log(resume.resume(1, "a", "b"));
        var marked = (Start & Marker & Serializable) () -> t.log(Pause.at("marked"));
        marked.start();
        Generic generic = InterfacesNamedLikeFrames::same;
        t.log(generic.release("g").length());
        Narrow narrow = s -> Pause.at(s + "!");
        SuspendFunction<String, String, IOException> wide = narrow;
        t.log(wide.apply("w"), narrow.apply("n"));
        List<Start> all = new ArrayList<>();
        List.of(1, 2).forEach(n -> all.add(() -> t.log(Pause.at(n))));
        new Runnable() { public void run() { int inner = 3; all.add(() -> t.log(Pause.at(inner))); } }.run();
        for (Start each : all) each.start();
        SuspendFunction<? super Integer, ? extends Number, RuntimeException> wild = n -> Pause.at(n + 1);
        t.log(wild.apply(1));
    }
}
