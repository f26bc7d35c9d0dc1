package dev.fermata.processor.lower;

import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Label;
import dev.fermata.processor.model.Rewriter;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Usage;
import dev.fermata.processor.model.Var;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Moves each {@code catch} and {@code finally} that suspends out of its {@code try}, because a resumed frame can enter
 * a handler only by an exception.
 *
 * <pre>
 * try { return a(); }            Throwable thrown = null; int exit = 0;
 * finally { b(); }               guarded: try { returned = a(); exit = 1; break guarded; }
 *                                catch (Throwable caught) { thrown = caught; }
 *                                b();
 *                                if (thrown != null) throw thrown;
 *                                if (exit == 1) return returned;
 * </pre>
 *
 * Afterwards a {@code try} suspends only in its body. Each finalizer is written once, so output grows linearly.
 */
final class Handlers extends Rewriter {
    private final Type returns;

    private Handlers(Type returns) {
        this.returns = returns;
    }

    static List<Stmt> run(List<Stmt> statements, Type returns) {
        return new Handlers(returns).statements(statements);
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        List<Stmt> rebuilt = super.statement(statement);
        if (!(rebuilt.get(0) instanceof Stmt.Try s)) {
            return rebuilt;
        }
        List<Stmt> finalizer = s.finalizer();
        boolean catchSuspends =
                s.catches().stream().anyMatch(c -> Usage.of(c.body()).suspends());
        boolean finalizerSuspends = finalizer != null && Usage.of(finalizer).suspends();
        if (!catchSuspends && !finalizerSuspends) {
            return rebuilt;
        }
        List<Stmt> guarded = s.catches().isEmpty()
                ? s.body()
                : List.of(catchSuspends ? moveCatches(s) : new Stmt.Try(s.body(), s.catches(), null));
        if (finalizer == null) {
            return guarded;
        }
        return finalizerSuspends
                ? moveFinalizer(guarded, finalizer)
                : List.of(new Stmt.Try(guarded, List.of(), finalizer));
    }

    /** Each moved handler follows a block that its clause breaks out of; all else breaks past them. */
    private static Stmt moveCatches(Stmt.Try s) {
        Label done = new Label("attempt");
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
        List<Stmt> body = List.of(new Stmt.Try(then(s.body(), Stmt.Jump.breakOut(done)), clauses, null));
        boolean first = true;
        for (Map.Entry<Label, List<Stmt>> handler : moved.entrySet()) {
            List<Stmt> before =
                    first ? body : List.of(new Stmt.Block(handler.getKey(), then(body, Stmt.Jump.breakOut(done))));
            body = Stream.concat(before.stream(), handler.getValue().stream()).toList();
            first = false;
        }
        return new Stmt.Block(
                done, Stream.concat(declarations.stream(), body.stream()).toList());
    }

    private List<Stmt> moveFinalizer(List<Stmt> guarded, List<Stmt> finalizer) {
        Var thrown = new Var("thrown", Type.THROWABLE);
        Var caught = thrown.copy("caught");
        PendingExits exits = new PendingExits(guarded);
        List<Stmt> body = exits.statements(guarded);
        Stmt.Catch record =
                new Stmt.Catch(Code.of(Type.THROWABLE), caught, List.of(new Stmt.Assign(thrown, caught.read())));

        List<Stmt> out = new ArrayList<>();
        out.add(new Stmt.Declare(thrown, Code.of("null")));
        out.addAll(exits.declarations());
        out.add(new Stmt.Block(exits.label, List.of(new Stmt.Try(body, List.of(record), null))));
        out.add(new Stmt.Comment("// finally", false));
        out.addAll(finalizer);
        out.add(new Stmt.Plain(Code.of("if (", thrown, " != null) throw ", thrown, ";"), true));
        out.addAll(exits.replay());
        return out;
    }

    private static List<Stmt> then(List<Stmt> statements, Stmt last) {
        return Stream.concat(statements.stream(), Stream.of(last)).toList();
    }

    /** Turns the jumps and returns that leave a guarded body into notes, to be acted on after the finalizer. */
    private final class PendingExits extends Rewriter {
        private final Label label = new Label("guarded");
        private final Var exit = new Var("exit", Type.INT);
        private final Var returned = new Var("returned", returns);
        private final Set<Label> inside = new HashSet<>();
        private final List<Stmt> exits = new ArrayList<>();

        PendingExits(List<Stmt> guarded) {
            new Rewriter() {
                @Override
                protected List<Stmt> statement(Stmt statement) {
                    if (statement instanceof Stmt.Block s && s.label() != null) {
                        inside.add(s.label());
                    } else if (statement instanceof Stmt.Loop s) {
                        inside.add(s.label());
                    } else if (statement instanceof Stmt.Switch s) {
                        inside.add(s.label());
                    }
                    return super.statement(statement);
                }
            }.statements(guarded);
        }

        @Override
        protected List<Stmt> statement(Stmt statement) {
            if (statement instanceof Stmt.Return s) {
                return s.value() == null
                        ? leave(s)
                        : Stream.concat(
                                        Stream.of(new Stmt.Assign(returned, s.value())),
                                        leave(new Stmt.Return(returned.read())).stream())
                                .toList();
            }
            if (statement instanceof Stmt.Jump s && !inside.contains(s.target())) {
                return leave(new Stmt.Jump(s.isContinue(), s.target(), true));
            }
            return super.statement(statement);
        }

        private List<Stmt> leave(Stmt replay) {
            if (!exits.contains(replay)) {
                exits.add(replay);
            }
            return List.of(new Stmt.Assign(exit, number(replay)), new Stmt.Jump(false, label, false));
        }

        private Code number(Stmt replay) {
            return Code.of(Integer.toString(exits.indexOf(replay) + 1));
        }

        List<Stmt> declarations() {
            List<Stmt> declarations = new ArrayList<>();
            if (!exits.isEmpty()) {
                declarations.add(new Stmt.Declare(exit, Code.of("0")));
            }
            if (exits.contains(new Stmt.Return(returned.read()))) {
                declarations.add(new Stmt.Declare(returned, null));
            }
            return declarations;
        }

        List<Stmt> replay() {
            return exits.stream()
                    .<Stmt>map(replay -> new Stmt.If(Code.of(exit, " == ", number(replay)), List.of(replay), List.of()))
                    .toList();
        }
    }
}
