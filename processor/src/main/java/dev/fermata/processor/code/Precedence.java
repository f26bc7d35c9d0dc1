package dev.fermata.processor.code;

/** The levels of Java's expressions (JLS 15), the loosest first. */
public enum Precedence {
    /** Also a lambda, and anything else that takes in whatever follows it. */
    ASSIGNMENT,
    CONDITIONAL,
    OR,
    AND,
    BIT_OR,
    XOR,
    BIT_AND,
    EQUALITY,
    RELATIONAL,
    SHIFT,
    ADDITIVE,
    MULTIPLICATIVE,
    /** It begins with a plus or a minus, which would turn a cast to a class before it into a sum. */
    SIGNED,
    UNARY,
    POSTFIX,
    PRIMARY;

    @SuppressWarnings("EnumOrdinal") // The order is what this enum states.
    public Precedence tighter() {
        return values()[ordinal() + 1];
    }
}
