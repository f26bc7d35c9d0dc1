package dev.fermata.processor.lower;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Reachability;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the jumps and returns that leave a guarded body into notes, to be acted on after its finalizer.
 *
 * <p>An exit may be abandoned on its way, when an inner finalizer throws. So the note is wiped if the body completes
 * after all. And an exit that stands in an inner finalizer, where another may be pending, first breaks to a label of
 * its own, and makes its note only when it gets there. A body with one way out needs no note.
 */
final class PendingExits extends Rewriter {
    private final Label label = new Label("guarded");
    private final Var exit = new Var("exit", Type.INT);
    private final Var returned;
    private final Set<Label> inside = new HashSet<>();
    private final List<Stmt> replays = new ArrayList<>();
    private final List<Var> values = new ArrayList<>();
    private final Map<Label, List<Stmt>> lateNotes = new LinkedHashMap<>();
    private final List<Stmt> body;
    private final boolean completes;
    private int finalizers;

    PendingExits(List<Stmt> guarded, Type returns) {
        returned = new Var("returned", returns);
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
        completes = Reachability.completes(guarded);
        body = statements(guarded);
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        if (statement instanceof Stmt.Return s) {
            return leave(s.value() == null ? s : new Stmt.Return(returned.read()), s.value());
        }
        if (statement instanceof Stmt.Jump s && !inside.contains(s.target())) {
            return leave(new Stmt.Jump(s.isContinue(), s.target(), true), null);
        }
        if (statement instanceof Stmt.Try s && s.finalizer() != null) {
            Stmt.Try guarded = (Stmt.Try)
                    super.statement(new Stmt.Try(s.body(), s.catches(), null)).get(0);
            finalizers++;
            List<Stmt> finalizer = statements(s.finalizer());
            finalizers--;
            return List.of(new Stmt.Try(guarded.body(), guarded.catches(), finalizer));
        }
        return super.statement(statement);
    }

    @Override
    protected Code mark(Mark mark) {
        int entered = mark instanceof Mark.Exit nested && nested.inFinalizer() ? 1 : 0;
        finalizers += entered;
        Code rewritten = super.mark(mark);
        finalizers -= entered;
        return rewritten;
    }

    private List<Stmt> leave(Stmt replay, @Nullable Code value) {
        if (!replays.contains(replay)) {
            replays.add(replay);
        }
        List<Stmt> here = new ArrayList<>();
        List<Stmt> note = finalizers == 0 ? here : new ArrayList<>();
        if (value != null && finalizers == 0) {
            note.add(new Stmt.Assign(returned, value));
        } else if (value != null) {
            Var own = returned.copy("returned");
            values.add(own);
            here.add(new Stmt.Assign(own, value));
            note.add(new Stmt.Assign(returned, own.read()));
        }
        note.add(new Stmt.Assign(exit, number(replay)));
        Label target = finalizers == 0 ? label : new Label("leaving");
        if (finalizers > 0) {
            lateNotes.put(target, note);
        }
        here.add(new Stmt.Jump(false, target, false));
        return here;
    }

    private Code number(Stmt replay) {
        return Code.literal(replays.indexOf(replay) + 1);
    }

    private boolean needsNote() {
        return replays.size() + (completes ? 1 : 0) > 1;
    }

    List<Stmt> declarations() {
        List<Var> variables = new ArrayList<>(needsNote() ? List.of(exit) : List.of());
        if (replays.contains(new Stmt.Return(returned.read()))) {
            variables.add(returned);
        }
        variables.addAll(values);
        return variables.stream()
                .<Stmt>map(variable -> new Stmt.Declare(variable, null))
                .toList();
    }

    /** The rewritten body in its {@code try}, inside the labels that its exits aim at. */
    Stmt around(Stmt.Catch anyFailure) {
        List<Stmt> guarded = new ArrayList<>(body);
        if (completes) {
            guarded.add(new Stmt.Assign(exit, Code.literal(0)));
        } else if (guarded.get(guarded.size() - 1).equals(new Stmt.Jump(false, label, false))) {
            guarded.remove(guarded.size() - 1);
        }
        List<Stmt> statements = new ArrayList<>(List.of(new Stmt.Try(guarded, List.of(anyFailure), null)));
        for (Map.Entry<Label, List<Stmt>> late : lateNotes.entrySet()) {
            statements.add(Stmt.Jump.breakOut(label));
            statements = new ArrayList<>(List.of(new Stmt.Block(late.getKey(), statements)));
            statements.addAll(late.getValue());
        }
        return new Stmt.Block(label, needsNote() ? statements : withoutNotes(statements));
    }

    private List<Stmt> withoutNotes(List<Stmt> statements) {
        return new Rewriter() {
            @Override
            protected List<Stmt> statement(Stmt statement) {
                return statement instanceof Stmt.Assign note && note.variable() == exit
                        ? List.of()
                        : super.statement(statement);
            }
        }.statements(statements);
    }

    List<Stmt> replay() {
        return replays.stream()
                .map(replay ->
                        needsNote() ? new Stmt.If(exit.read().with(Operator.EQUAL_TO, number(replay)), replay) : replay)
                .toList();
    }
}
