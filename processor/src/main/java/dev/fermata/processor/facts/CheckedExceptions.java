package dev.fermata.processor.facts;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnionTypeTree;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Tells whether javac will find the same checked exceptions in a machine as in its method. The frame can then declare
 * them, and the twin needs no {@code try}. Any doubt is a no, which costs only that {@code try}.
 */
public final class CheckedExceptions {
    private final BodyTree body;
    private final Javac javac;
    private final TypeReader types;

    private CheckedExceptions(BodyTree body, TypeReader types) {
        this.body = body;
        this.javac = body.javac();
        this.types = types;
    }

    /** The calls of twins are judged where they are written. */
    public static boolean stayTheSame(BodyTree body, TypeReader types) {
        CheckedExceptions check = new CheckedExceptions(body, types);
        return body.all().stream().allMatch(tree -> check.isFaithful(tree) || body.function(tree) != body.root());
    }

    private boolean isFaithful(Tree tree) {
        if (tree instanceof MethodInvocationTree || tree instanceof NewClassTree) {
            return body.element(tree) instanceof ExecutableElement method
                    && method.getThrownTypes().stream()
                            .allMatch(type ->
                                    type.getKind() == TypeKind.TYPEVAR ? body.isSuspension(tree) : types.isExact(type))
                    && !(tree instanceof MethodInvocationTree call
                            && call.getMethodSelect() instanceof MemberSelectTree select
                            && mayBeSavedAsSupertype(body.type(select.getExpression())));
        }
        if (tree instanceof ThrowTree t) {
            return isFaithfulThrow(Javac.unparenthesized(t.getExpression()));
        }
        return !(tree instanceof TryTree t) || isFaithfulTry(t);
    }

    /** A supertype's method may throw more. */
    private boolean mayBeSavedAsSupertype(TypeMirror type) {
        return types.isForeign(type) || TypeParts.isAnonymous(type);
    }

    /** javac knows what the parameter of a clause can be, but not of a clause that has moved out of its {@code try}. */
    private boolean isFaithfulThrow(ExpressionTree value) {
        Tree declaration = value instanceof IdentifierTree ? body.declarationOf(body.element(value)) : null;
        TypeMirror type = body.type(value);
        if (declaration != null && body.parent(declaration) instanceof CatchTree clause) {
            // A clause around the throw may count on an exception that the machine rethrows unseen.
            if (body.suspends(body.parent(clause))
                    && body.ancestors(value).takeWhile(tree -> tree != clause).anyMatch(TryTree.class::isInstance)) {
                return false;
            }
            return !body.suspends(clause)
                    || javac.isUnchecked(type)
                    || (type.getKind() == TypeKind.DECLARED
                            && body.method(body.root()).getThrownTypes().stream()
                                    .anyMatch(declared -> javac.types().isSubtype(type, declared)));
        }
        return types.isExact(type) && !(body.suspends(value) && body.isPoly(value));
    }

    private boolean isFaithfulTry(TryTree tree) {
        if (body.isSuspension(tree)
                || !tree.getResources().stream().map(body::type).allMatch(types::isExact)) {
            return false;
        }
        if (!body.suspends(tree)) {
            return true;
        }
        // A finalizer that cannot complete hides what the block throws, which it no longer does behind its guard.
        BlockTree finalizer = tree.getFinallyBlock();
        return Stream.of(true, false)
                        .allMatch(assumed -> finalizer == null || new Completion(body, assumed).of(finalizer))
                && tree.getCatches().stream()
                        .map(clause -> clause.getParameter().getType())
                        .flatMap(type -> type instanceof UnionTypeTree union
                                ? union.getTypeAlternatives().stream()
                                : Stream.of(type))
                        .map(body::type)
                        .allMatch(caught -> isAlwaysCatchable(caught)
                                || showsThrown(
                                        tree.getBlock(),
                                        caught,
                                        tree.getCatches().size() == 1));
    }

    private boolean isAlwaysCatchable(TypeMirror type) {
        return javac.isUnchecked(type)
                || Javac.isNamed(type, "java.lang.Exception")
                || Javac.isNamed(type, "java.lang.Throwable");
    }

    /** Whether {@code tree} has a call that declares {@code caught} in the machine too, without which no clause may. */
    private boolean showsThrown(Tree tree, TypeMirror caught, boolean subclassWillDo) {
        if ((tree instanceof MethodInvocationTree || tree instanceof NewClassTree)
                && body.element(tree) instanceof ExecutableElement method
                && !(body.isSuspension(tree) && Suspending.handWrittenTwin(javac, method) != null)
                && method.getThrownTypes().stream()
                        .filter(type -> type.getKind() == TypeKind.DECLARED)
                        .anyMatch(type -> javac.types().isSubtype(caught, type)
                                || (subclassWillDo && javac.types().isSubtype(type, caught)))) {
            return true;
        }
        // The end of a loop's turn may be unreachable, and is then left out.
        List<? extends Tree> inside = tree instanceof ForLoopTree loop
                ? List.of(loop.getStatement())
                : tree instanceof DoWhileLoopTree loop ? List.of(loop.getStatement()) : Javac.children(tree);
        return !(tree instanceof TryTree || tree instanceof LambdaExpressionTree || tree instanceof ClassTree)
                && inside.stream().anyMatch(child -> showsThrown(child, caught, subclassWillDo));
    }
}
