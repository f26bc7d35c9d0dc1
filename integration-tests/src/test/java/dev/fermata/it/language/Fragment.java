package dev.fermata.it.language;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A piece of a random program: text and smaller fragments. Any fragment can be replaced by the simplest of its sort. A
 * {@link Level} among the pieces says how tightly the fragment after it must bind, so that parentheses stand only where
 * Java needs them or a fragment adds them.
 */
record Fragment(Sort sort, Level level, List<Object> pieces) {
    enum Sort {
        STATEMENT(";"),
        INT("1"),
        LONG("1L"),
        BOOLEAN("f"),
        STRING("\"s\""),
        BOXED("boxed"),
        OBJECT("o");

        final String simplest;

        Sort(String simplest) {
            this.simplest = simplest;
        }
    }

    enum Level {
        ASSIGNMENT,
        CONDITIONAL,
        OR("||"),
        AND("&&"),
        XOR("^"),
        BIT_AND("&"),
        EQUALITY("==", "!="),
        RELATIONAL("<", ">="),
        SHIFT("<<"),
        ADDITIVE("+", "-"),
        MULTIPLICATIVE("*", "/", "%"),
        UNARY,
        PRIMARY;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<String> operators;

        Level(String... operators) {
            this.operators = List.of(operators);
        }
    }

    static Fragment of(Sort sort, Object... pieces) {
        return at(sort, Level.PRIMARY, pieces);
    }

    static Fragment at(Sort sort, Level level, Object... pieces) {
        return new Fragment(sort, level, List.of(pieces));
    }

    @SuppressWarnings("EnumOrdinal") // The levels are in order of precedence.
    static Fragment binary(Sort sort, Fragment left, String operator, Fragment right) {
        Level level = Stream.of(Level.values())
                .filter(each -> each.operators.contains(operator))
                .findFirst()
                .orElseThrow();
        return at(sort, level, level, left, " " + operator + " ", Level.values()[level.ordinal() + 1], right);
    }

    static Fragment conditional(Fragment test, Fragment then, Fragment otherwise) {
        return at(then.sort, Level.CONDITIONAL, Level.OR, test, " ? ", then, " : ", Level.CONDITIONAL, otherwise);
    }

    /** The fragments that differ from this one by one simplification, the boldest first. Some will not compile. */
    List<Fragment> simplifications() {
        List<Fragment> simpler = new ArrayList<>(List.of(of(sort, sort.simplest)));
        pieces.stream()
                .filter(piece -> piece instanceof Fragment child && child.sort == sort)
                .forEach(child -> simpler.add((Fragment) child));
        for (int i = 0; i < pieces.size(); i++) {
            if (pieces.get(i) instanceof Fragment child) {
                for (Fragment replacement : child.simplifications()) {
                    List<Object> changed = new ArrayList<>(pieces);
                    changed.set(i, replacement);
                    simpler.add(new Fragment(sort, level, changed));
                }
            }
        }
        int length = toString().length();
        simpler.removeIf(candidate -> candidate.toString().length() >= length);
        return simpler;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        Level needed = Level.ASSIGNMENT;
        for (Object piece : pieces) {
            if (piece instanceof Level next) {
                needed = next;
            } else {
                text.append(
                        piece instanceof Fragment child && child.level.compareTo(needed) < 0
                                ? "(" + child + ")"
                                : piece);
                needed = Level.ASSIGNMENT;
            }
        }
        return text.toString();
    }
}
