package cases;

import dev.fermata.annotation.Suspend;
import java.util.Arrays;
import support.Pause;
import support.Trace;

// Guards use variables that a state machine no longer keeps final; accessors run as often as javac runs them.
public class GuardsOverHoistedVariables_java21 {
    static Trace trace;
    sealed interface Shape permits Dot, Line, Kind {}
    record Dot(Object at) implements Shape { public Object at() { trace.log("at"); return at; } }
    record Line(int length) implements Shape {}
    enum Kind implements Shape { A, B }

    @Suspend static void run(Trace t) {
        trace = t;
        int limit = Pause.at(2);
        for (Shape shape : Arrays.asList(new Dot("s"), new Dot(1), new Line(1), new Line(3), Kind.A, Kind.B, null)) {
            Pause.here();
            t.log(switch (shape) { case Line l when l.length() > limit -> "long"; case null, default -> "other"; });
            switch (shape) {
                case Dot(String s) -> t.log(Pause.at(s), s);
                case Dot(Object o) when o instanceof Integer n && n < limit -> t.log(Pause.at(n), o, n);
                case Kind.A -> Pause.here();
                case null, default -> t.log("rest");
            }
            t.log(switch (shape) {
                case null -> -1;
                case Kind.B -> -2;
                case Line(int n) when Pause.at(n) > limit -> n;
                case Shape s -> 0;
            });
        }
    }
}
