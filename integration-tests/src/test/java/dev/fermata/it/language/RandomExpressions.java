package dev.fermata.it.language;

import dev.fermata.it.language.Fragment.Level;
import dev.fermata.it.language.Fragment.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random well-typed expressions with side effects, failures and suspensions in every operand position. */
final class RandomExpressions {
    /** Names for a local that hide a member of the host, or something that generated code says. */
    private static final List<String> SHADOWING = List.of(
            "depth",
            "width",
            "SIZE",
            "shared",
            "self",
            "result",
            "label",
            "completion",
            "resumeAt",
            "value",
            "thrown",
            "chosen",
            "Frames",
            "Objects",
            "dev",
            "java",
            "cases",
            "COROUTINE_SUSPENDED",
            "größe");

    private final Random random;

    /** The int variables in scope that may be read but not assigned. */
    final List<String> readable = new ArrayList<>();

    /** Those of them that a lambda may capture. */
    final List<String> capturable = new ArrayList<>();

    /** The variable whose declaration is being made, and which cannot be read yet. */
    String unassigned = "";

    /** Whether the class has the members of {@link RandomTypes}. */
    final boolean hasTypes;

    private int names;

    RandomExpressions(Random random, boolean hasTypes) {
        this.random = random;
        this.hasTypes = hasTypes;
    }

    String fresh(String prefix) {
        return prefix + names++;
    }

    String nameForLocal() {
        String name = SHADOWING.get(random.nextInt(SHADOWING.size()));
        return random.nextBoolean() || readable.contains(name) ? fresh("v") : name;
    }

    String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    Sort anySort() {
        List<Sort> values = List.of(Sort.INT, Sort.LONG, Sort.BOOLEAN, Sort.STRING, Sort.BOXED, Sort.OBJECT);
        return values.get(random.nextInt(values.size()));
    }

    Fragment of(Sort sort, int depth) {
        if (depth <= 0) {
            return leaf(sort);
        }
        int d = depth - 1;
        return switch (random.nextInt(12)) {
            case 0, 1, 2 -> Fragment.of(sort, "Pause.at(", of(sort, d), ")");
            case 3 -> Fragment.conditional(of(Sort.BOOLEAN, d), of(sort, d), of(sort, d));
            case 4 -> leaf(sort);
            case 5 -> Fragment.of(sort, "(", of(sort, depth), ")");
            default ->
                switch (sort) {
                    case INT ->
                        hasTypes && random.nextInt(3) == 0
                                ? new RandomTypes(random, this).integer(d)
                                : random.nextInt(3) == 0 ? binding(d) : integer(d);
                    case LONG ->
                        random.nextBoolean()
                                ? Fragment.binary(sort, of(sort, d), any("+", "*", "<<", "-"), of(Sort.INT, d))
                                : assignment(sort, "l " + any("=", "+=", "^="), of(sort, d));
                    case BOOLEAN -> truth(d);
                    case STRING -> text(d);
                    case BOXED -> assignment(sort, "boxed =", random.nextBoolean() ? of(Sort.INT, d) : of(sort, d));
                    default -> assignment(sort, "o =", of(anySort(), d));
                };
        };
    }

    private static Fragment assignment(Sort sort, String target, Fragment value) {
        return Fragment.at(sort, Level.ASSIGNMENT, target + " ", value);
    }

    private Fragment leaf(Sort sort) {
        String text = switch (sort) {
            case INT ->
                switch (random.nextInt(4)) {
                    case 0 -> readable.isEmpty() ? "a" : readable.get(random.nextInt(readable.size()));
                    case 1 -> member();
                    default ->
                        any("a", "b", "a++", "--b", "field++", "++field", "-field", "cells[1]", "0", "2", "7", "-1");
                };
            case LONG -> any("l", "3L", "l++", "LEAST");
            case BOOLEAN -> any("f", "!f", "(f = !f)", "(a < b)", "(a % 2 == 0)", "(b < WIDE)", "(YES == f)");
            case STRING -> any("s", "s", "\"x\"", "FACE", "name", "\"// $T \\\\\"");
            case BOXED -> any("boxed", "boxed", "Integer.valueOf(b)", "((Integer) null)");
            default -> "o";
        };
        return Fragment.at(sort, text.matches("[-+!].*") ? Level.UNARY : Level.PRIMARY, text);
    }

    /** An int that a lambda or class may read too. A simple name may mean a local. */
    private String member() {
        String name = any("field", "depth", "width", "shared", "count", "SIZE", "DROP", "(+TINY)", "(+QUOTE)");
        return name.equals(unassigned) ? "field" : name;
    }

    private String captured() {
        return capturable.isEmpty() || random.nextInt(3) == 0
                ? member()
                : capturable.get(random.nextInt(capturable.size()));
    }

    private Fragment integer(int d) {
        Sort sort = Sort.INT;
        String name = fresh("p");
        return switch (random.nextInt(16)) {
            case 0, 1, 2 -> Fragment.binary(sort, of(sort, d), any("+", "-", "*", "^", "/", "%"), of(sort, d));
            case 3 ->
                assignment(
                        sort,
                        any("a", "b", "field", "me(t).field", "HOST.this.depth", "count")
                                + any(" =", " +=", " -=", " *=", " /="),
                        of(sort, d));
            case 4 ->
                Fragment.at(
                        sort, Level.ASSIGNMENT, "cells[", masked(d, "3"), "]", any(" = ", " += ", " |= "), of(sort, d));
            case 5 -> Fragment.of(sort, "t.note(", of(sort, d), ")");
            case 6 ->
                Fragment.of(
                        sort,
                        any("plain", "twice"),
                        "(t, ",
                        of(random.nextInt(4) == 0 ? Sort.BOXED : sort, d),
                        ", ",
                        of(sort, d),
                        ")");
            case 7 -> Fragment.binary(sort, of(Sort.BOXED, d), "+", of(sort, d));
            case 8 -> Fragment.at(sort, Level.UNARY, "(int) (small += ", of(sort, d), ")");
            case 9 -> Fragment.at(sort, Level.UNARY, "(int) ", Level.UNARY, of(Sort.LONG, d));
            case 10 -> Fragment.at(sort, Level.UNARY, any("- ", "+ ", "~"), Level.UNARY, of(sort, d));
            case 11 ->
                Fragment.at(
                        sort,
                        Level.UNARY,
                        "switch (",
                        masked(d, "3"),
                        ") { case 0 -> ",
                        of(sort, d),
                        "; case 1, 2 -> { if (",
                        of(Sort.BOOLEAN, d),
                        ") yield " + any("0 + ", "(int) "),
                        Level.UNARY,
                        of(sort, d),
                        "; yield 5; } default -> 9; }");
            case 12 ->
                Fragment.conditional(
                        Fragment.at(
                                Sort.BOOLEAN,
                                Level.AND,
                                Level.PRIMARY,
                                of(Sort.OBJECT, d),
                                " instanceof Integer " + name + " && ",
                                Level.XOR,
                                of(Sort.BOOLEAN, d)),
                        Fragment.binary(sort, Fragment.of(sort, name), "+", of(sort, d)),
                        Fragment.of(sort, "4"));
            case 13 -> Fragment.of(sort, "(new int[] {", of(sort, d), ", ", of(sort, d), "})[", masked(d, "1"), "]");
            case 14 -> Fragment.of(sort, "apply(() -> ", any("Pause.at(1) + ", ""), captured(), ", ", of(sort, d), ")");
            default ->
                Fragment.conditional(
                        of(Sort.BOOLEAN, d),
                        Fragment.of(sort, "Pause.failInt(new IllegalStateException(\"" + name + "\"))"),
                        of(sort, d));
        };
    }

    /** Code whose result shows which overload, member or class a name was taken for. */
    private Fragment binding(int d) {
        Sort sort = Sort.INT;
        return switch (random.nextInt(9)) {
            case 0, 1 -> Fragment.of(sort, "show(t, ", of(random.nextBoolean() ? sort : anySort(), d), ")");
            case 2 ->
                Fragment.of(
                        sort, "show(t, ", Fragment.binary(sort, of(sort, d), any("/", "-", "<<"), of(sort, d)), ")");
            case 3 ->
                Fragment.of(sort, any("own(", "HOST.this.own("), of(random.nextBoolean() ? sort : Sort.LONG, d), ")");
            case 4 -> Fragment.of(sort, "later(", of(sort, d), ")");
            case 5 ->
                Fragment.of(
                        sort,
                        "pick(() -> ",
                        any(captured(), captured(), "field++", "own(2)", "{ field += 2; }"),
                        any(")", ", 1)"));
            case 6 ->
                Fragment.of(
                        sort,
                        "map(",
                        any("HOST.this::own", "x -> x / " + captured(), "Math::abs"),
                        ", ",
                        of(sort, d),
                        ")");
            case 7 -> Fragment.of(sort, "hold(() -> Pause.at(" + captured() + "), ", of(sort, d), ")");
            default ->
                Fragment.of(
                        sort,
                        "new Rival() { @Override public int value() { return " + captured() + any(" - ", " * ")
                                + any("support.Token.id()", "Token.id()", "width", "own(self)", "map(me(t)::own, 1)")
                                + "; } }.value()");
        };
    }

    Fragment masked(int d, String mask) {
        return Fragment.binary(Sort.INT, of(Sort.INT, d), "&", Fragment.of(Sort.INT, mask));
    }

    private Fragment text(int d) {
        Sort sort = Sort.STRING;
        return switch (random.nextInt(5)) {
            case 0, 1 -> Fragment.of(sort, "cut(", Fragment.binary(sort, of(sort, d), "+", of(anySort(), d)), ")");
            case 2 -> Fragment.of(sort, "cut(" + any("HOST.super.greet(", "greet(", "shout("), of(sort, d), "))");
            default -> Fragment.at(sort, Level.ASSIGNMENT, "s = cut(s += ", of(anySort(), d), ")");
        };
    }

    private Fragment truth(int d) {
        Sort sort = Sort.BOOLEAN;
        return switch (random.nextInt(5)) {
            case 0, 1 -> Fragment.binary(sort, of(sort, d), any("&&", "||", "&", "!="), of(sort, d));
            case 2 -> Fragment.binary(sort, of(Sort.INT, d), any("<", "==", ">="), of(Sort.INT, d));
            case 3 -> Fragment.at(sort, Level.UNARY, "!", Level.UNARY, of(sort, d));
            default -> assignment(sort, "f " + any("=", "^="), of(sort, d));
        };
    }
}
