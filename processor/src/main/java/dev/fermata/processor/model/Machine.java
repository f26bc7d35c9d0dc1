package dev.fermata.processor.model;

import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Var;
import java.util.List;

/** A lowered body, ready to be written. */
public sealed interface Machine {
    /** The body as it was read. */
    Body source();

    List<Stmt> statements();

    /** The variables that must have names of their own in the whole body. */
    List<Var> outermost();

    /** The twin's last parameter. */
    Var completion();

    /** A body that needs no frame, and hands its completion on if it calls a twin. */
    record Frameless(Body source, List<Stmt> statements, List<Var> outermost, Var completion) implements Machine {}

    /**
     * The body of {@code invokeSuspend}.
     *
     * @param fields the variables that are saved in the frame
     * @param lines the line of each label
     */
    record Framed(
            Body source,
            List<Stmt> statements,
            List<Var> outermost,
            Var completion,
            Var result,
            Var label,
            List<Var> fields,
            List<Integer> lines)
            implements Machine {}
}
