package dev.fermata.processor.read.steps;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.read.steps.Plan.Step;
import dev.fermata.processor.read.steps.Plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.SourceVersion;

/** Writes a plan out as statements. The method that a user reads and the machine that runs both come from here. */
final class Perform {
    private static final Type.Named HOLDER = Type.Named.of("java.util.concurrent.atomic", "AtomicReference");

    private final Plan plan;
    private final PerformCalls calls;
    private final Map<Value, Var> variables = new HashMap<>();
    private final Var log = new Var("undo", Api.UNDO_LOG);
    private final Var keys = new Var("keys", Api.STEP_KEYS);

    private Perform(Plan plan, Signature signature, PerformCalls calls) {
        this.plan = plan;
        this.calls = calls;
        for (int i = 0; i < plan.inputs().size(); i++) {
            variables.put(plan.inputs().get(i), signature.parameters().get(i + 1));
        }
        plan.steps().forEach(step -> variables.put(step.result(), variable(step.result(), calls.types)));
    }

    static List<Stmt> body(Plan plan, Signature signature, PerformCalls calls) {
        Perform perform = new Perform(plan, signature, calls);
        return plan.isDurable() ? perform.keyed(perform.body()) : perform.body();
    }

    static Var variable(Value value, TypeReader types) {
        boolean isName = SourceVersion.isName(value.name) && !value.name.contains(".");
        String name = isName ? value.name : value.giver == null ? "input" : value.giver.methodName();
        return new Var(name, types.upward(value.type), List.of(), null, true);
    }

    private List<Stmt> body() {
        List<Step> steps = plan.steps();
        Step last = steps.get(steps.size() - 1);
        List<Stmt> out = new ArrayList<>();
        for (List<Step> group : plan.groups()) {
            Step first = group.get(0);
            if (!out.isEmpty()) {
                out.add(Stmt.Comment.blankLine());
            }
            if (group.size() > 1) {
                out.addAll(sideBySide(group));
                continue;
            }
            out.add(calls.ensureActive(first.method()));
            out.addAll(key("begin", first));
            if (first.equals(last)
                    && first.equals(plan.result())
                    && !plan.hasUndo()
                    && !first.method().isVoid()) {
                out.add(new Stmt.Return(call(first)));
                return out;
            }
            out.addAll(step(first));
        }
        if (plan.hasUndo()) {
            // The caller of a cancelled run may never see its result.
            out.addAll(List.of(Stmt.Comment.blankLine(), calls.ensureActive(last.method())));
        }
        if (!plan.result().method().isVoid()) {
            out.add(new Stmt.Return(of(plan.result().result()).read()));
        }
        return plan.hasUndo() ? undoable(out) : out;
    }

    private List<Stmt> keyed(List<Stmt> body) {
        List<Stmt> end = List.of(new Stmt.Evaluate(keys.read().call("end")));
        return List.of(
                new Stmt.Declare(keys, new Syntax.New(Api.STEP_KEYS, List.of())), new Stmt.Try(body, List.of(), end));
    }

    /** What gives a step or its undo a key, if the process is durable. */
    private List<Stmt> key(String method, Step step) {
        return plan.isDurable()
                ? List.of(new Stmt.Evaluate(
                        keys.read().call(method, Code.literal(plan.steps().indexOf(step) + 1))))
                : List.of();
    }

    private List<Stmt> undoable(List<Stmt> body) {
        Var failure = new Var("failure", Type.THROWABLE);
        List<Stmt> handler =
                List.of(calls.runUndos(log, failure, plan.steps().get(0).method()), new Stmt.Throw(failure.read()));
        return List.of(
                new Stmt.Declare(log, new Syntax.New(Api.UNDO_LOG, List.of())),
                new Stmt.Try(body, List.of(new Stmt.Catch(Type.THROWABLE.use(), failure, handler)), null));
    }

    /** Nothing can suspend between the end of a step and the note of its undo, so no cancellation comes between them. */
    private List<Stmt> step(Step step) {
        List<Stmt> out = new ArrayList<>(List.of(
                isKept(step) ? new Stmt.Declare(of(step.result()), call(step)) : new Stmt.Evaluate(call(step))));
        out.addAll(noteUndo(step));
        return out;
    }

    private List<Stmt> noteUndo(Step step) {
        Plan.Call undo = step.undo();
        if (undo == null) {
            return List.of();
        }
        Code lambda = calls.lambda(key("beginUndo", step), undo, arguments(undo), null, List.of());
        return List.of(new Stmt.Evaluate(
                log.read().call("add", Code.literal(plan.steps().indexOf(step) + 1), lambda)));
    }

    private List<Stmt> sideBySide(List<Step> group) {
        List<Stmt> before = new ArrayList<>();
        List<Stmt> after = new ArrayList<>();
        List<Code> bodies = new ArrayList<>();
        for (Step step : group) {
            Var value = isKept(step) ? of(step.result()) : null;
            List<Stmt> then = new ArrayList<>(noteUndo(step));
            if (value != null && isNeededLater(step)) {
                Var holder = new Var(
                        value.name() + "Result",
                        HOLDER.with(List.of(value.type().boxed())));
                before.add(new Stmt.Declare(holder, new Syntax.New(HOLDER, true, List.of())));
                after.add(new Stmt.Declare(value, holder.read().call("get")));
                then.add(new Stmt.Evaluate(holder.read().call("set", value.read())));
            }
            bodies.add(calls.lambda(key("begin", step), step.call(), arguments(step.call()), value, then));
        }
        before.addAll(calls.together(bodies, group.get(0).method()));
        before.addAll(after);
        return before;
    }

    private boolean isKept(Step step) {
        return !step.result().uses.isEmpty() || isNeededLater(step);
    }

    /** Whether anything but its own undo takes the step's result. */
    private boolean isNeededLater(Step step) {
        Plan.Call undo = step.undo();
        return !step.method().isVoid()
                && (step.equals(plan.result())
                        || step.result().uses.stream()
                                .anyMatch(use -> undo == null || !use.method().equals(undo.method())));
    }

    private Code call(Step step) {
        return calls.call(step.call(), arguments(step.call()), step.method().isVoid() ? null : of(step.result()));
    }

    private List<Var> arguments(Plan.Call call) {
        return call.arguments().stream().map(this::of).toList();
    }

    private Var of(Value value) {
        return requireNonNull(variables.get(value));
    }
}
