package dev.fermata.processor.check;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.OpenSequences;
import dev.fermata.processor.report.Problem;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.UnionType;
import org.jspecify.annotations.Nullable;

/** Refuses a for-each that would leave a generator with a resource open, since Java's loop has no hook for that. */
final class SequenceLoops {
    private SequenceLoops() {}

    static void check(Javac javac, TreePath at, Sink sink) {
        EnhancedForLoopTree loop = (EnhancedForLoopTree) at.getLeaf();
        TreePath subject = new TreePath(at, loop.getExpression());
        ExecutableElement entryPoint =
                OpenSequences.isSequence(javac, subject) ? OpenSequences.originOf(javac, subject) : null;
        if (entryPoint == null || !OpenSequences.isMarked(entryPoint)) {
            return;
        }
        String name = loop.getVariable().getName().toString();
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree == null || tree instanceof LambdaExpressionTree || tree instanceof ClassTree) {
                    return null;
                }
                TreePath path = new TreePath(getCurrentPath(), tree);
                if (leaves(javac, path, loop)) {
                    sink.report(
                            Problem.UNCLOSED_GENERATOR,
                            path,
                            "This leaves the loop while " + entryPoint.getSimpleName()
                                    + " has a resource open or a finally block to run, and a for-each closes nothing. Write try (var "
                                    + name + "s = " + loop.getExpression() + ".iterator()) { while (" + name
                                    + "s.hasNext()) { var " + name + " = " + name + "s.next(); ... } }.");
                }
                return super.scan(tree, null);
            }
        }.scan(at, null);
    }

    /** Whether {@code statement} is a jump that nothing within {@code loop} is the target of. */
    private static boolean leaves(Javac javac, TreePath statement, EnhancedForLoopTree loop) {
        Tree jump = statement.getLeaf();
        if (!(jump instanceof ReturnTree
                || jump instanceof ThrowTree
                || jump instanceof BreakTree
                || jump instanceof ContinueTree
                || jump instanceof YieldTree)) {
            return false;
        }
        TreePath inner = statement;
        for (; inner.getLeaf() != loop; inner = inner.getParentPath()) {
            Tree outer = inner.getParentPath().getLeaf();
            if (outer != loop && (isTarget(jump, outer) || catches(javac, inner, statement))) {
                return false;
            }
        }
        if (!(jump instanceof ContinueTree next)) {
            return true;
        }
        return next.getLabel() != null
                && !(inner.getParentPath().getLeaf() instanceof LabeledStatementTree own
                        && own.getLabel().equals(next.getLabel()));
    }

    private static boolean isTarget(Tree jump, Tree outer) {
        Name label = jump instanceof BreakTree out
                ? out.getLabel()
                : jump instanceof ContinueTree next ? next.getLabel() : null;
        if (label != null) {
            return outer instanceof LabeledStatementTree labelled
                    && labelled.getLabel().equals(label);
        }
        return switch (jump.getKind()) {
            case BREAK -> Javac.isLoop(outer) || outer instanceof SwitchTree;
            case CONTINUE -> Javac.isLoop(outer);
            case YIELD -> outer instanceof SwitchExpressionTree;

            default -> false;
        };
    }

    /** Whether {@code block} is that of a {@code try} which is sure to catch what {@code statement} throws. */
    private static boolean catches(Javac javac, TreePath block, TreePath statement) {
        if (!(statement.getLeaf() instanceof ThrowTree jump
                && block.getParentPath().getLeaf() instanceof TryTree guard
                && guard.getBlock() == block.getLeaf())) {
            return false;
        }
        TypeMirror thrown = javac.trees().getTypeMirror(new TreePath(statement, jump.getExpression()));
        return guard.getCatches().stream()
                .map(clause -> javac.trees()
                        .getTypeMirror(
                                new TreePath(new TreePath(block.getParentPath(), clause), clause.getParameter())))
                .flatMap(type -> type instanceof UnionType union && type.getKind() == TypeKind.UNION
                        ? union.getAlternatives().stream()
                        : Stream.ofNullable(type))
                .anyMatch(caught -> thrown == null || javac.types().isSubtype(thrown, caught));
    }
}
