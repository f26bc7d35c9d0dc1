package dev.fermata.processor.read.steps;

import dev.fermata.processor.report.Problem;
import javax.lang.model.element.Element;

/** Hears what is wrong with the steps of one type. */
public interface StepListener {
    /** {@code at} is a method, a parameter or the type. The first two may be inherited. */
    void report(Problem problem, Element at, String message);
}
