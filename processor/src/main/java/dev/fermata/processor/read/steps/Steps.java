package dev.fermata.processor.read.steps;

import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The steps of one type, from their annotations to the members of its companion. */
public final class Steps {
    private final CompanionScope scope;
    private final Reporter reporter;
    private final Plan plan;
    private final Signature signature;

    private final boolean isSound;
    private final List<Companion.Member<Body>> forEngines;

    private Steps(CompanionScope scope, Reporter reporter, WiredSteps wired) {
        this.scope = scope;
        this.reporter = reporter;
        this.plan = wired.plan;
        this.signature = wired.signature;
        this.isSound = wired.isSound;
        this.forEngines = wired.forEngines(scope.javac, scope.host);
    }

    /** Reports what is wrong with the steps of the companion's type; null if it has none to run. */
    public static @Nullable Steps of(CompanionScope scope, Consumer<Finding> report) {
        Reporter reporter = new Reporter(scope, report);
        WiredSteps wired = WiredSteps.of(scope.javac, scope.host, scope.types(reporter::typePlace), reporter);
        return wired == null ? null : new Steps(scope, reporter, wired);
    }

    /** Whether they are wired without an error. */
    public boolean isSound() {
        return isSound;
    }

    /** Where a message about the whole run belongs. */
    public Tree place() {
        return reporter.placeOf(plan.steps().get(0).method().annotated());
    }

    /** That of {@code run}. */
    public Signature signature() {
        return signature;
    }

    /** The members {@code wiring} and {@code inputs}, if the steps are durable. */
    public List<Companion.Member<Body>> forEngines() {
        return forEngines;
    }

    /** The erased parameters of {@code run}. */
    public List<TypeMirror> erasedParameters() {
        return Stream.concat(
                        Stream.of(scope.host.asType()), plan.inputs().stream().map(input -> input.type))
                .map(scope.javac.types()::erasure)
                .map(scope.hidden::erasureOfStandIn)
                .toList();
    }

    /** The twin of {@code run}, the method {@code perform}, its twin, and the lambdas of that twin. */
    public List<Companion.Member<Body>> members(Signature perform) {
        Javac javac = scope.javac;
        if (javac.supertypes(scope.host).stream()
                .flatMap(type -> javac.types().directSupertypes(type.asType()).stream())
                .anyMatch(Javac::isRaw)) {
            scope.lints.add("unchecked");
        }
        if (plan.types().stream().anyMatch(scope.hidden::areIn)) {
            scope.lints.addAll(HiddenTypes.LINTS);
        }
        Body.Origin origin = scope.origin(perform.name(), place());
        List<Code> passed = new ArrayList<>(Code.reads(signature.parameters()));
        passed.add(Mark.Slot.CONTINUATION);
        Stmt forward = new Stmt.Return(new Syntax.Call(perform.name(), passed));
        Body run = new Body(
                "", origin, signature.parameters(), Type.OBJECT, signature.thrown(), List.of(forward), Set.of());

        StepCalls plain = new StepCalls(scope, reporter, plan, perform, false);
        StepCalls twins = new StepCalls(scope, reporter, plan, perform, true);
        Body machine = new Body(
                scope.frameName(perform.name()),
                origin,
                perform.parameters(),
                perform.returns(),
                // javac loses track of what a catch that suspends rethrows, and a twin has its whole throws clause.
                plan.hasUndo()
                                || plan.steps().stream()
                                        .anyMatch(step -> !step.method()
                                                .thrown()
                                                .containsAll(
                                                        step.method().type().getThrownTypes()))
                        ? List.of(Type.THROWABLE)
                        : perform.thrown(),
                Perform.body(plan, perform, twins),
                Set.of());
        List<Companion.Member<Body>> members = new ArrayList<>(List.of(
                new Companion.Twin<>("run", "The twin that runs the steps.", signature, List.of(), run),
                new Companion.Written<>(
                        perform,
                        "The steps of {@code " + scope.host.getSimpleName()
                                + "}, written out. Suspending code calls this, and plain code {@code run}.",
                        Perform.body(plan, perform, plain)),
                new Companion.Twin<>(
                        perform.name(), "The twin of {@code " + perform.name() + "}.", perform, List.of(), machine)));
        members.addAll(twins.lambdas());
        return members;
    }
}
