package dev.fermata.processor.read.steps;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Limits;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The steps of one type, and the signature of their {@code run}. It takes only elements to find them. */
public final class WiredSteps {
    final Plan plan;

    /** That of {@code run}. */
    public final Signature signature;

    /** Whether they are wired without an error. */
    public final boolean isSound;

    private WiredSteps(Javac javac, TypeElement host, TypeReader types, Plan plan, boolean isSound) {
        this.plan = plan;
        this.isSound = isSound;
        List<TypeParameter> typeParameters = types.declare(host, List.of(), plan.types());
        List<Var> parameters = new ArrayList<>(List.of(new Var("steps", types.upward(host.asType()))));
        plan.inputs().forEach(input -> parameters.add(Perform.variable(input, types)));
        List<TypeMirror> thrown = plan.steps().stream()
                .flatMap(step -> step.method().thrown().stream())
                .toList();
        this.signature = new Signature(
                "run",
                plan.steps().stream()
                                .allMatch(step ->
                                        Signatures.isPublic(step.method().called()))
                        || Javac.is(host, Modifier.PUBLIC),
                typeParameters,
                parameters,
                false,
                types.upward(plan.result().result().type),
                thrown.stream().map(types::thrown).distinct().toList(),
                Signatures.failure(javac, types, thrown),
                null);
    }

    /** Reports what is wrong with the steps of {@code host}; null if it has none to run. */
    public static @Nullable WiredSteps of(Javac javac, TypeElement host, TypeReader types, StepListener listener) {
        boolean isStated = Suspending.has(host, Suspending.STEPS);
        if (!isStated && Suspending.methodsOf(host).stream().noneMatch(StepMethod::hasRole)) {
            return null;
        }
        long count = javac.supertypes(host).stream()
                .flatMap(type -> Suspending.methodsOf(type).stream())
                .filter(StepMethod::hasRole)
                .count();
        if (count > Limits.STEPS) {
            listener.report(
                    Problem.TOO_LARGE,
                    host,
                    host.getSimpleName() + " has " + count + " steps and undos, and the limit is " + Limits.STEPS
                            + ". Move some to another type, and call its perform from one step.");
            return null;
        }
        StepFinder finder = new StepFinder(javac, host);
        List<StepMethod> own = finder.own();
        // An implementation may repeat the annotation of an undo, and has then added nothing to run.
        if (!isStated && own.stream().allMatch(method -> method.isUndo() && finder.overridesOne(method))) {
            return null;
        }
        StepMessages reporter = new StepMessages(listener);
        InferredWiringCheck inferred = new InferredWiringCheck(javac, host, reporter);
        List<StepMethod> methods = finder.all();
        if (methods.stream().allMatch(StepMethod::isUndo)) {
            if (isStated) {
                reporter.error(host, host.getSimpleName() + " has @Steps, but no step. Mark its methods @Step.");
            } else {
                own.forEach(inferred::idleUndo);
            }
            return null;
        }
        methods.forEach(method -> requireCallable(javac, host, types, finder, method, reporter));
        // What follows from a step that cannot be read would only hide the cause.
        Plan plan = Wiring.of(
                javac, host, methods, reporter.hasErrors() ? new StepMessages((problem, at, message) -> {}) : reporter);
        if (!isStated && !reporter.hasErrors()) {
            inferred.order(own, plan, !own.stream().allMatch(finder::overridesOne));
            inferred.inputs(plan);
        }
        if (plan.isDurable() && !reporter.hasErrors()) {
            StorableTypes.check(javac, host, plan, reporter);
        }
        return new WiredSteps(javac, host, types, plan, !reporter.hasErrors());
    }

    private static void requireCallable(
            Javac javac,
            TypeElement host,
            TypeReader types,
            StepFinder finder,
            StepMethod method,
            StepMessages reporter) {
        ExecutableElement called = method.called();
        TypeElement owner = Javac.owner(called);
        Name name = host.getSimpleName();
        String title = "The " + method.title() + (owner.equals(host) ? "" : " of " + owner.getSimpleName());
        if (!called.getTypeParameters().isEmpty()) {
            reporter.error(
                    method.annotated(),
                    title + " is generic, and run could not choose its type arguments. Move the type parameters to "
                            + owner.getSimpleName() + ".");
        } else if (!owner.equals(host)
                && (Javac.is(called, Modifier.PRIVATE)
                        || !(Signatures.isPublic(called)
                                || javac.packageOf(owner).equals(javac.packageOf(host))))) {
            reporter.error(host, title + " is out of the reach of " + name + ". Make it protected or public.");
        } else if (method.changesRole()) {
            reporter.error(
                    method.annotated(),
                    title + " overrides " + (method.isUndo() ? "a step" : "an undo") + ". Give it another name.");
        } else if (!owner.equals(host) && hasForeignType(types, method.type())) {
            reporter.error(
                    host,
                    title + " takes, gives or throws a type that " + Suspending.companionName(host)
                            + " cannot name. Make that type public.");
        } else if (finder.areLost(method.annotated(), method.parameters())) {
            reporter.error(
                    host,
                    title + " has lost the names of its parameters. Compile "
                            + Javac.owner(method.annotated()).getSimpleName()
                            + " with fermata-processor, or declare the method again in " + name + ".");
        }
    }

    private static boolean hasForeignType(TypeReader types, ExecutableType method) {
        return Stream.of(method.getParameterTypes(), List.of(method.getReturnType()), method.getThrownTypes())
                .flatMap(List::stream)
                .anyMatch(part -> TypeParts.mentions(part, types::isForeign));
    }

    /** The members for an engine, which only a durable type has. */
    public List<Companion.Member<Body>> forEngines(Javac javac, TypeElement host) {
        return plan.isDurable() && host.getTypeParameters().isEmpty()
                ? WiringMembers.of(javac, host, plan, signature)
                : List.of();
    }

    /** The body of {@code perform}, in which {@code caller} makes the call of each step and undo. */
    public List<Stmt> perform(Signature perform, TypeReader types, BiFunction<StepMethod, List<Var>, Code> caller) {
        return Perform.body(plan, perform, new PerformCalls(types) {
            @Override
            Code call(Plan.Call call, List<Var> values, @Nullable Var result) {
                return caller.apply(call.method(), values);
            }
        });
    }
}
