package dev.fermata.processor.lower;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Reachability;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the passes in their order. */
public final class Lowering {
    private Lowering() {}

    /** Lowers the body of a member, if it has one. That gets a frame only if it needs one. */
    public static Companion.Member<Machine> lower(Companion.Member<Body> member) {
        // The twin of a lambda declares Throwable.
        return member.map(body -> lower(body, member instanceof Companion.Lambda<Body>));
    }

    private static Machine lower(Body body, boolean mayThrowAnything) {
        List<Stmt> spilled = Reachability.prune(Spill.run(body.statements()));
        boolean mayForward = mayThrowAnything
                || Suspensions.in(spilled).stream().allMatch(s -> s.call().throwsNoMore());
        return mayForward && TailCalls.areAll(spilled, body.returns())
                ? frameless(body, spilled)
                : framed(body, spilled);
    }

    private static Machine frameless(Body body, List<Stmt> spilled) {
        Placement placed = Placement.withoutFrame(spilled, body.parameters());
        Var completion = new Var("c", Api.CONTINUATION);
        List<Stmt> statements = new ArrayList<>();
        for (Var variable : placed.hoisted()) {
            statements.add(new Stmt.Declare(variable, variable.type().defaultValue()));
        }
        List<Stmt> captured = Captures.run(placed.statements(), Set.copyOf(placed.hoisted()));
        statements.addAll(placed.withoutMarks(TailCalls.forward(captured, completion)));
        List<Stmt> finished = finish(statements, body.returns());
        return new Machine.Frameless(
                body,
                finished,
                outermost(body, spilled, List.of(), List.of(completion), finished),
                completion,
                Captures.in(spilled));
    }

    private static Machine framed(Body body, List<Stmt> spilled) {
        boolean keepsThrows =
                Suspensions.in(spilled).stream().allMatch(s -> s.call().throwsNoMore());
        List<Type> thrown = keepsThrows ? body.thrown() : List.of(Type.THROWABLE);
        boolean throwsAnything = thrown.contains(Type.THROWABLE);
        List<Stmt> handled = Reachability.prune(Handlers.run(spilled, body.returns(), throwsAnything));
        Placement placed = Placement.inFrame(handled, body.parameters());
        List<Stmt> statements = Captures.run(placed.statements(), Set.copyOf(placed.hoisted()));
        Liveness liveness = Liveness.of(
                statements, body.parameters(), placed.hoisted(), WorkingCopies.wanted(handled, body.parameters()));
        Reentry reentry = new Reentry(body, liveness, throwsAnything);
        List<Stmt> finished = finish(reentry.run(placed.withoutMarks(statements), placed.hoisted()), body.returns());
        // Refuses now what the writer could not declare.
        liveness.fields().forEach(Var::type);
        return new Machine.Framed(
                body,
                finished,
                outermost(body, spilled, liveness.fields(), reentry.ownVariables(), finished),
                new Var("c", Api.ANY_CONTINUATION),
                reentry.result(),
                reentry.label(),
                thrown,
                liveness.fields(),
                liveness.released(),
                states(body, statements));
    }

    private static List<Machine.State> states(Body body, List<Stmt> statements) {
        Machine.State start = new Machine.State(0, new Site(body.origin().line()));
        return Stream.concat(
                        Stream.of(start),
                        Suspensions.in(statements).stream()
                                .map(s -> new Machine.State(s.number(), s.call().site())))
                .toList();
    }

    /** Makes every path end in a return of an object. */
    private static List<Stmt> finish(List<Stmt> statements, Type returns) {
        Stmt last = returns.equals(Type.VOID) ? new Stmt.Return(null) : new Stmt.Throw(Api.frames("unreachable"));
        return Reachability.prune(
                Stream.concat(statements.stream(), Stream.of(last)).toList());
    }

    /** The user's parameters first, so that they are the last to lose their names; then in the order of the text. */
    private static List<Var> outermost(
            Body body, List<Stmt> spilled, List<Var> fields, List<Var> own, List<Stmt> statements) {
        Set<Var> found = new LinkedHashSet<>(fields);
        new Rewriter() {
            @Override
            protected List<Stmt> statement(Stmt statement) {
                if (statement instanceof Stmt.Declare declare && !own.contains(declare.variable())) {
                    found.add(declare.variable());
                    if (declare.prefix() == null) {
                        // Refuses now what the writer could not declare.
                        declare.variable().type();
                    }
                }
                return super.statement(statement);
            }

            @Override
            protected Code mark(Mark mark) {
                if (mark instanceof Mark.Match match && match.negated()) {
                    found.addAll(match.bindings());
                }
                return super.mark(mark);
            }
        }.statements(statements);
        Set<Var> ordered = new LinkedHashSet<>(body.parameters());
        Usage.of(spilled).mentioned().stream().filter(found::contains).forEach(ordered::add);
        ordered.addAll(found);
        ordered.addAll(own);
        return List.copyOf(ordered);
    }
}
