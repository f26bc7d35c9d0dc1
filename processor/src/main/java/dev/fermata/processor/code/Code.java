package dev.fermata.processor.code;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression, or any other piece of Java. It is never a string: only the printer makes text, so only the printer
 * can get parentheses, spaces, escapes or qualified names wrong.
 */
public sealed interface Code permits Syntax, Mark, Copied {
    /** How tightly the printed code holds together. */
    default Precedence precedence() {
        return Precedence.PRIMARY;
    }

    /** Whether a semicolon makes a statement of it (JLS 14.8). */
    default boolean isStatementExpression() {
        return false;
    }

    default Code field(CharSequence name) {
        return new Syntax.Member(this, name.toString());
    }

    default Code call(String name, Code... arguments) {
        return call(name, List.of(arguments));
    }

    default Code call(String name, List<Code> arguments) {
        return new Syntax.Call(this, List.of(), name, arguments);
    }

    default Code cast(Type type) {
        return cast(List.of(type));
    }

    /** A cast to the intersection of {@code types}, or with none this code itself. */
    default Code cast(List<Type> types) {
        return types.isEmpty() ? this : new Syntax.Cast(types, this);
    }

    default Code not() {
        return new Syntax.Unary(Operator.NOT, this);
    }

    default Code with(Operator operator, Code right) {
        return new Syntax.Binary(operator, this, right);
    }

    /** A number, character, string or boolean; or null. */
    static Code literal(@Nullable Object value) {
        return new Syntax.Literal(value, null);
    }

    static List<Code> reads(List<Var> variables) {
        return variables.stream().map(Var::read).toList();
    }
}
