package dev.fermata.processor.read.steps;

import static java.util.Objects.requireNonNullElseGet;

import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.steps.Plan.Step;
import dev.fermata.processor.read.steps.Plan.Use;
import dev.fermata.processor.read.steps.Plan.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** The messages for a type without {@code @Steps}, whose wiring is valid but may not be what its author meant. */
final class InferredWiringCheck {
    private final Javac javac;
    private final TypeElement host;
    private final StepMessages reporter;

    InferredWiringCheck(Javac javac, TypeElement host, StepMessages reporter) {
        this.javac = javac;
        this.host = host;
        this.reporter = reporter;
    }

    /** For a type that has no run, and so never calls {@code undo}. */
    void idleUndo(StepMethod undo) {
        reporter.warn(
                undo.annotated(),
                "Nothing runs the undo " + undo.methodName() + ", as " + host.getSimpleName()
                        + " has no step. Mark the method that it undoes @Step.");
    }

    void inputs(Plan plan) {
        boolean isSettled = true;
        for (int i = 0; i < plan.inputs().size(); i++) {
            isSettled &= !comesLater(plan, plan.inputs().get(i)) && !isMistyped(plan, i);
        }
        if (isSettled) {
            mayChangePlaces(plan.inputs());
        }
    }

    private boolean comesLater(Plan plan, Value input) {
        Use use = input.uses.get(0);
        for (Step step : plan.steps()) {
            StepMethod giver = step.method();
            // A step that takes the input and gives it a new value is in its place.
            if (giver.name().equals(input.name)
                    && !giver.isVoid()
                    && !giver.parameters().contains(input.name)) {
                reporter.warn(
                        use,
                        "The " + use.method().title() + " takes " + input.name + " before the step "
                                + giver.methodName()
                                + " gives it, so it has become a parameter of run. Move " + giver.methodName()
                                + " before "
                                + use.method().methodName()
                                + "; or, if it is an input, list it in @Steps(inputs = {...}).");
                return true;
            }
        }
        return false;
    }

    private boolean isMistyped(Plan plan, int index) {
        Value input = plan.inputs().get(index);
        Use use = input.uses.get(0);
        Optional<Value> twin = Stream.concat(
                        plan.inputs().subList(0, index).stream(),
                        plan.steps().stream().map(Step::result))
                .filter(other -> other.type.getKind() != TypeKind.VOID
                        && !use.method().equals(other.giver)
                        && !use.method().parameters().contains(other.name)
                        && Spelling.looksLikeSlip(input.name, other.name)
                        && (javac.types().isAssignable(other.type, input.type)
                                || javac.types().isAssignable(input.type, other.type)))
                .findFirst();
        twin.ifPresent(other -> reporter.warn(
                use,
                "The " + use.method().title() + " takes " + input.name
                        + ", which has become a parameter of run, and the step "
                        + requireNonNullElseGet(
                                        other.giver, () -> other.uses.get(0).method())
                                .methodName()
                        + (other.giver == null ? " takes " : " gives ") + other.name
                        + ". Spell them alike; or, if they differ, list the inputs in @Steps(inputs = {...})."));
        return twin.isPresent();
    }

    /** The inputs that supertypes state, in their order. */
    private Stream<String> statedAbove() {
        return javac.supertypes(host).stream()
                .flatMap(type -> Suspending.strings(Suspending.annotation(type, Suspending.STEPS), "inputs").stream());
    }

    /** An override keeps the place of its step, so the type's own steps may run in another order than they stand in. */
    void order(List<StepMethod> own, Plan plan, boolean addsStep) {
        List<ExecutableElement> asWritten = own.stream()
                .filter(method -> !method.isUndo())
                .map(StepMethod::annotated)
                .toList();
        List<ExecutableElement> asRun = plan.steps().stream()
                .map(step -> step.method().annotated())
                .filter(asWritten::contains)
                .toList();
        if (asRun.equals(asWritten) || asRun.size() != asWritten.size()) {
            return;
        }
        String message = "An override keeps the place of its step, so the steps of " + host.getSimpleName()
                + " run as "
                + asRun.stream().map(ExecutableElement::getSimpleName).toList()
                + ", and not in the order in which they stand. Write them in that order. To run them in another, declare"
                + " them in a type that inherits none of them.";
        if (addsStep) {
            reporter.error(asWritten.get(0), message);
        } else {
            reporter.warn(asWritten.get(0), message);
        }
    }

    private void mayChangePlaces(List<Value> inputs) {
        for (Value second : inputs) {
            for (Value first : inputs.subList(0, inputs.indexOf(second))) {
                if (javac.types().isSameType(javac.boxed(first.type), javac.boxed(second.type))) {
                    String names = Stream.concat(statedAbove(), inputs.stream().map(input -> input.name))
                            .filter(name -> inputs.stream().anyMatch(input -> input.name.equals(name)))
                            .distinct()
                            .map(name -> '"' + name + '"')
                            .collect(Collectors.joining(", "));
                    reporter.warn(
                            second.uses.get(0),
                            first.name + " and " + second.name
                                    + " are parameters of run with one type, in the order of their first use."
                                    + " If that changes, they change places and callers still compile. Fix their order with @Steps(inputs = {"
                                    + names + "}) on " + host.getSimpleName() + ".");
                    return;
                }
            }
        }
    }
}
