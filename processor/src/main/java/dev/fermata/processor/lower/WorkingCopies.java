package dev.fermata.processor.lower;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Copied;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Text;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the variables that the body should use through a local copy, and not in the frame's field itself: a parameter
 * that a closure captures, since that must be a local, and a variable that a loop may write many times between two
 * suspensions, since a local can stay in a register.
 */
final class WorkingCopies extends Rewriter {
    private final Set<Var> found = new HashSet<>();

    private WorkingCopies() {}

    static Predicate<Var> wanted(List<Stmt> statements, List<Var> parameters) {
        // A field takes more code than a local, which a large method has no room for.
        if (Weight.isLarge(statements)) {
            return variable -> true;
        }
        WorkingCopies search = new WorkingCopies();
        search.statements(statements);
        Captures.in(statements).stream().filter(parameters::contains).forEach(search.found::add);
        return search.found::contains;
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        if (statement instanceof Stmt.Loop loop && loop.body().stream().noneMatch(Stmt.Suspend.class::isInstance)) {
            found.addAll(Usage.of(loop).written());
        }
        return super.statement(statement);
    }

    @Override
    public Code code(Code code) {
        if (code instanceof Copied copied
                && copied.pieces().stream().anyMatch(piece -> piece instanceof Text text && text.hasLoop())) {
            found.addAll(Usage.of(code).written());
            return code;
        }
        return super.code(code);
    }
}
