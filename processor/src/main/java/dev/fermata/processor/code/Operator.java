package dev.fermata.processor.code;

/** Java's unary and binary operators. Most are named as javac names their trees. */
public enum Operator {
    POSTFIX_INCREMENT("++", Precedence.POSTFIX),
    POSTFIX_DECREMENT("--", Precedence.POSTFIX),
    NOT("!", Precedence.UNARY),
    BITWISE_COMPLEMENT("~", Precedence.UNARY),
    PREFIX_INCREMENT("++", Precedence.SIGNED),
    PREFIX_DECREMENT("--", Precedence.SIGNED),
    UNARY_PLUS("+", Precedence.SIGNED),
    UNARY_MINUS("-", Precedence.SIGNED),
    MULTIPLY("*", Precedence.MULTIPLICATIVE),
    DIVIDE("/", Precedence.MULTIPLICATIVE),
    REMAINDER("%", Precedence.MULTIPLICATIVE),
    PLUS("+", Precedence.ADDITIVE),
    MINUS("-", Precedence.ADDITIVE),
    LEFT_SHIFT("<<", Precedence.SHIFT),
    RIGHT_SHIFT(">>", Precedence.SHIFT),
    UNSIGNED_RIGHT_SHIFT(">>>", Precedence.SHIFT),
    LESS_THAN("<", Precedence.RELATIONAL),
    GREATER_THAN(">", Precedence.RELATIONAL),
    LESS_THAN_EQUAL("<=", Precedence.RELATIONAL),
    GREATER_THAN_EQUAL(">=", Precedence.RELATIONAL),
    INSTANCE_OF("instanceof", Precedence.RELATIONAL),
    EQUAL_TO("==", Precedence.EQUALITY),
    NOT_EQUAL_TO("!=", Precedence.EQUALITY),
    AND("&", Precedence.BIT_AND),
    XOR("^", Precedence.XOR),
    OR("|", Precedence.BIT_OR),
    CONDITIONAL_AND("&&", Precedence.AND),
    CONDITIONAL_OR("||", Precedence.OR),
    ASSIGNMENT("=", Precedence.ASSIGNMENT),
    MULTIPLY_ASSIGNMENT("*=", Precedence.ASSIGNMENT),
    DIVIDE_ASSIGNMENT("/=", Precedence.ASSIGNMENT),
    REMAINDER_ASSIGNMENT("%=", Precedence.ASSIGNMENT),
    PLUS_ASSIGNMENT("+=", Precedence.ASSIGNMENT),
    MINUS_ASSIGNMENT("-=", Precedence.ASSIGNMENT),
    LEFT_SHIFT_ASSIGNMENT("<<=", Precedence.ASSIGNMENT),
    RIGHT_SHIFT_ASSIGNMENT(">>=", Precedence.ASSIGNMENT),
    UNSIGNED_RIGHT_SHIFT_ASSIGNMENT(">>>=", Precedence.ASSIGNMENT),
    AND_ASSIGNMENT("&=", Precedence.ASSIGNMENT),
    XOR_ASSIGNMENT("^=", Precedence.ASSIGNMENT),
    OR_ASSIGNMENT("|=", Precedence.ASSIGNMENT);

    private final String symbol;
    private final Precedence precedence;

    Operator(String symbol, Precedence precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    public String symbol() {
        return symbol;
    }

    public Precedence precedence() {
        return precedence;
    }

    public boolean assigns() {
        return precedence == Precedence.ASSIGNMENT || symbol.equals("++") || symbol.equals("--");
    }

    /** For {@code +=}, {@code +}. */
    public Operator withoutAssignment() {
        return valueOf(name().replace("_ASSIGNMENT", ""));
    }

    /** Where the operand before the symbol stands. */
    public Position left() {
        return assigns() ? Position.TARGET : Position.atLeast(precedence);
    }

    /** Where the operand after the symbol stands. */
    public Position right() {
        return Position.atLeast(
                switch (precedence) {
                    case ASSIGNMENT -> precedence;
                    case SIGNED, UNARY -> Precedence.SIGNED;
                    default -> precedence.tighter();
                });
    }
}
