package dev.fermata.processor.read;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies the user's text, comments and all, and splices in what must be spelt differently in a companion. Whatever no
 * reader rewrites is copied with its children spliced in turn, which is how a construct of a later Java passes through.
 */
final class Splicer {
    /** The kinds whose suspending children can be evaluated first and the rest left as it is. */
    private static final Set<Class<?>> STRICT = Set.of(
            ArrayAccessTree.class,
            AssignmentTree.class,
            BinaryTree.class,
            CompoundAssignmentTree.class,
            ConditionalExpressionTree.class,
            EnhancedForLoopTree.class,
            ExpressionStatementTree.class,
            IfTree.class,
            InstanceOfTree.class,
            LabeledStatementTree.class,
            MemberReferenceTree.class,
            MemberSelectTree.class,
            MethodInvocationTree.class,
            NewArrayTree.class,
            NewClassTree.class,
            ParenthesizedTree.class,
            SwitchExpressionTree.class,
            SwitchTree.class,
            SynchronizedTree.class,
            ThrowTree.class,
            TypeCastTree.class,
            UnaryTree.class);

    private record Edit(int start, int end, Code code) {}

    private final Reading in;

    Splicer(Reading in) {
        this.in = in;
    }

    Code code(Tree tree) {
        Code rewritten = rewrite(tree);
        return rewritten != null ? rewritten : splice(tree);
    }

    /** The text of {@code tree} itself, with only what is inside it rewritten. */
    Code splice(Tree tree) {
        requireStrict(tree);
        List<Edit> edits = new ArrayList<>();
        collectInside(tree, edits);
        return apply(edits, in.text.start(tree), in.text.end(tree));
    }

    /** The text between two offsets, in which {@code trees} lie. */
    Code range(int start, int end, List<? extends Tree> trees) {
        List<Edit> edits = new ArrayList<>();
        trees.forEach(tree -> collect(tree, edits));
        return apply(edits, start, end);
    }

    private Code apply(List<Edit> edits, int start, int end) {
        edits.sort(Comparator.comparingInt(Edit::start));
        List<Object> pieces = new ArrayList<>();
        int position = start;
        for (Edit edit : edits) {
            // Variables that are declared together share the tree of their type.
            if (edit.start() >= position && edit.end() <= end) {
                pieces.add(in.text.slice(position, edit.start(), in.indent));
                pieces.add(edit.code());
                position = edit.end();
            }
        }
        pieces.add(in.text.slice(position, end, in.indent));
        return Code.join("", pieces);
    }

    private void collect(Tree tree, List<Edit> edits) {
        Code replacement = in.text.isWritten(tree) ? replacement(tree) : null;
        if (replacement != null) {
            edits.add(new Edit(in.text.start(tree), in.text.end(tree), replacement));
        } else {
            requireStrict(tree);
            collectInside(tree, edits);
        }
    }

    private @Nullable Code replacement(Tree tree) {
        if (tree instanceof ExpressionTree resource && in.tree.parent(tree) instanceof TryTree) {
            return in.tries.declared(resource);
        }
        return in.operands.isSaved(tree) ? in.operands.value((ExpressionTree) tree) : rewrite(tree);
    }

    private void collectInside(Tree tree, List<Edit> edits) {
        if (tree instanceof VariableTree declaration
                && in.text.isWritten(tree)
                && in.variables.isLocal(in.tree.element(tree))) {
            SourceText.Span name = in.text.nameOf(declaration);
            if (name != null) {
                edits.add(new Edit(
                        name.start(),
                        name.end(),
                        Code.of(new Part.Local(in.variables.declaredBy(declaration), Part.Access.DECLARE))));
            }
        }
        Javac.children(tree).forEach(child -> collect(child, edits));
    }

    private void requireStrict(Tree tree) {
        if (in.tree.suspends(tree) && !STRICT.contains(tree.getKind().asInterface())) {
            throw in.refusal(
                    Problem.UNSUPPORTED,
                    tree,
                    "This version of Fermata cannot suspend inside a construct of the kind " + tree.getKind()
                            + ". Make the suspending call in a statement before it.");
        }
    }

    private @Nullable Code rewrite(Tree tree) {
        in.at = tree;
        if (tree instanceof IdentifierTree t) {
            return in.references.identifier(t);
        } else if (tree instanceof MemberSelectTree t) {
            return in.references.select(t);
        } else if (tree instanceof LiteralTree t) {
            return Literals.textBlock(in.text.raw(t), t.getValue());
        } else if (tree instanceof AnnotationTree t) {
            return in.references.annotation(t);
        } else if (tree instanceof MethodInvocationTree t) {
            return in.calls.invocation(t);
        } else if (tree instanceof NewClassTree t) {
            return in.calls.creation(t);
        } else if (tree instanceof LambdaExpressionTree t) {
            return in.lambdas.lambda(t);
        } else if (tree instanceof MemberReferenceTree t) {
            return in.lambdas.reference(t);
        } else if (tree instanceof ClassTree t) {
            return in.localClasses.declaration(t);
        } else if (tree instanceof SwitchTree || tree instanceof SwitchExpressionTree) {
            return in.switches.inPlace(tree);
        } else if (tree instanceof ExpressionTree t) {
            return in.operators.rewrite(t);
        } else if (tree instanceof BlockTree t) {
            return in.localClasses.constructorBody(t);
        } else if (tree instanceof AssertTree t) {
            return in.statements.plainAssert(t);
        }
        return tree instanceof StatementTree t ? in.jumps.nested(t) : null;
    }
}
