package dev.fermata.processor.code;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Code that is more than syntax: the reader leaves it for a pass of the lowering to act on. */
public sealed interface Mark extends Code {
    /** What only the finished frame can supply. */
    enum Slot implements Mark {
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
    record Operand(Code value, Var temporary, Saving saving) implements Mark {}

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
     * @param throwsNoMore whether javac is sure to find that it throws no more than the user's call does
     */
    record Call(Code invocation, @Nullable Var result, Site site, boolean throwsNoMore) implements Mark {}

    /** Statements, and then a value that may use the variables they declare. */
    record Sequence(List<Stmt> before, Code value) implements Mark {
        @Override
        public Precedence precedence() {
            return Precedence.ASSIGNMENT;
        }
    }

    /**
     * A jump or return that leaves otherwise untouched code.
     *
     * @param arrives false if a {@code finally} on its way cannot complete
     * @param inFinalizer whether it stands in a {@code finally}, where another exit may be pending
     */
    record Exit(List<Stmt> statements, boolean arrives, boolean inFinalizer) implements Mark {}

    /**
     * Statements of ours among the author's.
     *
     * @param inBlock false if they stand in a list of statements, and what they declare must stay in scope there
     */
    record Inline(List<Stmt> statements, boolean inBlock) implements Mark {}

    /** The body of a lambda of ours, with a line for each statement. */
    record Lines(List<Stmt> statements) implements Mark {}

    /** Code that needs the variables in {@code captured} to be effectively final; {@code cast} fixes a lambda's type. */
    record Closure(Code code, Form form, List<Var> captured, List<Type> cast) implements Mark {}

    enum Form {
        EXPRESSION,
        STATEMENT,
        CLASS_DECLARATION
    }

    /** An {@code instanceof} that declares {@code bindings}; if negated, they may be in scope after its statement. */
    record Match(Code test, List<Var> bindings, boolean negated) implements Mark {}
}
