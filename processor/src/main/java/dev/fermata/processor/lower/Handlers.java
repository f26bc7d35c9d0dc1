package dev.fermata.processor.lower;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Reachability;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Moves each {@code catch} and {@code finally} that suspends out of its {@code try}, because a resumed frame can enter
 * a handler only by an exception.
 *
 * <pre>
 * try { if (c) return a(); }     Throwable thrown = null;
 * finally { b(); }               guarded: try { if (c) { returned = a(); exit = 1; break guarded; } exit = 0; }
 *                                catch (Throwable caught) { thrown = caught; }
 *                                b();
 *                                if (thrown != null) throw thrown;
 *                                if (exit == 1) return returned;
 * </pre>
 *
 * Afterwards a {@code try} suspends only in its body. Each finalizer is written once, so output grows linearly.
 */
final class Handlers extends Rewriter {
    /** javac copies a finalizer to each suspension in its {@code try}, so one with more of them moves out too. */
    private static final int MOST_COPIES = 4;

    private final Type returns;
    private final boolean throwsAnything;
    private int loops;

    private Handlers(Type returns, boolean throwsAnything) {
        this.returns = returns;
        this.throwsAnything = throwsAnything;
    }

    static List<Stmt> run(List<Stmt> statements, Type returns, boolean throwsAnything) {
        return new Handlers(returns, throwsAnything).statements(statements);
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        int entered = statement instanceof Stmt.Loop ? 1 : 0;
        loops += entered;
        List<Stmt> rebuilt = super.statement(statement);
        loops -= entered;
        if (!(rebuilt.get(0) instanceof Stmt.Try s)) {
            return rebuilt;
        }
        List<Stmt> finalizer = s.finalizer();
        boolean catchSuspends =
                s.catches().stream().anyMatch(c -> Usage.of(c.body()).suspends());
        boolean finalizerMoves = finalizer != null
                && (Usage.of(finalizer).suspends() || Usage.of(s).suspensions() > MOST_COPIES);
        if (!catchSuspends && !finalizerMoves) {
            return rebuilt;
        }
        Var noted = s.catches().size() == 1 ? s.catches().get(0).noted() : null;
        if (finalizer != null && noted != null) {
            return moveFinalizer(s.body(), finalizer, noted);
        }
        List<Stmt> guarded = s.catches().isEmpty()
                ? s.body()
                : catchSuspends ? moveCatches(s) : List.of(new Stmt.Try(s.body(), s.catches(), null));
        if (finalizer == null) {
            return guarded;
        }
        if (!finalizerMoves) {
            return List.of(new Stmt.Try(guarded, List.of(), finalizer));
        }
        Var thrown = new Var("thrown", Type.THROWABLE);
        // It starts as null, and only a loop comes here twice.
        Stmt declaration = new Stmt.Declare(thrown, loops == 0 ? null : Code.literal(null));
        return Stream.concat(Stream.of(declaration), moveFinalizer(guarded, finalizer, thrown).stream())
                .toList();
    }

    /** Each moved handler follows a block that its clause breaks out of; all else breaks past them. */
    private static List<Stmt> moveCatches(Stmt.Try s) {
        Label done = new Label("attempt");
        boolean completes = Reachability.completes(s.body());
        List<Stmt> declarations = new ArrayList<>();
        List<Stmt.Catch> clauses = new ArrayList<>();
        Map<Label, List<Stmt>> moved = new LinkedHashMap<>();
        for (Stmt.Catch clause : s.catches()) {
            if (!Usage.of(clause.body()).suspends()) {
                clauses.add(new Stmt.Catch(
                        clause.types(), clause.variable(), then(clause.body(), Stmt.Jump.breakOut(done))));
                continue;
            }
            Label entry = new Label("handler");
            Var caught = clause.variable().copy("caught");
            List<Stmt> store = List.of(new Stmt.Assign(clause.variable(), caught.read()));
            declarations.add(new Stmt.Declare(clause.variable(), null));
            clauses.add(new Stmt.Catch(
                    clause.types(), caught, moved.isEmpty() ? store : then(store, Stmt.Jump.breakOut(entry))));
            moved.put(entry, clause.body());
        }
        List<Stmt> body =
                List.of(new Stmt.Try(completes ? then(s.body(), Stmt.Jump.breakOut(done)) : s.body(), clauses, null));
        boolean first = true;
        for (Map.Entry<Label, List<Stmt>> handler : moved.entrySet()) {
            List<Stmt> before =
                    first ? body : List.of(new Stmt.Block(handler.getKey(), then(body, Stmt.Jump.breakOut(done))));
            body = Stream.concat(before.stream(), handler.getValue().stream()).toList();
            first = false;
        }
        List<Stmt> all = Stream.concat(declarations.stream(), body.stream()).toList();
        return clauses.size() == 1 && !completes ? all : List.of(new Stmt.Block(done, all));
    }

    /** {@code thrown} is declared already, and null. */
    private List<Stmt> moveFinalizer(List<Stmt> guarded, List<Stmt> finalizer, Var thrown) {
        Var caught = thrown.copy("e");
        PendingExits exits = new PendingExits(guarded, returns);
        Stmt.Catch record =
                new Stmt.Catch(Type.THROWABLE.use(), caught, List.of(new Stmt.Assign(thrown, caught.read())));

        List<Stmt> out = new ArrayList<>(exits.declarations());
        out.add(exits.around(record));
        out.add(Stmt.Comment.note("finally", false));
        // Its variables must not be in scope in the statements that follow.
        out.addAll(
                Usage.of(finalizer).suspends() || Usage.of(finalizer).declared().isEmpty()
                        ? finalizer
                        : List.of(new Stmt.Block(null, finalizer)));
        out.add(new Stmt.If(
                thrown.read().with(Operator.NOT_EQUAL_TO, Code.literal(null)),
                throwsAnything ? new Stmt.Throw(thrown.read()) : Api.rethrow(thrown)));
        out.addAll(exits.replay());
        return out;
    }

    private static List<Stmt> then(List<Stmt> statements, Stmt last) {
        return Stream.concat(statements.stream(), Stream.of(last)).toList();
    }
}
