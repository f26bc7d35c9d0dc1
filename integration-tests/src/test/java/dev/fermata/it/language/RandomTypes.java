package dev.fermata.it.language;

import dev.fermata.it.language.Fragment.Level;
import dev.fermata.it.language.Fragment.Sort;
import java.util.Random;

/**
 * Random ints that come out of values whose types a companion cannot simply write: private classes, wildcards,
 * intersections and raw types, and the arrays of variable arguments. Each result shows which type javac took.
 */
final class RandomTypes {
    static final String MEMBERS = """
            private interface Sized { int size(int extra); }
            private record Part(int number, String tag) implements Sized {
                public int size(int extra) { return number * 3 + extra; }
            }
            private enum Tone implements Sized, IntSupplier {
                LOW, MID, HIGH;
                public int size(int extra) { return ordinal() - extra; }
                public int getAsInt() { return 41; }
            }
            private static final class Cell<T> {
                private T value;
                T swap(T next) { T old = value; value = next; return old; }
            }
            private static final class Stop extends IllegalStateException {
                private static final long serialVersionUID = 1;
                final int at;
                Stop(int at) { super("stop"); this.at = at; }
                static int unless(int x) { if (x % 2 == 0) throw new Stop(x); return x; }
            }
            interface Left {}
            interface Right {}
            static class One implements Left, Right {}
            static class Two implements Left, Right {}
            static class Series<T extends Number> { List<T> values; Series(List<T> values) { this.values = values; } }
            static int kind(Object x) { return 1; }
            static int kind(Right x) { return 2; }
            static int kind(Number x) { return 3; }
            static int kind(IntSupplier x) { return 4; }
            static int rank(Object x) { return 5; }
            static int rank(Comparable<?> x) { return 6; }
            @SafeVarargs private static <T> int array(T... xs) { return xs.getClass().getSimpleName().hashCode(); }
            @SafeVarargs static <T> int open(T... xs) { return xs.getClass().getSimpleName().hashCode(); }
            @Suspend private Part grown(Part part, Sized by) { return new Part(by.size(Pause.at(part).number), part.tag); }""";

    static final String LOCALS = """
            Part part = new Part(1, "p"); Cell<Integer> cell = new Cell<>(); cell.value = 2; Sized sized = Tone.MID;
            Series<? super Integer> low = new Series<Number>(List.of(1, 2.5)); List<? extends Number> high = List.of(3, 4L);
            var both = t.note(true) ? new One() : new Two(); var mixed = List.of(1, "a"); List raw = List.of(5, "r");""";

    private final Random random;
    private final RandomExpressions expressions;

    RandomTypes(Random random, RandomExpressions expressions) {
        this.random = random;
        this.expressions = expressions;
    }

    /** The other programs have no private class, for which the processor takes other paths. */
    static boolean areIn(long seed) {
        return seed % 2 == 0;
    }

    Fragment integer(int d) {
        return random.nextBoolean() ? ofPrivateClass(d) : ofUnwritableType(d);
    }

    private Fragment ofPrivateClass(int d) {
        String name = expressions.fresh("q");
        return switch (random.nextInt(9)) {
            case 0 -> result(part(d), expressions.any(".number()", ".number", ".tag().length()"));
            case 1 -> result(sized(d), ".size(", number(d), ")");
            case 2 ->
                result(
                        "((Object) ",
                        sized(d),
                        " instanceof Part " + name + " && ",
                        Level.XOR,
                        truth(d),
                        " ? " + name + ".size(",
                        number(d),
                        ") : 4)");
            case 3 ->
                result("(switch (", tone(d), ") { case LOW -> ", number(d), "; case MID, HIGH -> ", number(d), "; })");
            case 4 -> result("(int) (cell.value " + expressions.any("=", "+=") + " ", number(d), ")");
            case 5 -> result("(int) cell.swap(", number(d), ")");
            case 6 ->
                result(
                        "List.of(",
                        part(d),
                        ", ",
                        part(d),
                        ").stream().mapToInt(" + expressions.any("Part::number", name + " -> " + name + ".size(2)")
                                + ").sum()");
            case 7 -> result("kind(", random.nextBoolean() ? tone(d) : sized(d), ")");
            default -> result("Stop.unless(", number(d), ")");
        };
    }

    private Fragment ofUnwritableType(int d) {
        String which = expressions.any("kind(", "rank(");
        return switch (random.nextInt(8)) {
            case 0 -> result(which, expressions.any("low.values", "high", "mixed", "raw"), ".get(", index(d), "))");
            case 1 -> result(which, expressions.any("both", "both = new Two()", "Pause.at(both)"), ")");
            case 2 ->
                result(which, "(", Level.OR, truth(d), expressions.any(" ? both : new One()))", " ? 1 : \"a\"))"));
            case 3 ->
                result(
                        expressions.any("low.values", "high", "mixed"),
                        ".subList(",
                        index(d),
                        ", 2).stream().mapToInt(" + expressions.any("NAME::kind", "NAME::rank", "each -> rank(each)")
                                + ").sum()");
            case 4 -> result("kind(high.get(", index(d), ").longValue())");
            case 5 -> result("(int) (", Level.OR, truth(d), " ? (cell.value += 1) : 0.5)");
            case 6 ->
                result(expressions.any("array(", "open(", "NAME.<Number>array("), number(d), ", ", number(d), ")");
            default ->
                result(
                        expressions.any("array(", "open("),
                        random.nextBoolean() ? part(d) : expressions.any("both", "new One()", "\"s\""),
                        ", ",
                        random.nextBoolean() ? sized(d) : expressions.of(Sort.STRING, d),
                        ")");
        };
    }

    private Fragment part(int d) {
        return switch (d <= 0 ? 0 : random.nextInt(7)) {
            case 0 -> piece("part");
            case 1 -> piece("Pause.at(", part(d - 1), ")");
            case 2 -> piece("new Part(", number(d - 1), ", ", expressions.of(Sort.STRING, d - 1), ")");
            case 3 -> piece("(part = ", part(d - 1), ")");
            case 4 -> piece("grown(", part(d - 1), ", ", sized(d - 1), ")");
            case 5 -> piece("(new Part[] {", part(d - 1), ", ", part(d - 1), "})[", index(d - 1), "]");
            default -> piece("((Part) (Object) ", part(d - 1), ")");
        };
    }

    private Fragment tone(int d) {
        return switch (d <= 0 ? 0 : random.nextInt(3)) {
            case 0 -> piece(expressions.any("Tone.LOW", "Tone.HIGH"));
            case 1 -> piece("Pause.at(", tone(d - 1), ")");
            default -> piece("Tone.values()[", index(d - 1), "]");
        };
    }

    private Fragment sized(int d) {
        return switch (d <= 0 ? 0 : random.nextInt(5)) {
            case 0 -> piece("sized");
            case 1 -> part(d);
            case 2 -> tone(d);
            case 3 -> piece("(sized = ", sized(d - 1), ")");
            default -> piece("(", Level.OR, truth(d - 1), " ? ", part(d - 1), " : ", tone(d - 1), ")");
        };
    }

    private Fragment number(int d) {
        return expressions.of(Sort.INT, d);
    }

    private Fragment truth(int d) {
        return expressions.of(Sort.BOOLEAN, d);
    }

    private Fragment index(int d) {
        return expressions.masked(d, "1");
    }

    private static Fragment result(Object... pieces) {
        return Fragment.at(Sort.INT, Level.UNARY, pieces);
    }

    private static Fragment piece(Object... pieces) {
        return Fragment.of(Sort.OBJECT, pieces);
    }
}
