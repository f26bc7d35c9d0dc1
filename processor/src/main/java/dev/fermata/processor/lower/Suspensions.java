package dev.fermata.processor.lower;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Finds the suspensions of statements that have been spilled. */
final class Suspensions extends Rewriter {
    private final List<Stmt.Suspend> found = new ArrayList<>();

    private Suspensions() {}

    /** In the order of the text, which is that of their labels. */
    static List<Stmt.Suspend> in(List<Stmt> statements) {
        Suspensions search = new Suspensions();
        search.statements(statements);
        return search.found;
    }

    static List<Integer> labels(List<Stmt> statements) {
        return in(statements).stream().map(Stmt.Suspend::number).toList();
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        if (statement instanceof Stmt.Suspend suspend) {
            found.add(suspend);
        }
        return super.statement(statement);
    }

    @Override
    public Code code(Code code) {
        return code;
    }
}
