package dev.fermata.processor.read.steps;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.steps.Plan.Call;
import dev.fermata.processor.read.steps.Plan.Step;
import dev.fermata.processor.read.steps.Plan.Use;
import dev.fermata.processor.read.steps.Plan.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds for each parameter of a step or an undo the value that it takes, and reports what does not fit. */
final class Wiring {
    private final Javac javac;
    private final TypeElement host;
    private final StepMessages reporter;
    private final UnknownNames unknown;
    private final List<StepMethod> methods;

    /** Null if the type has no {@code @Steps}, and so any name may be an input. */
    private final @Nullable AnnotationMirror stated;

    private final Map<String, Value> inputs = new LinkedHashMap<>();
    private final Map<String, Value> results = new LinkedHashMap<>();

    /** The results that each step could take. */
    private final Map<StepMethod, Map<String, Value>> offered = new HashMap<>();

    private final List<List<Step>> groups = new ArrayList<>();

    private Wiring(Javac javac, TypeElement host, List<StepMethod> methods, StepMessages reporter) {
        this.javac = javac;
        this.host = host;
        this.methods = methods;
        this.reporter = reporter;
        this.unknown = new UnknownNames(javac, host, methods, reporter);
        this.stated = Suspending.annotation(host, Suspending.STEPS);
    }

    /** {@code methods} has at least one step. */
    static Plan of(Javac javac, TypeElement host, List<StepMethod> methods, StepMessages reporter) {
        return new Wiring(javac, host, methods, reporter).plan();
    }

    private Plan plan() {
        for (String name : Suspending.strings(stated, "inputs")) {
            if (inputs.putIfAbsent(name, input(name)) != null) {
                reporter.error(host, "The inputs name " + name + " twice. Remove one.");
            }
        }
        methods.stream().filter(method -> !method.isUndo()).forEach(this::addStep);
        methods.stream().filter(StepMethod::isUndo).forEach(this::addUndo);
        Plan plan = new Plan(
                List.copyOf(inputs.values()),
                groups,
                result(),
                Suspending.strings(stated, "durable").contains("true"));
        inputs.values().forEach(this::chooseType);
        Stream.concat(plan.inputs().stream(), plan.steps().stream().map(Step::result))
                .forEach(this::requireFit);
        requireTaken(plan);
        return plan;
    }

    private Value input(String name) {
        return new Value(
                name, null, javac.elements().getTypeElement("java.lang.Object").asType());
    }

    private List<Step> steps() {
        return groups.stream().flatMap(List::stream).toList();
    }

    private void addStep(StepMethod step) {
        List<Step> group = groups.isEmpty() ? List.of() : groups.get(groups.size() - 1);
        if (!joins(step, group)) {
            // A step without a result hides no value of its name.
            group.forEach(done -> results.merge(
                    done.method().name(),
                    done.result(),
                    (old, own) -> done.method().isVoid() ? old : own));
            group = new ArrayList<>();
            groups.add(group);
        }
        boolean mayReuseNames = isUnderSteps(step);
        if ((mayReuseNames ? group : steps())
                .stream().anyMatch(other -> other.method().name().equals(step.name()))) {
            reporter.error(
                    step.annotated(),
                    "Two steps " + (mayReuseNames ? "of one group " : "") + "are named " + step.name() + ". Give "
                            + step.methodName() + " another name, as in @Step(\"other\").");
        }
        offered.put(step, new LinkedHashMap<>(results));
        Call call = call(step, results, group);
        group.add(new Step(call, new Value(step.name(), step, step.type().getReturnType()), null));
    }

    private boolean joins(StepMethod step, List<Step> group) {
        if (step.with().isEmpty()) {
            return false;
        }
        if (group.stream().anyMatch(other -> other.method().answersTo(step.with()))) {
            return true;
        }
        reporter.error(
                step.annotated(),
                "The step " + step.methodName() + " is to start with " + step.with()
                        + (group.isEmpty()
                                ? ", but no step comes before it."
                                : ", which is not the step just before it, nor in that step's group."
                                        + Spelling.suggest(step.with(), namesOf(group)))
                        + " Correct the name, or move the step.");
        // The steps that join this one should not be blamed as well.
        return !group.isEmpty();
    }

    private static List<String> namesOf(List<Step> steps) {
        return steps.stream().map(step -> step.method().name()).toList();
    }

    private Call call(StepMethod method, Map<String, Value> earlier, List<Step> group) {
        List<Value> arguments = new ArrayList<>();
        for (int i = 0; i < method.parameters().size(); i++) {
            Use use = new Use(method, i);
            Value value = valueFor(use, earlier, group);
            value.uses.add(use);
            arguments.add(value);
        }
        return new Call(method, arguments);
    }

    private Value valueFor(Use use, Map<String, Value> earlier, List<Step> group) {
        String name = use.name();
        String taking = "The " + use.method().title() + " takes " + name;
        for (Step beside : group) {
            if (beside.method().name().equals(name) && !beside.method().isVoid()) {
                reporter.error(
                        use,
                        taking + " from " + beside.method().methodName()
                                + ", but the two run side by side. Remove its with, so that it waits for that result.");
                return beside.result();
            }
        }
        Value result = earlier.get(name);
        if (result != null && !(result.type.getKind() == TypeKind.VOID && inputs.containsKey(name))) {
            return result;
        }
        if (inputs.containsKey(name) || (stated == null && !use.method().isUndo())) {
            return inputs.computeIfAbsent(name, this::input);
        }
        unknown.value(
                use,
                Stream.concat(earlier.values().stream(), inputs.values().stream())
                        .filter(value -> value.type.getKind() != TypeKind.VOID)
                        .map(value -> value.name)
                        .toList());
        return input(name);
    }

    /** The steps of this name; or if there are none, those whose method has it. */
    private List<Step> named(String name) {
        return preferring(
                steps().stream().filter(step -> step.method().answersTo(name)).toList(),
                step -> step.name().equals(name));
    }

    private static List<Step> preferring(List<Step> steps, Predicate<StepMethod> test) {
        List<Step> preferred =
                steps.stream().filter(step -> test.test(step.method())).toList();
        return preferred.isEmpty() ? steps : preferred;
    }

    /** Steps that another type brings along must not change which one an undo means. */
    private @Nullable Step stepOf(StepMethod undo) {
        TypeElement home = Javac.owner(undo.annotated());
        List<Step> named = preferring(named(undo.name()), step -> has(home, step));
        return named.stream()
                .filter(each -> methods.indexOf(each.method()) < methods.indexOf(undo))
                .reduce((earlier, later) -> later)
                .orElse(named.isEmpty() ? null : named.get(0));
    }

    private void addUndo(StepMethod undo) {
        Step step = stepOf(undo);
        if (step == null) {
            unknown.step(undo.annotated(), "The undo " + undo.methodName() + " is for ", undo.name());
            return;
        }
        Call first = step.undo();
        if (first != null) {
            reporter.error(
                    undo.annotated(),
                    "The step " + step.method().methodName() + " has two undos, "
                            + first.method().methodName() + " and " + undo.methodName()
                            + ". Keep one, and let it call the other.");
        }
        Map<String, Value> earlier = new LinkedHashMap<>(requireNonNull(offered.get(step.method())));
        earlier.merge(
                step.method().name(), step.result(), (old, own) -> step.method().isVoid() ? old : own);
        Step undoable = new Step(step.call(), step.result(), call(undo, earlier, List.of()));
        groups.forEach(group -> group.replaceAll(each -> each.equals(step) ? undoable : each));
    }

    private Step result() {
        List<Step> steps = steps();
        String name = String.join("", Suspending.strings(stated, "result"));
        List<Step> named = name.isEmpty() ? List.of() : named(name);
        Step result = named.isEmpty() ? steps.get(steps.size() - 1) : named.get(named.size() - 1);
        if (!name.isEmpty() && named.isEmpty()) {
            unknown.step(host, "The result is to be ", name);
        } else if (!name.isEmpty() && result.method().isVoid()) {
            reporter.error(
                    host, "The result is to be " + name + ", but that step is void. Name one that gives a value.");
        }
        return result;
    }

    /** That of the first use which fits most of the others. */
    private void chooseType(Value input) {
        List<TypeMirror> types = input.uses.stream().map(Use::type).toList();
        input.type = types.stream()
                .max(Comparator.comparingLong(type -> types.stream()
                        .filter(other -> javac.types().isAssignable(type, other))
                        .count()))
                .orElse(input.type);
    }

    private void requireFit(Value value) {
        boolean isVoid = value.type.getKind() == TypeKind.VOID;
        for (Use use : value.uses) {
            if (isVoid || !javac.types().isAssignable(value.type, use.type())) {
                String origin = value.giver != null
                        ? "the result of the step " + value.giver.methodName()
                        : "the input of that name, as other steps do";
                String cure = isVoid
                        ? "that step is void. Let it return a value, or remove the parameter."
                        : value.type + " does not fit " + use.type()
                                + ". Change one of the types, or rename the parameter.";
                reporter.error(
                        use,
                        "In the " + use.method().title() + ", " + use.name() + " takes " + origin + ", but " + cure);
                return;
            }
        }
    }

    /** Without {@code @Steps}, a result that nobody takes is the only sign of a mistyped name. */
    private void requireTaken(Plan plan) {
        // The parameter that was meant to take an input has been reported, with that input as a suggestion.
        for (Value input : reporter.hasErrors() ? List.<Value>of() : plan.inputs()) {
            if (input.uses.isEmpty()) {
                List<String> taken = methods.stream()
                        .flatMap(method -> method.parameters().stream())
                        .toList();
                String hint = taken.contains(input.name)
                        ? " An earlier step gives that name a new value."
                        : Spelling.suggest(input.name, taken);
                reporter.error(
                        host,
                        "No step takes the input " + input.name + ", so it has no type." + hint
                                + " Correct the name, or remove it.");
            }
        }
        for (Step step : plan.steps()) {
            if (step.result().uses.isEmpty()
                    && !step.method().isVoid()
                    && !step.equals(plan.result())
                    && !isUnderSteps(step.method())
                    && !isLastOfItsType(step, plan)) {
                reporter.error(
                        step.method().annotated(),
                        "No later step takes the result named " + step.method().name()
                                + ". Give a later step a parameter of that name, correct the name in @Step, or make this step void.");
            }
        }
    }

    /** Whether a {@code @Steps} has checked the names around {@code step}: that of this type, or of one which has the step too. */
    private boolean isUnderSteps(StepMethod step) {
        return stated != null
                || javac.supertypes(host).stream()
                        .anyMatch(type -> Suspending.has(type, Suspending.STEPS) && has(type, step));
    }

    /** Whether {@code step} gives the result of the run of a supertype, which a subtype is free to ignore. */
    private boolean isLastOfItsType(Step step, Plan plan) {
        return javac.supertypes(host).stream()
                .anyMatch(type -> plan.steps().stream()
                        .filter(each -> has(type, each.method()))
                        .reduce((earlier, later) -> later)
                        .filter(step::equals)
                        .isPresent());
    }

    /** Whether {@code type} declares or inherits {@code step}, or a step that it overrides. */
    private boolean has(TypeElement type, StepMethod step) {
        return javac.supertypes(type).stream()
                .flatMap(level -> ElementFilter.methodsIn(level.getEnclosedElements()).stream())
                .filter(known -> known.getSimpleName().equals(step.annotated().getSimpleName()) && Suspending.is(known))
                .anyMatch(known ->
                        known.equals(step.annotated()) || javac.elements().overrides(step.annotated(), known, host));
    }
}
