package dev.fermata.it.language;

import dev.fermata.it.language.Fragment.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A random method body that compiles and ends. A block may end in a jump only where its statement can still complete.
 */
final class RandomProgram {
    private final Random random;
    private final RandomExpressions expressions;

    /** The jumps that are legal here. */
    private List<String> jumps = List.of();

    private RandomProgram(long seed) {
        // Neighbouring seeds would give Random the same first values.
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.expressions = new RandomExpressions(random, RandomTypes.areIn(seed));
    }

    static Fragment body(long seed) {
        RandomProgram program = new RandomProgram(seed);
        return program.guarded();
    }

    /** Catches what the block throws, so that most programs go on to show their variables. */
    private Fragment guarded() {
        return statement(
                "try ", block(random.nextInt(5) == 0 ? 3 : 2, false), " catch (RuntimeException e) { t.log(e); }\n");
    }

    private Fragment block(int depth, boolean mayJump) {
        int readable = expressions.readable.size();
        int capturable = expressions.capturable.size();
        List<Object> pieces = new ArrayList<>(List.of("{\n"));
        for (int count = 1 + random.nextInt(depth == 0 ? 2 : 3); count > 0; count--) {
            pieces.add(any(depth));
            pieces.add("\n");
        }
        if (mayJump && random.nextInt(4) == 0) {
            pieces.add(jump());
        }
        pieces.add("}");
        expressions.readable.subList(readable, expressions.readable.size()).clear();
        expressions
                .capturable
                .subList(capturable, expressions.capturable.size())
                .clear();
        return statement(pieces.toArray());
    }

    private Fragment any(int depth) {
        int d = depth - 1;
        return switch (random.nextInt(depth == 0 ? 6 : 18)) {
            case 0 -> statement("t.log(", value(expressions.anySort()), ", ", value(expressions.anySort()), ");");
            case 1 ->
                statement(
                        expressions.any("a", "b", "field", "cells[0]"),
                        expressions.any(" = ", " += "),
                        value(Sort.INT),
                        ";");
            case 2 ->
                statement(expressions.any(
                        "Pause.here();",
                        "t.log(a, b, s);",
                        "a++;",
                        "s = cut(s + b);",
                        "if (f) a--; else ++field;",
                        "do --count; while (!YES);"));
            case 3 -> declaration();
            case 4, 5 -> statement("if (", value(Sort.BOOLEAN), ") ", jump());
            case 6 -> statement("if (", value(Sort.BOOLEAN), ") ", block(d, true));
            case 7 -> statement("if (", value(Sort.BOOLEAN), ") ", block(d, true), " else ", block(d, false));
            case 8, 9 -> loop(d);
            case 10 -> selection(d);
            case 11 -> {
                String label = expressions.fresh("block");
                yield statement(label + ": ", with(List.of("break " + label + ";"), () -> block(d, false)));
            }
            case 12 ->
                statement(
                        "try (Resource " + expressions.fresh("r") + " = new Resource(t, ",
                        value(Sort.INT),
                        ")) ",
                        block(d, false));
            case 15 -> ladder(d);
            case 13, 14 ->
                statement(
                        "if (t.note(true)) try ",
                        block(d, true),
                        random.nextBoolean() ? handler("IllegalStateException", d) : "",
                        " finally ",
                        block(d, random.nextInt(3) == 0));
            default ->
                statement(
                        "try ",
                        block(d, false),
                        handler(
                                (expressions.hasTypes && random.nextBoolean() ? "Stop" : "IllegalStateException")
                                        + " | ArithmeticException",
                                d),
                        random.nextBoolean() ? handler("RuntimeException", d) : "");
        };
    }

    private Fragment ladder(int depth) {
        List<Object> pieces = new ArrayList<>();
        for (int rungs = 2 + random.nextInt(4); rungs > 0; rungs--) {
            pieces.addAll(List.of("if (", value(Sort.BOOLEAN), ") ", block(rungs == 1 ? depth : 0, true), " else "));
        }
        pieces.add(block(0, false));
        return statement(pieces.toArray());
    }

    private Fragment declaration() {
        String name = expressions.nameForLocal();
        String other = expressions.fresh("w");
        expressions.unassigned = name;
        Fragment declaration = switch (random.nextInt(5)) {
            case 0, 1 ->
                statement(
                        expressions.any("int ", "var ", "final int "),
                        name + " = 0 + ",
                        Fragment.Level.UNARY,
                        value(Sort.INT),
                        ";");
            case 2 ->
                statement(
                        "int " + other + " = ",
                        value(Sort.INT),
                        ", " + name + " = " + other + " + 1, " + other + "s[] = {};");
            case 3 -> statement("final int " + name + " = " + expressions.any("-5", "DROP * 2", "6") + ";");
            default ->
                statement(
                        "int " + name + "; if (",
                        value(Sort.BOOLEAN),
                        ") " + name + " = ",
                        value(Sort.INT),
                        "; else " + name + " = 8;");
        };
        expressions.unassigned = "";
        expressions.readable.add(name);
        expressions.capturable.add(name);
        return declaration;
    }

    private Fragment handler(String types, int depth) {
        String name = expressions.fresh("e");
        return statement(
                " catch (" + types + " " + name + ") { ",
                block(depth, false),
                " t.log(" + name + "); ",
                random.nextInt(4) == 0 ? "throw " + name + ";" : "",
                "}");
    }

    private Fragment loop(int depth) {
        String label = expressions.fresh("loop");
        String i = expressions.fresh("i");
        Fragment condition = value(Sort.BOOLEAN);
        Fragment number = value(Sort.INT);
        expressions.readable.add(i);
        Fragment body = with(
                List.of("break;", "continue;", "break " + label + ";", "continue " + label + ";"),
                () -> block(depth, true));
        expressions.readable.remove(i);
        return switch (random.nextInt(6)) {
            case 0 -> statement(label + ": for (int " + i + " = 0; " + i + " < 2; " + i + "++) ", body);
            case 1 ->
                statement(
                        label + ": for (int " + i + " = 0; " + i + " < 3 && ",
                        Fragment.Level.XOR,
                        condition,
                        "; " + i + "++, t.log(",
                        number,
                        ")) ",
                        body);
            case 2 ->
                statement(
                        "{ int " + i + " = 0; " + label + ": while (" + i + "++ < 3 && ",
                        Fragment.Level.XOR,
                        condition,
                        ") ",
                        body,
                        " }");
            case 3 ->
                statement(
                        "{ int " + i + " = 0; if (t.note(true)) " + label + ": do ",
                        "{ if (t.note(true)) ",
                        body,
                        "} while (" + i + "++ < 2 && ",
                        Fragment.Level.XOR,
                        condition,
                        "); }");
            case 4 -> statement(label + ": for (int " + i + " : new int[] {4, ", number, "}) ", body);
            default -> statement(label + ": for (int " + i + " : List.of(4, ", number, ")) ", body);
        };
    }

    private Fragment selection(int depth) {
        Fragment selector = expressions.masked(random.nextInt(3), "3");
        return with(
                List.of("break;"),
                () -> random.nextBoolean()
                        ? statement(
                                "switch (",
                                selector,
                                ") { case 0: ",
                                block(depth, true),
                                " default: ",
                                block(depth, true),
                                " case 1: case 2: ",
                                block(depth, false),
                                "}")
                        : statement(
                                "switch (\"\" + (",
                                selector,
                                ")) { case \"0\" -> ",
                                block(depth, true),
                                " case \"1\", \"2\" -> ",
                                block(depth, true),
                                "}"));
    }

    private Fragment jump() {
        if (!jumps.isEmpty() && random.nextInt(4) > 0) {
            return statement(jumps.get(random.nextInt(jumps.size())));
        }
        return random.nextInt(3) == 0
                ? statement("return ", value(random.nextBoolean() ? Sort.INT : Sort.LONG), ";")
                : statement("throw new IllegalStateException(", value(Sort.STRING), ");");
    }

    private Fragment with(List<String> more, Supplier<Fragment> inside) {
        List<String> outer = jumps;
        jumps = Stream.concat(outer.stream(), more.stream()).toList();
        Fragment fragment = inside.get();
        jumps = outer;
        return fragment;
    }

    private Fragment value(Sort sort) {
        return expressions.of(sort, random.nextInt(8) == 0 ? 3 : random.nextInt(3));
    }

    private static Fragment statement(Object... pieces) {
        return Fragment.of(Sort.STATEMENT, pieces);
    }
}
