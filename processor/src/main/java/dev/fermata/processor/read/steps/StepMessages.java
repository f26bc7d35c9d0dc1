package dev.fermata.processor.read.steps;

import dev.fermata.processor.report.Problem;
import javax.lang.model.element.Element;

/** Takes the messages about the steps of one type. Each is at a method, a parameter or the type. */
final class StepMessages {
    private final StepListener listener;
    private boolean hasErrors;

    StepMessages(StepListener listener) {
        this.listener = listener;
    }

    boolean hasErrors() {
        return hasErrors;
    }

    void error(Element at, String message) {
        hasErrors = true;
        listener.report(Problem.STEPS, at, message);
    }

    void error(Plan.Use at, String message) {
        error(parameter(at), message);
    }

    void warn(Element at, String message) {
        listener.report(Problem.STEP_WIRING, at, message);
    }

    void warn(Plan.Use at, String message) {
        warn(parameter(at), message);
    }

    private static Element parameter(Plan.Use use) {
        return use.method().annotated().getParameters().get(use.index());
    }
}
