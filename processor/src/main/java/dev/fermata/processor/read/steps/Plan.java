package dev.fermata.processor.read.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A process, wired.
 *
 * @param groups the steps in their order; those in one group run side by side
 * @param result the step whose value the run gives
 */
record Plan(List<Value> inputs, List<List<Step>> groups, Step result, boolean isDurable) {
    /** An input, or the result of a step. Two are the same only if they are one object. */
    static final class Value {
        final String name;

        /** Null for an input. */
        final @Nullable StepMethod giver;

        final List<Use> uses = new ArrayList<>();

        /** For an input, it is chosen when all its uses are known. */
        TypeMirror type;

        Value(String name, @Nullable StepMethod giver, TypeMirror type) {
            this.name = name;
            this.giver = giver;
            this.type = type;
        }
    }

    /** A parameter of a step or an undo. */
    record Use(StepMethod method, int index) {
        String name() {
            return method.parameters().get(index);
        }

        TypeMirror type() {
            return method.type().getParameterTypes().get(index);
        }
    }

    record Call(StepMethod method, List<Value> arguments) {}

    record Step(Call call, Value result, @Nullable Call undo) {
        StepMethod method() {
            return call.method();
        }
    }

    List<Step> steps() {
        return groups.stream().flatMap(List::stream).toList();
    }

    /** The types of the steps and the undos. */
    List<TypeMirror> types() {
        return steps().stream()
                .flatMap(step -> Stream.concat(Stream.of(step.call()), Stream.ofNullable(step.undo())))
                .<TypeMirror>map(call -> call.method().type())
                .toList();
    }

    boolean hasUndo() {
        return steps().stream().anyMatch(step -> step.undo() != null);
    }
}
