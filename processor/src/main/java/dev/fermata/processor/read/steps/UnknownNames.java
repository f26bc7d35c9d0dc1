package dev.fermata.processor.read.steps;

import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Says why a name means nothing where it is used. One wrong name is reported once, however often it stands. */
final class UnknownNames {
    private final Javac javac;
    private final TypeElement host;
    private final List<StepMethod> steps;
    private final StepMessages reporter;
    private final Set<String> reported = new HashSet<>();

    UnknownNames(Javac javac, TypeElement host, List<StepMethod> methods, StepMessages reporter) {
        this.javac = javac;
        this.host = host;
        this.steps = methods.stream().filter(method -> !method.isUndo()).toList();
        this.reporter = reporter;
    }

    /** For a parameter; {@code known} are the names that it could have taken. */
    void value(Plan.Use use, List<String> known) {
        if (reported.add(use.name())) {
            reporter.error(use, "The " + use.method().title() + " takes " + use.name() + ", which " + why(use, known));
        }
    }

    private String why(Plan.Use use, List<String> known) {
        StepMethod taker = use.method();
        for (StepMethod giver : steps) {
            if (!giver.isVoid() && giver.name().equals(use.name()) && !giver.equals(taker)) {
                String cure = taker.isUndo()
                        ? "An undo can take its step's result, and what had finished before that step began."
                        : "Move " + giver.methodName() + " before " + taker.methodName()
                                + (giver.with().isEmpty() ? "." : ", and out of its group.");
                return "the step " + giver.methodName() + " gives too late for it. " + cure;
            }
        }
        String hint = steps.stream()
                .filter(step -> step.methodName().equals(use.name()) && known.contains(step.name()))
                .map(step -> " The step " + step.methodName() + " gives " + step.name() + ".")
                .findFirst()
                .orElseGet(() -> hint(use.name(), known));
        return "is not an input, and which no earlier step gives." + hint + " Rename the parameter"
                + (Suspending.has(host, Suspending.STEPS) ? ", or add it to the inputs of @Steps." : ".");
    }

    /** For a name that should be that of a step; {@code opening} says who uses it. */
    void step(Element at, String opening, String name) {
        if (reported.add(name)) {
            List<String> names = steps.stream().map(StepMethod::name).toList();
            reporter.error(
                    at, opening + name + ", which is no step of " + host.getSimpleName() + "." + hint(name, names));
        }
    }

    private String hint(String name, List<String> known) {
        boolean isUnmarked = steps.stream().noneMatch(step -> step.answersTo(name))
                && javac.supertypes(host).stream()
                        .filter(type -> !javac.packageOf(type).startsWith("java."))
                        .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                        .anyMatch(method -> method.getSimpleName().contentEquals(name) && !StepMethod.hasRole(method));
        return isUnmarked ? " Did you mean to mark the method " + name + " @Step?" : Spelling.suggest(name, known);
    }
}
