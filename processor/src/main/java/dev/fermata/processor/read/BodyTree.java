package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** The trees of one method, with what javac knows of each and which of them hold a suspension. */
final class BodyTree {
    private final Javac javac;
    private final Tree root;
    private final IdentityHashMap<Tree, TreePath> paths = new IdentityHashMap<>();
    private final List<Tree> all = new ArrayList<>();
    private final Set<Tree> suspensions = identitySet();
    private final Set<Tree> suspending = identitySet();
    private final Set<Tree> loweredLambdas = identitySet();
    private final Set<Tree> moving = identitySet();

    BodyTree(Javac javac, TreePath method) {
        this.javac = javac;
        this.root = method.getLeaf();
        paths.put(root, method);
        all.add(root);
        for (int i = 0; i < all.size(); i++) {
            TreePath parent = path(all.get(i));
            for (Tree child : Javac.children(parent.getLeaf())) {
                if (paths.putIfAbsent(child, new TreePath(parent, child)) == null) {
                    all.add(child);
                }
            }
        }
        for (Tree tree : all) {
            if (tree instanceof MethodInvocationTree && Suspending.is(element(tree))) {
                markCall(tree);
            } else if (tree instanceof MemberReferenceTree
                    && Suspending.is(element(tree))
                    && hasSuspendingTarget(tree)) {
                loweredLambdas.add(tree);
                ancestors(tree).forEach(moving::add);
            }
        }
    }

    private void markCall(Tree call) {
        Tree function = function(call);
        if (function != root && !(function instanceof LambdaExpressionTree && hasSuspendingTarget(function))) {
            return; // A plain call that the author allowed.
        }
        suspensions.add(call);
        ancestors(call).takeWhile(tree -> tree != function).forEach(suspending::add);
        ancestors(call).forEach(moving::add);
        if (function != root) {
            loweredLambdas.add(function);
        }
    }

    private boolean hasSuspendingTarget(Tree lambda) {
        return Suspending.is(Suspending.functionalMethod(javac, type(lambda)));
    }

    List<Tree> all() {
        return all;
    }

    boolean isSuspension(Tree tree) {
        return suspensions.contains(tree);
    }

    /** Whether evaluating {@code tree} may suspend. */
    boolean suspends(@Nullable Tree tree) {
        return suspending.contains(tree);
    }

    boolean anySuspends(List<? extends Tree> trees) {
        return trees.stream().anyMatch(this::suspends);
    }

    /** Whether this lambda or method reference suspends, and so becomes a class. */
    boolean isLoweredLambda(Tree tree) {
        return loweredLambdas.contains(tree);
    }

    /**
     * Whether the scope in which {@code declaration} stands is split by a suspension or reaches into a lowered lambda.
     */
    boolean hasSplitScope(Tree declaration) {
        Tree scope = parent(declaration);
        return moves(scope instanceof CaseTree ? parent(scope) : scope);
    }

    /** Whether there is a suspension or a lowered lambda anywhere in {@code tree}. */
    boolean moves(Tree tree) {
        return moving.contains(tree);
    }

    /** The method, lambda or class whose code {@code tree} is. */
    Tree function(Tree tree) {
        return ancestors(parent(tree))
                .filter(t -> t instanceof LambdaExpressionTree || t instanceof MethodTree || t instanceof ClassTree)
                .findFirst()
                .orElseThrow();
    }

    /** {@code tree} and the trees around it, up to the method. */
    Stream<Tree> ancestors(Tree tree) {
        return Stream.iterate(path(tree), path -> paths.containsKey(path.getLeaf()), TreePath::getParentPath)
                .map(TreePath::getLeaf);
    }

    Tree parent(Tree tree) {
        return path(tree).getParentPath().getLeaf();
    }

    TreePath path(Tree tree) {
        return requireNonNull(paths.get(tree));
    }

    @Nullable
    Element element(Tree tree) {
        return javac.trees().getElement(path(tree));
    }

    ExecutableElement method(Tree tree) {
        return (ExecutableElement) requireNonNull(element(tree));
    }

    TypeMirror type(Tree tree) {
        TypeMirror type = tree instanceof VariableTree
                ? requireNonNull(element(tree)).asType()
                : javac.trees().getTypeMirror(path(tree));
        return type != null ? type : javac.types().getNoType(TypeKind.NONE);
    }

    /** Whether the qualifier {@code tree} is evaluated, rather than a type, a package or {@code super}. */
    boolean isValue(Tree tree) {
        if (tree instanceof ParameterizedTypeTree
                || tree instanceof ArrayTypeTree
                || tree instanceof PrimitiveTypeTree
                || tree instanceof AnnotatedTypeTree
                || isKeyword(tree, "super")) {
            return false;
        }
        return !(tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
                || element(tree) instanceof VariableElement;
    }

    /** Whether {@code tree} is {@code keyword}, perhaps after a class name. */
    static boolean isKeyword(Tree tree, String keyword) {
        return (tree instanceof IdentifierTree identifier
                        && identifier.getName().contentEquals(keyword))
                || (tree instanceof MemberSelectTree select
                        && select.getIdentifier().contentEquals(keyword));
    }

    /** Whether the type of {@code tree} may depend on where it stands (JLS 15.2). It errs towards yes. */
    boolean isPoly(ExpressionTree expression) {
        ExpressionTree tree = Javac.unparenthesized(expression);
        if (tree instanceof MethodInvocationTree call) {
            ExecutableElement method = method(call);
            return call.getTypeArguments().isEmpty()
                    && TypeReader.mentions(
                            method.getReturnType(),
                            t -> t instanceof TypeVariable v
                                    && method.getTypeParameters().contains(v.asElement()));
        }
        if (tree instanceof NewClassTree creation) {
            return creation.getIdentifier() instanceof ParameterizedTypeTree type
                    && type.getTypeArguments().isEmpty();
        }
        if (tree instanceof ConditionalExpressionTree choice) {
            return Stream.of(choice.getTrueExpression(), choice.getFalseExpression())
                    .anyMatch(branch -> isPoly(branch) || !javac.types().isSameType(type(branch), type(tree)));
        }
        return tree instanceof SwitchExpressionTree
                || ((tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree)
                        && !isLoweredLambda(tree));
    }

    /** Whether {@code tree} is a constant expression (JLS 15.29). */
    boolean isConstant(Tree tree) {
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            return element(tree) instanceof VariableElement variable
                    && variable.getConstantValue() != null
                    && !(tree instanceof MemberSelectTree select && isValue(select.getExpression()));
        }
        if (tree instanceof TypeCastTree cast) {
            return (type(cast).getKind().isPrimitive() || Javac.isNamed(type(cast), "java.lang.String"))
                    && isConstant(cast.getExpression());
        }
        if (tree instanceof ParenthesizedTree
                || tree instanceof UnaryTree
                || tree instanceof BinaryTree
                || tree instanceof ConditionalExpressionTree) {
            return Javac.children(tree).stream().allMatch(this::isConstant);
        }
        return tree instanceof LiteralTree && tree.getKind() != Tree.Kind.NULL_LITERAL;
    }

    /**
     * Whether it makes no difference when {@code tree} is evaluated. {@code 1 / 0} looks like a constant, but throws.
     */
    boolean isInert(Tree tree) {
        return isConstant(tree)
                && Javac.descendants(tree).stream()
                        .noneMatch(
                                inner -> inner.getKind() == Tree.Kind.DIVIDE || inner.getKind() == Tree.Kind.REMAINDER);
    }

    static Set<Tree> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
