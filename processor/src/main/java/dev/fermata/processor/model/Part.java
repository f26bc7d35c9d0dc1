package dev.fermata.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of {@link Code}. */
public sealed interface Part {
    /** Text whose line breaks are {@code \n}, and whose later lines are indented relative to its statement. */
    record Text(String text) implements Part {}

    record TypeUse(Type type) implements Part {}

    record Local(Var variable, Access access) implements Part {}

    enum Access {
        READ,
        WRITE,
        UPDATE,
        DECLARE
    }

    /** What only the finished frame can supply. */
    enum Slot implements Part {
        /** The continuation to hand to a twin. */
        CONTINUATION,
        /** The value of the suspending call just made, as an {@code Object}; it throws if the call failed. */
        OUTCOME
    }

    /**
     * An operand of an operator or call that has a suspension in some operand.
     *
     * @param temporary where the value waits if a later operand suspends
     */
    record Operand(Code value, Var temporary, Saving saving) implements Part {}

    /** What Java does to an operand before it evaluates the next. */
    enum Saving {
        /** Nothing, and evaluating it later is the same: a constant or a lambda. */
        NEEDLESS,
        VALUE,
        /** It is unboxed or otherwise checked against null. */
        NON_NULL,
        /** It is converted to a string. */
        TEXT,
        /** It takes its type from the user's call, which the twin's would not repeat, so it is saved in any case. */
        TYPED
    }

    /**
     * A call of a twin.
     *
     * @param result where its value waits; null for a void method
     * @param forwardable whether its result, if returned at once, needs no conversion
     */
    record Call(Code invocation, @Nullable Var result, Site site, boolean forwardable) implements Part {}

    /** Statements, and then a value that may use the variables they declare. */
    record Sequence(List<Stmt> before, Code value) implements Part {}

    /**
     * A jump or return that leaves otherwise untouched code.
     *
     * @param arrives false if a {@code finally} on its way cannot complete
     * @param inFinalizer whether it stands in a {@code finally}, where another exit may be pending
     */
    record Exit(List<Stmt> statements, boolean arrives, boolean inFinalizer) implements Part {}

    /**
     * Code that needs the variables in {@code captured} to be effectively final; {@code cast} fixes a lambda's type.
     */
    record Closure(Code code, Form form, List<Var> captured, Code cast) implements Part {}

    enum Form {
        EXPRESSION,
        STATEMENT_EXPRESSION,
        STATEMENT,
        CLASS_DECLARATION
    }

    /** An {@code instanceof} that declares {@code bindings}; if negated, they may be in scope after its statement. */
    record Match(Code test, List<Var> bindings, boolean negated) implements Part {}
}
