package dev.fermata.processor.code;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** JLS 14.22 for the model. javac rejects both an unreachable statement and a missing return, so this must be exact. */
public final class Reachability extends Rewriter {
    private final Set<Label> broken = new HashSet<>();
    private boolean alive = true;

    private Reachability() {}

    /** Whether the statements can complete normally. */
    public static boolean completes(List<Stmt> statements) {
        Reachability analysis = new Reachability();
        analysis.statements(statements);
        return analysis.alive;
    }

    /** Whether a case with statements can complete normally, and so runs on into the next. */
    public static boolean fallsThrough(Stmt.Switch selection) {
        return selection.cases().stream()
                .limit(Math.max(0, selection.cases().size() - 1))
                .anyMatch(c -> !c.body().isEmpty() && completes(c.body()));
    }

    /** The statements without those that cannot be reached. */
    public static List<Stmt> prune(List<Stmt> statements) {
        return new Reachability().statements(statements);
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        if (!alive) {
            return statement instanceof Stmt.Comment ? List.of(statement) : List.of();
        }
        if (statement instanceof Stmt.If s) {
            List<Stmt> then = statements(s.then());
            boolean thenCompletes = alive;
            List<Stmt> otherwise = reached(s.otherwise());
            alive |= thenCompletes;
            return List.of(new Stmt.If(s.condition(), then, otherwise));
        }
        if (statement instanceof Stmt.Switch s) {
            List<Stmt.Case> cases =
                    s.cases().stream().map(c -> c.with(reached(c.body()))).toList();
            alive |= broken.contains(s.label())
                    || cases.stream().noneMatch(c -> c.constants().isEmpty());
            return List.of(new Stmt.Switch(s.label(), s.selector(), cases));
        }
        if (statement instanceof Stmt.Try s) {
            return List.of(attempt(s));
        }
        List<Stmt> rebuilt = super.statement(statement);
        if (statement instanceof Stmt.Plain s) {
            alive = s.completes();
        } else if (statement instanceof Stmt.Block s) {
            alive |= broken.contains(s.label());
        } else if (statement instanceof Stmt.Loop s) {
            alive = s.condition() != null || broken.contains(s.label());
        } else if (statement instanceof Stmt.Jump s) {
            if (!s.isContinue()) {
                broken.add(s.target());
            }
            alive = false;
        } else if (statement instanceof Stmt.Return || statement instanceof Stmt.Throw) {
            alive = false;
        }
        return rebuilt;
    }

    /** A finalizer is written behind a condition, so to javac it always completes. */
    private Stmt attempt(Stmt.Try s) {
        List<Stmt> body = statements(s.body());
        boolean completes = alive;
        List<Stmt.Catch> catches = new ArrayList<>();
        for (Stmt.Catch handler : s.catches()) {
            catches.add(new Stmt.Catch(handler.types(), handler.variable(), reached(handler.body())));
            completes |= alive;
        }
        List<Stmt> finalizer = s.finalizer() == null ? null : reached(s.finalizer());
        alive = completes;
        return new Stmt.Try(body, catches, finalizer);
    }

    private List<Stmt> reached(List<Stmt> statements) {
        alive = true;
        return statements(statements);
    }

    @Override
    protected Code mark(Mark mark) {
        if (mark instanceof Mark.Exit exit && !exit.arrives()) {
            return mark;
        }
        boolean before = alive;
        Code rebuilt = super.mark(mark);
        alive = before;
        return rebuilt;
    }
}
