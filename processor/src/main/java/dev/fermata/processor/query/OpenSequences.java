package dev.fermata.processor.query;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.fermata.convention.Convention;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Knows the generators that hold something while they emit, so that a loop which leaves one early must close it. */
public final class OpenSequences {

    private final Javac javac;
    private final Set<Element> seen = new HashSet<>();

    private OpenSequences(Javac javac) {
        this.javac = javac;
    }

    public static boolean isSequence(Javac javac, TreePath value) {
        TypeMirror type = javac.trees().getTypeMirror(value);
        return type != null && Javac.isNamed(type, Suspending.SEQUENCE);
    }

    /** For the shadow, which has the bodies of all the generators that are being compiled. */
    public static boolean needsClosing(Javac javac, ExecutableElement generator) {
        return Suspending.givesSequence(generator) && new OpenSequences(javac).holds(generator);
    }

    public static boolean isMarked(ExecutableElement entryPoint) {
        return Suspending.has(entryPoint, Suspending.NEEDS_CLOSING);
    }

    /** The method that {@code value} calls, or that the variables which it names were initialised from; else null. */
    public static @Nullable ExecutableElement originOf(Javac javac, TreePath value) {
        Set<Element> followed = new HashSet<>();
        TreePath at = value;
        while (true) {
            at = new TreePath(at.getParentPath(), Javac.unparenthesized((ExpressionTree) at.getLeaf()));
            Element element = javac.trees().getElement(at);
            if (element instanceof ExecutableElement method) {
                return method;
            }
            TreePath declaration = element != null && followed.add(element) ? declarationOf(javac, element, at) : null;
            if (declaration == null
                    || !(declaration.getLeaf() instanceof VariableTree variable)
                    || variable.getInitializer() == null) {
                return null;
            }
            at = new TreePath(declaration, variable.getInitializer());
        }
    }

    /** The trees of another top-level class may be gone, or have no types yet. */
    private static @Nullable TreePath declarationOf(Javac javac, Element variable, TreePath use) {
        TreePath declaration = javac.trees().getPath(variable);
        return declaration != null && outermostClass(declaration) == outermostClass(use) ? declaration : null;
    }

    private static Tree outermostClass(TreePath path) {
        TreePath at = path;
        while (at.getParentPath() != null && !(at.getParentPath().getLeaf() instanceof CompilationUnitTree)) {
            at = at.getParentPath();
        }
        return at.getLeaf();
    }

    private boolean holds(ExecutableElement generator) {
        if (!seen.add(generator)) {
            return false;
        }
        TreePath path = javac.trees().getPath(generator);
        if (path == null) {
            TypeElement companion =
                    javac.elements().getTypeElement(Suspending.qualifiedCompanionName(javac, Javac.owner(generator)));
            return namesakes(companion, generator).anyMatch(OpenSequences::isMarked);
        }
        return Boolean.TRUE.equals(
                new TreePathScanner<Boolean, @Nullable Void>() {
                    @Override
                    public Boolean visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
                        return (javac.trees().getElement(getCurrentPath()) instanceof ExecutableElement callee
                                        && Suspending.is(callee)
                                        && Suspending.emitsToYielder(callee)
                                        && (isGuarded(getCurrentPath())
                                                || (Suspending.givesSequence(callee) && holds(callee))))
                                || Boolean.TRUE.equals(super.visitMethodInvocation(call, null));
                    }

                    @Override
                    public Boolean reduce(@Nullable Boolean one, @Nullable Boolean other) {
                        return Boolean.TRUE.equals(one) || Boolean.TRUE.equals(other);
                    }
                }.scan(path, null));
    }

    /** Whether anything is left to do if the code at {@code emit} never goes on. */
    private boolean isGuarded(TreePath emit) {
        for (TreePath inner = emit; !(inner.getLeaf() instanceof MethodTree); inner = inner.getParentPath()) {
            TreePath outer = inner.getParentPath();
            if (outer.getLeaf() instanceof TryTree statement
                    && inner.getLeaf() != statement.getFinallyBlock()
                    && (statement.getFinallyBlock() != null
                            || (inner.getLeaf() == statement.getBlock()
                                    && !statement.getResources().isEmpty()))) {
                return true;
            }
            if (outer.getLeaf() instanceof EnhancedForLoopTree loop
                    && isSequence(javac, new TreePath(outer, loop.getExpression()))) {
                ExecutableElement entryPoint = originOf(javac, new TreePath(outer, loop.getExpression()));
                if (entryPoint != null
                        && (isMarked(entryPoint) || generatorsOf(entryPoint).anyMatch(this::holds))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The entry point of a generator that is being compiled is not marked yet. */
    private Stream<ExecutableElement> generatorsOf(ExecutableElement entryPoint) {
        String companion = Javac.owner(entryPoint).getQualifiedName().toString();
        String suffix = Convention.companion(List.of());
        String flat = companion.substring(0, Math.max(0, companion.length() - suffix.length()));
        int simple = flat.lastIndexOf('.') + 1;
        return Stream.of(
                        flat, flat.substring(0, simple) + flat.substring(simple).replace('_', '.'))
                .filter(name -> companion.endsWith(suffix))
                .map(javac.elements()::getTypeElement)
                .flatMap(host -> namesakes(host, entryPoint))
                .filter(Suspending::givesSequence);
    }

    private static Stream<ExecutableElement> namesakes(@Nullable TypeElement type, ExecutableElement method) {
        return Stream.ofNullable(type)
                .flatMap(present -> ElementFilter.methodsIn(present.getEnclosedElements()).stream())
                .filter(other -> other.getSimpleName().equals(method.getSimpleName()));
    }
}
