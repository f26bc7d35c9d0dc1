package dev.fermata.processor.model;

import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import java.util.List;
import java.util.Set;

/** A lowered body, ready to be written. */
public sealed interface Machine {
    /** The body as it was read. */
    Body source();

    List<Stmt> statements();

    /** The variables that must have names of their own in the whole body. */
    List<Var> outermost();

    /** The twin's last parameter. */
    Var completion();

    /**
     * A body that needs no frame, and hands its completion on if it calls a twin.
     *
     * @param captured the variables that its plain lambdas and local classes use
     */
    record Frameless(Body source, List<Stmt> statements, List<Var> outermost, Var completion, Set<Var> captured)
            implements Machine {}

    /**
     * The body of {@code invokeSuspend}.
     *
     * @param fields the variables that are saved in the frame
     * @param released those of them that may hold an object when a resumed frame finishes
     * @param states the start, and then each suspension
     */
    record Framed(
            Body source,
            List<Stmt> statements,
            List<Var> outermost,
            Var completion,
            Var result,
            Var label,
            List<Type> thrown,
            List<Var> fields,
            List<Var> released,
            List<State> states)
            implements Machine {}

    /** A value of the label, and the call that the frame then waits for. */
    record State(int label, Site site) {}
}
