package cases;

import dev.fermata.annotation.Suspend;
import java.util.Arrays;
import support.Pause;
import support.Trace;

// Patterns over a private sealed hierarchy, with and without a suspension in a guard or a case.
public class PrivateRecordPatterns_java21 {
    private sealed interface Term {}

    private record Num(int value) implements Term {}

    private record Sum(Term left, Term right) implements Term {}

    private record Bad(String why) implements Term {
        @Override
        public String why() {
            throw new IllegalStateException(why);
        }
    }

    private enum Const implements Term {
        ZERO,
        ONE
    }

    record Box<T>(T content) {}

    @Suspend
    static int value(Term term) {
        return switch (term) {
            case Num(int n) when Pause.at(n) < 0 -> 0;
            case Num(int n) -> n;
            case Sum(Num(var n), Term rest) -> n + value(rest);
            case Sum sum -> value(sum.left) + value(sum.right());
            case Const.ZERO -> 0;
            case Const c -> c.ordinal();
            case Bad(String why) -> why.length();
        };
    }

    @Suspend
    static void run(Trace t) {
        Term deep = new Sum(new Sum(Const.ONE, new Num(-4)), new Sum(new Num(2), Const.ZERO));
        for (Term term : Arrays.asList(deep, new Num(7), Const.ONE, new Sum(new Num(1), null), new Bad("bad"), null)) {
            try {
                t.log(value(term));
            } catch (MatchException | NullPointerException e) {
                t.log(e.getClass() + " " + e.getCause());
            }
            String kind;
            switch (term) {
                case null -> kind = "null";
                case Sum(Term left, var right) when right == null -> kind = "half " + left;
                case Sum s -> kind = "sum";
                case Num(int n) -> kind = "num " + ++n;
                case Const c -> kind = switch (c) {
                    case null -> "?";
                    case ZERO -> "0";
                    case Const.ONE -> "1";
                };
                case Bad b -> kind = "bad";
            }
            t.log(kind);
            Object boxed = new Box<>(term);
            if (boxed instanceof Box<?>(Num(int n)) && Pause.at(n) > 1) t.log(Pause.at(n) + n);
        }
    }
}
