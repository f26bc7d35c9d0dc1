package dev.fermata.it.language;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/**
 * Watches javac compile classes and their companions, and compares what the names and calls in the suspending bodies
 * resolve to with what those in the machines do. A machine has each of them once, so one that has come to mean
 * something else leaves one member used too seldom and another too often, whether or not that code ever runs.
 */
final class Bindings implements TaskListener {
    /** What a machine uses of its own accord. */
    private static final Pattern ADDED = Pattern.compile(
            "dev\\.fermata\\.(linkage|generated|core)\\..*|java\\.util\\.Objects\\.requireNonNull.*|java\\.lang\\.Iterable\\.iterator.*"
                    + "|java\\.util\\.Iterator\\.(hasNext|next).*|Array\\.length|java\\.lang\\.(AssertionError|MatchException)\\.<init>.*");

    /** What one class uses; for a companion, {@code twins} has the uses of each twin by its signature. */
    private static final class Uses {
        final List<String> least = new ArrayList<>();
        final List<String> most = new ArrayList<>();
        final Set<String> types = new TreeSet<>();
        final Set<String> machines = new HashSet<>();
        final Map<String, Uses> twins = new HashMap<>();
    }

    private final BooleanSupplier isSound;
    private final Trees trees;
    private final Denotations denotations;
    private final Map<String, Uses> originals = new TreeMap<>();
    private final Map<String, Uses> companions = new HashMap<>();

    /** It looks at trees only while {@code isSound} says that javac has found no error. */
    Bindings(JavacTask task, BooleanSupplier isSound) {
        this.isSound = isSound;
        this.trees = Trees.instance(task);
        this.denotations = new Denotations(task);
    }

    @Override
    public void finished(TaskEvent event) {
        TreePath path = event.getKind() == TaskEvent.Kind.ANALYZE && isSound.getAsBoolean()
                ? trees.getPath(event.getTypeElement())
                : null;
        if (path != null && Denotations.isCompanion(event.getTypeElement())) {
            companion(
                    path,
                    companions.computeIfAbsent(
                            event.getTypeElement().getSimpleName().toString(), unused -> new Uses()));
        } else if (path != null) {
            original(path);
        }
    }

    /** Each difference, after the name of the companion that has it. */
    List<String> differences() {
        List<String> found = new ArrayList<>();
        originals.forEach((name, original) -> {
            Uses companion = companions.getOrDefault(name, new Uses());
            List<Uses> parts = Stream.concat(
                            Stream.of(companion),
                            original.machines.stream().map(key -> companion.twins.getOrDefault(key, new Uses())))
                    .toList();
            List<String> used =
                    parts.stream().flatMap(part -> part.most.stream()).toList();
            Stream.concat(used.stream(), original.least.stream())
                    .distinct()
                    .filter(ADDED.asMatchPredicate().negate())
                    .forEach(member -> {
                        int count = Collections.frequency(used, member);
                        if (count < Collections.frequency(original.least, member)
                                || count > Collections.frequency(original.most, member)) {
                            found.add(name + " uses " + member + " " + count + " times, and its class "
                                    + Collections.frequency(original.least, member));
                        }
                    });
            original.types.stream()
                    .filter(type -> parts.stream().noneMatch(part -> part.types.contains(type)))
                    .forEach(type -> found.add(name + " does not name " + type));
        });
        return found;
    }

    private void original(TreePath type) {
        TypeElement host = (TypeElement) trees.getElement(type);
        for (TreePath member : members(type)) {
            if (member.getLeaf() instanceof ClassTree) {
                original(member);
            } else if (trees.getElement(member) instanceof ExecutableElement method
                    && Denotations.isSuspending(method)) {
                Uses uses = originals.computeIfAbsent(Denotations.companionOf(host), unused -> new Uses());
                BlockTree body = ((MethodTree) member.getLeaf()).getBody();
                if (body == null) {
                    // The machine that runs the steps looks for a cancellation, and calls each.
                    denotations
                            .of(method)
                            .filter(step -> method.getAnnotation(dev.fermata.annotation.Step.class) != null)
                            .ifPresent(
                                    step -> uses.most.addAll(List.of("dev.fermata.Coroutines.ensureActive[]", step)));
                } else if (hasMachine(method, new TreePath(member, body))) {
                    boolean isOpen = Collections.disjoint(
                                    method.getModifiers(), List.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL))
                            && !host.getModifiers().contains(Modifier.FINAL);
                    if (!isOpen) {
                        denotations.of(method).ifPresent(uses.most::add); // The twin calls it on a mock.
                    }
                    uses.machines.add(
                            method.getSimpleName() + (isOpen ? "$own" : "") + denotations.twinParameters(method, true));
                    count(new TreePath(member, body), uses);
                }
            }
        }
    }

    private boolean hasMachine(ExecutableElement method, TreePath body) {
        boolean isHandWritten = ElementFilter.methodsIn(
                        method.getEnclosingElement().getEnclosedElements())
                .stream()
                .anyMatch(other ->
                        !other.equals(method) && denotations.methodOf(other).equals(method));
        return !isHandWritten
                && all(body).stream()
                        .anyMatch(path -> (path.getLeaf() instanceof MethodInvocationTree
                                        || path.getLeaf() instanceof MemberReferenceTree)
                                && Denotations.isSuspending(trees.getElement(path)));
    }

    private void companion(TreePath type, Uses uses) {
        for (TreePath member : members(type)) {
            if (member.getLeaf() instanceof ClassTree) {
                members(member).stream()
                        .filter(inner -> inner.getLeaf() instanceof ClassTree
                                || (inner.getLeaf() instanceof MethodTree method
                                        && method.getName().toString().matches("invoke(Suspend|Lambda)")))
                        .forEach(inner -> count(inner, uses));
            } else if (member.getLeaf() instanceof MethodTree
                    && trees.getElement(member) instanceof ExecutableElement method
                    && method.getKind() == ElementKind.METHOD) {
                String key = method.getSimpleName().toString() + denotations.parameters(method);
                count(member, uses.twins.computeIfAbsent(key, unused -> new Uses()));
            }
        }
    }

    private void count(TreePath root, Uses uses) {
        for (TreePath path : all(root)) {
            Tree tree = path.getLeaf();
            Tree parent = path.getParentPath().getLeaf();
            boolean isCall = tree instanceof MethodInvocationTree
                    || tree instanceof NewClassTree
                    || tree instanceof MemberReferenceTree;
            Element element = isCall || tree instanceof IdentifierTree || tree instanceof MemberSelectTree
                    ? trees.getElement(path)
                    : null;
            if (element != null && isFieldOfFrame(element) && isInClosure(path)) {
                // It would see the field change, and keep the frame alive.
                uses.most.add("the field " + element + " of its frame in a closure");
            }
            if (element instanceof TypeElement && !isCall) {
                boolean isTested = parent instanceof TypeCastTree || parent instanceof InstanceOfTree;
                if (isTested && !mayBeDead(path)) {
                    uses.types.add(denotations.name(element));
                }
            } else if (element != null && (isCall || element.getKind().isField()) && !isBookkeeping(element)) {
                boolean mayVanish = mayBeDead(path)
                        || (element instanceof VariableElement field && field.getConstantValue() != null);
                denotations.of(element).ifPresent(member -> {
                    uses.least.addAll(mayVanish ? List.of() : List.of(member));
                    uses.most.addAll(isUpdated(path) && !isGenerated(path) ? List.of(member, member) : List.of(member));
                });
            }
        }
    }

    private static boolean isFieldOfFrame(Element element) {
        return element.getKind() == ElementKind.FIELD
                && !element.getSimpleName().toString().matches("this|super|class")
                && element.getEnclosingElement() instanceof TypeElement owner
                && Denotations.isCompanion(owner.getEnclosingElement())
                && owner.getSuperclass().toString().startsWith("dev.fermata.core.");
    }

    /** Whether more than the companion and one class of its own lie around {@code path}. */
    private static boolean isInClosure(TreePath path) {
        int levels = 0;
        for (Tree tree : path) {
            levels += tree instanceof LambdaExpressionTree || tree instanceof ClassTree ? 1 : 0;
        }
        return levels > 2;
    }

    private static boolean isBookkeeping(Element element) {
        return element.getSimpleName().toString().matches("this|super|class")
                || (element.getKind() == ElementKind.CONSTRUCTOR
                        && element.getEnclosingElement().getSimpleName().isEmpty());
    }

    private static boolean isGenerated(TreePath path) {
        return path.getCompilationUnit().getSourceFile().getName().endsWith("Coroutines.java");
    }

    /** The target of a compound assignment or an increment may become a read and a write. */
    private static boolean isUpdated(TreePath path) {
        if (path.getParentPath().getLeaf().getKind().name().endsWith("CREMENT")) {
            return true;
        }
        for (TreePath level = path; level.getLeaf() instanceof ExpressionTree; level = level.getParentPath()) {
            if (level.getParentPath().getLeaf() instanceof CompoundAssignmentTree compound
                    && compound.getVariable() == level.getLeaf()) {
                return true;
            }
        }
        return false;
    }

    /** Java allows the end of a loop's turn to be unreachable, and a machine then leaves it out. */
    private static boolean mayBeDead(TreePath path) {
        for (TreePath level = path; level.getParentPath() != null; level = level.getParentPath()) {
            Tree parent = level.getParentPath().getLeaf();
            if ((parent instanceof ForLoopTree loop && loop.getUpdate().contains(level.getLeaf()))
                    || (parent instanceof DoWhileLoopTree other && other.getCondition() == level.getLeaf())) {
                return !isGenerated(path);
            }
        }
        return false;
    }

    private static List<TreePath> members(TreePath type) {
        return ((ClassTree) type.getLeaf())
                .getMembers().stream().map(member -> new TreePath(type, member)).toList();
    }

    static List<TreePath> all(TreePath root) {
        List<TreePath> found = new ArrayList<>();
        new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree != null) {
                    found.add(new TreePath(getCurrentPath(), tree));
                }
                return super.scan(tree, null);
            }
        }.scan(root, null);
        return found;
    }
}
