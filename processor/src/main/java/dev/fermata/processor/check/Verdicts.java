package dev.fermata.processor.check;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.fermata.convention.Convention;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.DeepStack;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.report.Problem;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Tells the user of one compilation what is wrong. An error given while processors run would stop javac before it
 * looks at any method body, so findings wait until it starts on those. They then come first, and one build shows them all.
 */
public final class Verdicts {
    /** The plugin and the processor start separately, and find each other here. */
    private static final Map<Elements, WeakReference<Verdicts>> SHARED = new WeakHashMap<>();

    private record Held(Problem problem, TreePath at, String message) {}

    private final Javac javac;
    private final Involvement involvement;
    private final Set<Element> checked = new HashSet<>();
    /** The classes that javac has attributed and not yet written. Any left at the end show that it found an error. */
    private final Set<Element> unwritten = new HashSet<>();

    private boolean hasWritten;
    private final List<TaskEvent> attributing = new ArrayList<>();
    private final List<Held> held = new ArrayList<>();
    private final List<Held> expected = new ArrayList<>();
    private final Map<String, List<MachineCheck.Site>> machines = new HashMap<>();
    private boolean failed;

    /** Whether a method may lack its twin, so that a call of it would seem to mean something else. */
    private boolean hasRefused;

    private Verdicts(Javac javac) {
        this.javac = javac;
        this.involvement = new Involvement(javac);
    }

    public static synchronized Verdicts of(JavacTask task) {
        WeakReference<Verdicts> known = SHARED.get(task.getElements());
        Verdicts verdicts = known == null ? null : known.get();
        if (verdicts == null) {
            verdicts = new Verdicts(Javac.of(task));
            SHARED.put(task.getElements(), new WeakReference<>(verdicts));
        }
        return verdicts;
    }

    /** Has {@code task} check its classes and give its verdicts. Doing so twice reports nothing twice. */
    public static void listenTo(JavacTask task) {
        task.addTaskListener(new TaskListener() {
            private @Nullable Verdicts verdicts;

            @Override
            public void started(TaskEvent event) {
                if (event.getKind() == TaskEvent.Kind.ANNOTATION_PROCESSING
                        || event.getKind() == TaskEvent.Kind.ANALYZE
                        || event.getKind() == TaskEvent.Kind.GENERATE) {
                    verdicts = verdicts == null ? of(task) : verdicts;
                    verdicts.started(event);
                }
            }

            @Override
            public void finished(TaskEvent event) {
                if (verdicts != null) {
                    verdicts.finished(event);
                }
            }
        });
    }

    /** Reports a problem once the processors have finished. */
    public void hold(Problem problem, TreePath at, String message) {
        hasRefused |= !problem.isWarning();
        held.add(new Held(problem, at, message));
    }

    /**
     * Notes a method that got no machine because of an error that javac or a check will report. Should neither do so,
     * {@code reason} is reported, so that a stand-in never ships.
     */
    public void expectError(TreePath method, String reason) {
        expected.add(new Held(Problem.INTERNAL, method, reason));
    }

    /** Has the companion of this name checked, once javac has attributed it. */
    public void expectMeanings(String companion, List<MachineCheck.Site> sites) {
        machines.put(companion, sites);
    }

    private void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            held.removeIf(this::print);
            TypeElement type = event.getTypeElement();
            if (type != null && !checked.contains(type) && javac.trees().getTree(type) != null) {
                unwritten.add(type);
            }
            // After an error javac may attribute a class and never announce that it has finished.
            attributing.removeIf(
                    earlier -> !Objects.equals(earlier.getTypeElement(), event.getTypeElement()) && check(earlier));
            attributing.add(event);
        } else if (event.getKind() == TaskEvent.Kind.GENERATE) {
            unwritten.remove(event.getTypeElement());
            hasWritten = true;
        }
    }

    private void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            check(event);
        } else if (event.getKind() == TaskEvent.Kind.COMPILATION) {
            attributing.forEach(this::check);
            held.removeIf(this::print);
            if (!failed && hasWritten && unwritten.isEmpty()) {
                expected.removeIf(this::print);
            }
        }
    }

    private boolean check(TaskEvent event) {
        TypeElement type = event.getTypeElement();
        if (type != null && checked.add(type)) {
            TreePath path = javac.trees().getPath(type);
            List<MachineCheck.Site> sites =
                    machines.remove(type.getQualifiedName().toString());
            List<Held> found = new ArrayList<>();
            Sink sink = (problem, at, message) -> found.add(new Held(problem, at, message));
            if (path != null && sites != null && !sites.isEmpty() && !hasRefused) {
                DeepStack.runOver(path.getLeaf(), () -> MachineCheck.run(javac, path, sites, sink));
            } else if (path != null && involvement.isIn(path) && !isCompanion(type, path)) {
                DeepStack.runOver(path.getLeaf(), () -> CodeCheck.run(javac, path, sink));
            }
            found.forEach(this::print);
        }
        return true;
    }

    /** Its code was checked where the author wrote it. A later build may meet it as an ordinary source. */
    private static boolean isCompanion(TypeElement type, TreePath path) {
        return type.getSimpleName().toString().endsWith(Convention.companion(List.of()))
                && SourceText.contentOf(path.getCompilationUnit()).startsWith(Api.GENERATED);
    }

    private boolean print(Held finding) {
        Problem problem = finding.problem();
        failed |= !problem.isWarning();
        Diagnostic.Kind kind = problem.isWarning() ? Diagnostic.Kind.WARNING : Diagnostic.Kind.ERROR;
        javac.trees()
                .printMessage(
                        kind,
                        problem.message(finding.message()),
                        finding.at().getLeaf(),
                        finding.at().getCompilationUnit());
        return true;
    }
}
