package dev.fermata.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import dev.fermata.processor.check.Verdicts;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Writes a companion for each type that declares a suspending method. */
@AutoService(Processor.class)
@SupportedAnnotationTypes({
    Suspending.SUSPEND,
    Suspending.STEP,
    Suspending.STEPS,
    Suspending.UNDO,
    Suspending.STEP_PARAMETERS,
    Suspending.GENERATOR
})
public final class FermataProcessor extends AbstractProcessor {
    private @Nullable Rounds rounds;

    /** For javac. */
    public FermataProcessor() {}

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        JavacTask task = JavacEnvironment.taskOf(environment);
        if (task != null) {
            Verdicts.listenTo(task);
            rounds = new Rounds(environment, Javac.of(task), Verdicts.of(task));
        }
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed, ours would draw a warning under -Xlint:processing.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        if (rounds != null) {
            rounds.process(round);
        } else if (!annotations.isEmpty()) {
            processingEnv
                    .getMessager()
                    .printMessage(
                            Diagnostic.Kind.ERROR,
                            Problem.NOT_JAVAC.message(
                                    "Fermata reads method bodies, which only javac shows to a processor. Compile this module with javac; in Eclipse, build it through Maven or Gradle."));
        }
        return true;
    }
}
