package dev.fermata.processor.read.steps;

import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The steps of one type, from their annotations to the members of its companion. */
public final class Steps {
    private final CompanionScope scope;
    private final Reporter reporter;
    private final Plan plan;
    private final Signature signature;

    private Steps(CompanionScope scope, Reporter reporter, Plan plan) {
        this.scope = scope;
        this.reporter = reporter;
        this.plan = plan;
        TypeReader types = scope.types(reporter::typePlace);
        List<TypeParameter> typeParameters = types.declare(scope.host, List.of());
        List<Var> parameters = new ArrayList<>(List.of(new Var("steps", types.upward(scope.host.asType()))));
        plan.inputs().forEach(input -> parameters.add(Perform.variable(input, types)));
        List<TypeMirror> thrown = plan.steps().stream()
                .flatMap(step -> step.method().thrown().stream())
                .toList();
        this.signature = new Signature(
                "run",
                plan.steps().stream()
                                .allMatch(step ->
                                        Signatures.isPublic(step.method().called()))
                        || Javac.is(scope.host, Modifier.PUBLIC),
                typeParameters,
                parameters,
                false,
                types.upward(plan.result().result().type),
                thrown.stream().map(types::upward).distinct().toList(),
                Signatures.failure(scope.javac, types, thrown),
                null);
    }

    /** Reports what is wrong with the steps of the companion's type; null if it has none to run. */
    public static @Nullable Steps of(CompanionScope scope, Consumer<Finding> report) {
        TypeElement host = scope.host;
        boolean isStated = Suspending.has(host, Suspending.STEPS);
        if (!isStated && Suspending.methodsOf(host).stream().noneMatch(StepMethod::hasRole)) {
            return null;
        }
        StepFinder finder = new StepFinder(scope.javac, host);
        List<StepMethod> own = finder.own();
        // An implementation may repeat the annotation of an undo, and has then added nothing to run.
        if (!isStated && own.stream().allMatch(method -> method.isUndo() && finder.overridesOne(method))) {
            return null;
        }
        Reporter reporter = new Reporter(scope, report);
        InferredWiringCheck inferred = new InferredWiringCheck(scope.javac, host, reporter);
        List<StepMethod> methods = finder.all();
        if (methods.stream().allMatch(StepMethod::isUndo)) {
            if (isStated) {
                reporter.error(host, host.getSimpleName() + " has @Steps, but no step. Mark its methods @Step.");
            } else {
                own.forEach(inferred::idleUndo);
            }
            return null;
        }
        methods.forEach(method -> requireCallable(scope, finder, method, reporter));
        // What follows from a step that cannot be read would only hide the cause.
        Plan plan = Wiring.of(
                scope.javac, host, methods, reporter.hasErrors() ? new Reporter(scope, finding -> {}) : reporter);
        if (!isStated && !reporter.hasErrors()) {
            inferred.order(own, plan, !own.stream().allMatch(finder::overridesOne));
            inferred.inputs(plan);
        }
        return new Steps(scope, reporter, plan);
    }

    private static void requireCallable(CompanionScope scope, StepFinder finder, StepMethod method, Reporter reporter) {
        ExecutableElement called = method.called();
        TypeElement owner = Javac.owner(called);
        Name host = scope.host.getSimpleName();
        String title = "The " + method.title() + (owner.equals(scope.host) ? "" : " of " + owner.getSimpleName());
        if (!called.getTypeParameters().isEmpty()) {
            reporter.error(
                    method.annotated(),
                    title + " is generic, and run could not choose its type arguments. Move the type parameters to "
                            + owner.getSimpleName() + ".");
        } else if (!owner.equals(scope.host)
                && (Javac.is(called, Modifier.PRIVATE)
                        || !(Signatures.isPublic(called)
                                || scope.javac.packageOf(owner).equals(scope.name.packageName())))) {
            reporter.error(scope.host, title + " is out of the reach of " + host + ". Make it protected or public.");
        } else if (method.changesRole()) {
            reporter.error(
                    method.annotated(),
                    title + " overrides " + (method.isUndo() ? "a step" : "an undo") + ". Give it another name.");
        } else if (!owner.equals(scope.host) && unnameable(scope, method.type())) {
            reporter.error(
                    scope.host,
                    title + " takes, gives or throws a type that " + scope.name.simpleName()
                            + " cannot name. Make that type public.");
        } else if (finder.areLost(method.annotated(), method.parameters())) {
            reporter.error(
                    scope.host,
                    title + " has lost the names of its parameters. Compile "
                            + Javac.owner(method.annotated()).getSimpleName()
                            + " with fermata-processor, or declare the method again in " + host + ".");
        }
    }

    private static boolean unnameable(CompanionScope scope, ExecutableType method) {
        TypeReader types = scope.types(() -> scope.javac.trees().getTree(scope.host));
        return Stream.of(method.getParameterTypes(), List.of(method.getReturnType()), method.getThrownTypes())
                .flatMap(List::stream)
                .anyMatch(part -> TypeReader.mentions(
                        part, type -> type.getKind() == TypeKind.DECLARED && !types.isNameable(Javac.element(type))));
    }

    /** Whether they are wired without an error. */
    public boolean isSound() {
        return !reporter.hasErrors();
    }

    /** Where a message about the whole run belongs. */
    public Tree place() {
        return reporter.placeOf(plan.steps().get(0).method().annotated());
    }

    /** That of {@code run}. */
    public Signature signature() {
        return signature;
    }

    /** The erased parameters of {@code run}. */
    public List<TypeMirror> erasedParameters() {
        return Stream.concat(
                        Stream.of(scope.host.asType()), plan.inputs().stream().map(input -> input.type))
                .map(scope.javac.types()::erasure)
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
        Body.Origin origin = scope.origin(perform.name(), place());
        List<Code> passed = new ArrayList<>(Code.reads(signature.parameters()));
        passed.add(Mark.Slot.CONTINUATION);
        Stmt forward = new Stmt.Return(new Syntax.Call(perform.name(), passed));
        Body run = new Body(
                "", origin, signature.parameters(), Type.OBJECT, signature.thrown(), List.of(forward), Set.of());

        StepCalls plain = new StepCalls(scope, reporter, perform, false);
        StepCalls twins = new StepCalls(scope, reporter, perform, true);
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
