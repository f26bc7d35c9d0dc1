package dev.fermata.processor.read.steps;

import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * A step or an undo, as the type that runs it has it.
 *
 * @param annotated the most specific declaration with the annotation, which gives the names
 * @param called the most specific declaration of all
 * @param type that of {@code called}, as a member of the type
 * @param thrown what a call of it throws, which is less than {@code type} says if another interface declares it too
 * @param changesRole whether it is an undo that overrides a step, or the reverse
 * @param name a step's own; for an undo, that of its step
 * @param with empty unless the step joins a group
 */
public record StepMethod(
        ExecutableElement annotated,
        ExecutableElement called,
        ExecutableType type,
        List<TypeMirror> thrown,
        boolean changesRole,
        String name,
        String with,
        List<String> parameters) {
    /** Whether {@code method} is annotated as a step or an undo. */
    public static boolean hasRole(ExecutableElement method) {
        return Suspending.has(method, Suspending.STEP) || Suspending.has(method, Suspending.UNDO);
    }

    /** The names of the parameters of {@code method}, if a subtype in another jar may need them. */
    public static List<String> namesToKeep(ExecutableElement method) {
        return hasRole(method) && !Javac.is(Javac.owner(method), Modifier.FINAL)
                ? namesOf(method.getParameters())
                : List.of();
    }

    static List<String> namesOf(List<? extends VariableElement> parameters) {
        return parameters.stream()
                .map(parameter -> parameter.getSimpleName().toString())
                .toList();
    }

    boolean isUndo() {
        return !Suspending.has(annotated, Suspending.STEP);
    }

    String methodName() {
        return called.getSimpleName().toString();
    }

    /** Whether {@code with} or an undo may call this step {@code word}. */
    boolean answersTo(String word) {
        return name.equals(word) || methodName().equals(word);
    }

    boolean isVoid() {
        return type.getReturnType().getKind() == TypeKind.VOID;
    }

    /** As a message names it. */
    String title() {
        return (isUndo() ? "undo " : "step ") + methodName();
    }
}
