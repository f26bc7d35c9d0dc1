package dev.fermata.processor.check;

import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Problem;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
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
 * looks at any method body, so findings wait until it has, and one build shows them all.
 */
public final class Verdicts {
    /** The plugin and the processor start separately, and find each other here. */
    private static final Map<Elements, WeakReference<Verdicts>> SHARED = new WeakHashMap<>();

    private record Held(Problem problem, TreePath at, String message) {}

    private final Javac javac;
    private final Set<Element> checked = new HashSet<>();
    private final Set<Tree> generated = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<TaskEvent> attributing = new ArrayList<>();
    private final List<Held> held = new ArrayList<>();
    private final List<Held> expected = new ArrayList<>();
    private boolean failed;

    private Verdicts(Javac javac) {
        this.javac = javac;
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

    /** Reports a problem once javac has attributed its file. */
    public void hold(Problem problem, TreePath at, String message) {
        held.add(new Held(problem, at, message));
    }

    /**
     * Notes a method that got no machine because of an error that javac or a check will report. Should neither do so,
     * {@code reason} is reported, so that a stand-in never ships.
     */
    public void expectError(TreePath method, String reason) {
        expected.add(new Held(Problem.INTERNAL, method, reason));
    }

    private void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            // After an error javac may attribute a class and never announce that it has finished.
            attributing.removeIf(
                    earlier -> !Objects.equals(earlier.getTypeElement(), event.getTypeElement()) && check(earlier));
            attributing.add(event);
        } else if (event.getKind() == TaskEvent.Kind.GENERATE) {
            generated.add(event.getCompilationUnit());
        }
    }

    private void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            check(event);
        } else if (event.getKind() == TaskEvent.Kind.COMPILATION) {
            attributing.forEach(this::check);
            held.removeIf(this::print);
            if (!failed) {
                expected.removeIf(finding -> generated.contains(finding.at().getCompilationUnit()) && print(finding));
            }
        }
    }

    private boolean check(TaskEvent event) {
        TypeElement type = event.getTypeElement();
        if (type != null && checked.add(type)) {
            TreePath path = javac.trees().getPath(type);
            if (path != null) {
                CodeCheck.run(javac, path, (problem, at, message) -> print(new Held(problem, at, message)));
            }
            held.removeIf(
                    finding -> finding.at().getCompilationUnit().equals(event.getCompilationUnit()) && print(finding));
        }
        return true;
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
