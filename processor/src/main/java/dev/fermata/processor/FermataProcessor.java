package dev.fermata.processor;

import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import dev.fermata.processor.check.Verdicts;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.Set;
import java.util.function.Consumer;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Writes a companion for each type that declares a suspending method. */
@AutoService(Processor.class)
@SupportedAnnotationTypes({
    Suspending.SUSPEND,
    Suspending.STEP,
    Suspending.STEPS,
    Suspending.UNDO,
    Suspending.STEP_PARAMETERS,
    Suspending.NEEDS_CLOSING,
    Suspending.GENERATOR
})
public final class FermataProcessor extends AbstractProcessor {
    private @Nullable Consumer<RoundEnvironment> rounds;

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
            rounds = new Rounds(environment, Javac.of(task), Verdicts.of(task))::process;
        } else {
            rounds = new OutlineRounds(environment)::process;
        }
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed, ours would draw a warning under -Xlint:processing.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        requireNonNull(rounds).accept(round);
        return true;
    }
}
