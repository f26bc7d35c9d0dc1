package support;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import support.Fragment.Sort;

/** Random well-typed expressions with side effects, failures and suspensions in every operand position. */
final class RandomExpressions {
    private final Random random;

    /** The int variables in scope that may be read but not assigned. */
    final List<String> readable = new ArrayList<>();

    /** Those of them that a lambda may capture. */
    final List<String> capturable = new ArrayList<>();

    private int names;

    RandomExpressions(Random random) {
        this.random = random;
    }

    String fresh(String prefix) {
        return prefix + names++;
    }

    String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    Fragment of(Sort sort, int depth) {
        if (depth <= 0) {
            return Fragment.of(sort, leaf(sort));
        }
        int d = depth - 1;
        return switch (random.nextInt(10)) {
            case 0, 1, 2 -> Fragment.of(sort, "Pause.at(", of(sort, d), ")");
            case 3 -> Fragment.of(sort, "(", of(Sort.BOOLEAN, d), " ? ", of(sort, d), " : ", of(sort, d), ")");
            case 4 -> Fragment.of(sort, leaf(sort));
            default ->
                switch (sort) {
                    case INT -> integer(d);
                    case LONG ->
                        random.nextBoolean()
                                ? Fragment.of(sort, "(", of(sort, d), any(" + ", " * ", " << "), of(Sort.INT, d), ")")
                                : Fragment.of(sort, "(l ", any("=", "+=", "^="), " ", of(sort, d), ")");
                    case BOOLEAN -> truth(d);
                    case STRING ->
                        random.nextBoolean()
                                ? Fragment.of(sort, "cut(", of(sort, d), " + ", of(anySort(), d), ")")
                                : Fragment.of(sort, "(s = cut(s += ", of(anySort(), d), "))");
                    case BOXED ->
                        Fragment.of(sort, "(boxed = ", random.nextBoolean() ? of(Sort.INT, d) : of(sort, d), ")");
                    default -> Fragment.of(sort, "(o = ", of(anySort(), d), ")");
                };
        };
    }

    Sort anySort() {
        List<Sort> values = List.of(Sort.INT, Sort.LONG, Sort.BOOLEAN, Sort.STRING, Sort.BOXED, Sort.OBJECT);
        return values.get(random.nextInt(values.size()));
    }

    private String leaf(Sort sort) {
        return switch (sort) {
            case INT ->
                !readable.isEmpty() && random.nextInt(3) == 0
                        ? readable.get(random.nextInt(readable.size()))
                        : any("a", "b", "a++", "(--b)", "field", "field++", "cells[1]", "0", "2", "7");
            case LONG -> any("l", "3L", "l++");
            case BOOLEAN -> any("f", "!f", "(f = !f)", "(a < b)", "(a % 2 == 0)");
            case STRING -> any("s", "\"x\"");
            case BOXED -> any("boxed", "boxed", "Integer.valueOf(b)", "((Integer) null)");
            default -> "o";
        };
    }

    private Fragment integer(int d) {
        Sort sort = Sort.INT;
        String name = fresh("p");
        return switch (random.nextInt(14)) {
            case 0, 1 ->
                Fragment.of(sort, "(", of(sort, d), any(" + ", " - ", " * ", " ^ ", " / ", " % "), of(sort, d), ")");
            case 2 ->
                Fragment.of(
                        sort,
                        "(",
                        any("a", "b", "field", "me(t).field"),
                        any(" = ", " += ", " -= ", " *= "),
                        of(sort, d),
                        ")");
            case 3 -> Fragment.of(sort, "(cells[", of(sort, d), " & 3]", any(" = ", " += ", " |= "), of(sort, d), ")");
            case 4 -> Fragment.of(sort, "t.note(", of(sort, d), ")");
            case 5 ->
                Fragment.of(
                        sort,
                        any("plain", "twice"),
                        "(t, ",
                        of(random.nextInt(4) == 0 ? Sort.BOXED : sort, d),
                        ", ",
                        of(sort, d),
                        ")");
            case 6 -> Fragment.of(sort, "(", of(Sort.BOXED, d), " + ", of(sort, d), ")");
            case 7 -> Fragment.of(sort, "((int) (small += ", of(sort, d), "))");
            case 8 -> Fragment.of(sort, "((int) ", of(Sort.LONG, d), ")");
            case 9 ->
                Fragment.of(
                        sort,
                        "(switch (",
                        of(sort, d),
                        " & 3) { case 0 -> ",
                        of(sort, d),
                        "; case 1, 2 -> { if (",
                        of(Sort.BOOLEAN, d),
                        ") yield 0 + ",
                        of(sort, d),
                        "; yield 5; } default -> 9; })");
            case 10 ->
                Fragment.of(
                        sort,
                        "(",
                        of(Sort.OBJECT, d),
                        " instanceof Integer " + name + " && ",
                        of(Sort.BOOLEAN, d),
                        " ? " + name + " + ",
                        of(sort, d),
                        " : 4)");
            case 11 -> Fragment.of(sort, "(new int[] {", of(sort, d), ", ", of(sort, d), "})[", of(sort, d), " & 1]");
            case 12 ->
                capturable.isEmpty()
                        ? of(sort, d)
                        : Fragment.of(
                                sort,
                                "apply(() -> ",
                                any("Pause.at(1) + ", ""),
                                capturable.get(random.nextInt(capturable.size())),
                                ", ",
                                of(sort, d),
                                ")");
            default ->
                Fragment.of(
                        sort,
                        "(",
                        of(Sort.BOOLEAN, d),
                        " ? Pause.failInt(new IllegalStateException(\"" + name + "\")) : ",
                        of(sort, d),
                        ")");
        };
    }

    private Fragment truth(int d) {
        Sort sort = Sort.BOOLEAN;
        return switch (random.nextInt(4)) {
            case 0, 1 -> Fragment.of(sort, "(", of(sort, d), any(" && ", " || ", " & ", " != "), of(sort, d), ")");
            case 2 -> Fragment.of(sort, "(", of(Sort.INT, d), any(" < ", " == ", " >= "), of(Sort.INT, d), ")");
            default -> Fragment.of(sort, "(f", any(" = ", " ^= "), of(sort, d), ")");
        };
    }
}
