package dev.fermata.processor;

import dev.fermata.convention.Convention;
import dev.fermata.processor.report.Problem;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/** Checks that the code being compiled has the runtime that its companions will call. */
final class RuntimeRelease {
    private RuntimeRelease() {}

    /** If it does not, reports that at {@code host}. */
    static boolean fits(ProcessingEnvironment environment, TypeElement host) {
        // In one literal, the name would be changed to that of the copy in this jar.
        String name = String.join(".", "dev.fermata", "convention.Convention");
        boolean fits = environment.getElementUtils().getAllTypeElements(name).stream()
                .flatMap(type -> ElementFilter.fieldsIn(type.getEnclosedElements()).stream())
                .anyMatch(field -> field.getSimpleName().contentEquals("VERSION")
                        && Integer.valueOf(Convention.VERSION).equals(field.getConstantValue()));
        if (!fits) {
            environment
                    .getMessager()
                    .printMessage(
                            Diagnostic.Kind.ERROR,
                            Problem.NO_RUNTIME.message(
                                    "fermata-runtime is missing, or is of another release than fermata-processor."
                                            + " Depend on the runtime, and give both the same version."),
                            host);
        }
        return fits;
    }
}
