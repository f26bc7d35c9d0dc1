package dev.fermata.processor.read.steps;

import com.sun.source.tree.Tree;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suppressions;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import java.util.function.Consumer;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** Points each message about the steps of one type at the best place in that type. */
final class Reporter implements StepListener {
    private final CompanionScope scope;
    private final Consumer<Finding> report;

    Reporter(CompanionScope scope, Consumer<Finding> report) {
        this.scope = scope;
        this.report = report;
    }

    /** The annotation {@code @Steps}, or else the type. */
    Tree typePlace() {
        AnnotationMirror annotation = Suspending.annotation(scope.host, Suspending.STEPS);
        Tree tree = annotation == null ? null : scope.javac.trees().getTree(scope.host, annotation);
        return tree != null ? tree : scope.javac.trees().getTree(scope.host);
    }

    @Override
    public void report(Problem problem, Element at, String message) {
        if (!problem.isWarning()
                || !Suppressions.around(scope.javac, scope.javac.trees().getPath(isOwn(at) ? at : scope.host))
                        .contains(problem.code())) {
            report.accept(scope.text.finding(problem, placeOf(at), message));
        }
    }

    Tree placeOf(Element element) {
        return isOwn(element) ? scope.javac.trees().getTree(element) : typePlace();
    }

    private boolean isOwn(Element element) {
        Element method = element instanceof VariableElement ? element.getEnclosingElement() : element;
        return method instanceof ExecutableElement && Javac.owner(method).equals(scope.host);
    }
}
