package dev.fermata.processor.code;

/** What a place in the grammar asks of the code that stands in it. The printer makes any code fit. */
public record Position(Precedence loosest, Role role) {
    public static final Position ANY = atLeast(Precedence.ASSIGNMENT);
    public static final Position TARGET = atLeast(Precedence.PRIMARY);
    public static final Position STATEMENT = new Position(Precedence.ASSIGNMENT, Role.STATEMENT);
    public static final Position VALUE_ONLY = new Position(Precedence.ASSIGNMENT, Role.VALUE_ONLY);
    public static final Position YIELDED = new Position(Precedence.ASSIGNMENT, Role.YIELDED);

    public enum Role {
        OPERAND,
        /** Its value is dropped, so it must be a statement expression. */
        STATEMENT,
        /** The body of a lambda that fits no void method, and so must not become a statement expression. */
        VALUE_ONLY,
        /** It follows {@code yield}, where javac can take a parenthesis for the start of a call. */
        YIELDED
    }

    public static Position atLeast(Precedence loosest) {
        return new Position(loosest, Role.OPERAND);
    }

    public static Position castOperand(boolean toPrimitive) {
        return atLeast(toPrimitive ? Precedence.SIGNED : Precedence.UNARY);
    }
}
