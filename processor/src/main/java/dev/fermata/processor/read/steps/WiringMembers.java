package dev.fermata.processor.read.steps;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Writes what the companion of a durable type has for an engine: the plan as data, and a way to give it typed inputs. */
final class WiringMembers {
    static final String WIRING = "wiring";
    static final String INPUTS = "inputs";

    private WiringMembers() {}

    static List<Companion.Member<Body>> of(Javac javac, TypeElement host, Plan plan, Signature run) {
        Type type = run.parameters().get(0).type();
        List<Var> inputs = run.parameters().subList(1, run.parameters().size());
        Code gathered = Api.WIRING_BUILDER
                .use()
                .call(INPUTS, new Syntax.NewArray(new Type.Array(Type.OBJECT), Code.reads(inputs)));
        return List.of(
                new Companion.Offered<>(
                        "How the steps of {@code " + host.getSimpleName()
                                + "} fit together, for an engine that stores their progress.",
                        run.isPublic(),
                        operation(
                                WIRING,
                                List.of(),
                                Api.WIRING.with(List.of(type, run.returns().boxed(), run.failure())),
                                run,
                                building(javac, host, plan, type))),
                new Companion.Offered<>(
                        "The inputs of a run on such an engine.",
                        run.isPublic(),
                        operation(
                                INPUTS,
                                inputs,
                                Api.WIRING.nested("Inputs").with(List.of(type)),
                                run,
                                List.of(new Stmt.Return(gathered)))));
    }

    private static Companion.Operation operation(
            String name, List<Var> parameters, Type returns, Signature run, List<Stmt> body) {
        return new Companion.Operation(name, run.typeParameters(), parameters, false, returns, List.of(), body);
    }

    private static List<Stmt> building(Javac javac, TypeElement host, Plan plan, Type type) {
        Var wiring = new Var(WIRING, Api.WIRING_BUILDER.with(List.of(type)));
        List<Code> first = new ArrayList<>(List.of(type.classLiteral()));
        plan.inputs().forEach(input -> first.add(Code.literal(input.name)));
        List<Stmt> out =
                new ArrayList<>(List.of(new Stmt.Declare(wiring, new Syntax.New(Api.WIRING_BUILDER, true, first))));
        for (List<Plan.Step> group : plan.groups()) {
            for (Plan.Step step : group) {
                List<Code> arguments = describe(javac, host, step.method());
                arguments.add(
                        0,
                        Code.literal(step.method().isVoid() ? "" : step.method().name()));
                out.add(new Stmt.Evaluate(
                        wiring.read().call(step.equals(group.get(0)) ? "step" : "stepBeside", arguments)));
                Plan.Call undo = step.undo();
                if (undo != null) {
                    out.add(new Stmt.Evaluate(wiring.read().call("undo", describe(javac, host, undo.method()))));
                }
            }
        }
        out.add(new Stmt.Return(wiring.read()
                .call("giving", Code.literal(plan.steps().indexOf(plan.result()) + 1))));
        return out;
    }

    /** It names a declaration that has a twin, through which any override is reached. */
    private static List<Code> describe(Javac javac, TypeElement host, StepMethod step) {
        ExecutableElement method = Suspending.is(step.called()) ? step.called() : step.annotated();
        TypeElement owner = Javac.owner(method);
        String prefix = owner.equals(host) ? "" : javac.elements().getBinaryName(owner) + "#";
        List<Code> codes = new ArrayList<>(List.of(Code.literal(prefix + Signatures.key(javac, method))));
        step.parameters().forEach(name -> codes.add(Code.literal(name)));
        return codes;
    }
}
