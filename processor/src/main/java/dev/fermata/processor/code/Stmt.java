package dev.fermata.processor.code;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. Only those that hold a suspension are taken apart; any other is one {@link Plain}. */
public sealed interface Stmt {
    /** A whole statement that no pass needs to look into; {@code completes} is JLS 14.22's "can complete normally". */
    record Plain(Code code, boolean completes) implements Stmt {}

    /**
     * The author's comment, or else a note of ours, or with neither a blank line. A trailing one ends the line of the
     * statement before it.
     */
    record Comment(@Nullable Text authors, String note, boolean trailing) implements Stmt {
        public static Comment blankLine() {
            return note("", false);
        }

        public static Comment note(String note, boolean trailing) {
            return new Comment(null, note, trailing);
        }
    }

    /** A declaration; {@code prefix} is the user's own modifiers and type, where those still fit. */
    record Declare(
            Var variable, @Nullable Code prefix, @Nullable Code value) implements Stmt {
        public Declare(Var variable, @Nullable Code value) {
            this(variable, null, value);
        }
    }

    record Assign(Var variable, Code value) implements Stmt {}

    /** An expression statement. */
    record Evaluate(Code value) implements Stmt {}

    /**
     * A call of a twin whose operands are all evaluated. The next statement takes its {@link Mark.Slot#OUTCOME}.
     *
     * @param number its label, counted from 1 in the order of the text
     */
    record Suspend(int number, Mark.Call call) implements Stmt {}

    record Block(@Nullable Label label, List<Stmt> body) implements Stmt {}

    record If(Code condition, List<Stmt> then, List<Stmt> otherwise) implements Stmt {
        public If(Code condition, Stmt then) {
            this(condition, List.of(then), List.of());
        }
    }

    /** A loop that tests first. Its condition is never a constant; without one it is endless. */
    record Loop(Label label, @Nullable Code condition, List<Code> update, List<Stmt> body) implements Stmt {}

    /** A switch whose cases fall through. Its selector has no effects and is not changed by the cases. */
    record Switch(Label label, Code selector, List<Case> cases) implements Stmt {}

    /** A case with its constants, or with none the default; {@code isRule} if the author wrote it with an arrow. */
    record Case(List<Code> constants, List<Stmt> body, boolean isRule) {
        public Case with(List<Stmt> statements) {
            return new Case(constants, statements, isRule);
        }
    }

    record Try(
            List<Stmt> body, List<Catch> catches, @Nullable List<Stmt> finalizer) implements Stmt {}

    record Catch(Code types, Var variable, List<Stmt> body) {
        /** The clause that only stores in {@code failure} what passes through, for its finalizer to read. */
        public static Catch noting(Var failure) {
            return noting(failure, failure.copy("caught"));
        }

        private static Catch noting(Var failure, Var caught) {
            return new Catch(
                    Type.THROWABLE.use(),
                    caught,
                    List.of(new Assign(failure, caught.read()), new Throw(caught.read())));
        }

        /** The variable of a clause that {@link #noting} made; null for any other. */
        public @Nullable Var noted() {
            return !body.isEmpty() && body.get(0) instanceof Assign note && equals(noting(note.variable(), variable))
                    ? note.variable()
                    : null;
        }
    }

    /** A break or continue; {@code bare} if no untouched loop or switch lies between it and its target. */
    record Jump(boolean isContinue, Label target, boolean bare) implements Stmt {
        public static Jump breakOut(Label target) {
            return new Jump(false, target, true);
        }
    }

    /** A return of a value that has the method's result type, or that needs only boxing or widening to a supertype. */
    record Return(@Nullable Code value) implements Stmt {}

    record Throw(Code value) implements Stmt {}
}
