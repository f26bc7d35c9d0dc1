package dev.fermata.processor.read.scope;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.facts.Operands;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.query.Javac;
import java.util.List;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values whose type has an argument that a variable of ours has lost: an intersection, an anonymous class, or a
 * capture with two bounds.
 */
public final class WidenedValues {
    private final BodyTree body;
    private final TypeReader types;
    private final Operands operands;
    private @Nullable Boolean any;

    WidenedValues(BodyTree body, TypeReader types, Operands operands) {
        this.body = body;
        this.types = types;
        this.operands = operands;
    }

    public boolean any() {
        if (any == null) {
            any = body.all().stream()
                    .anyMatch(tree -> (tree instanceof IdentifierTree
                                    || tree instanceof MemberSelectTree
                                    || tree instanceof MethodInvocationTree)
                            && is((ExpressionTree) tree));
        }
        return any;
    }

    /** What to cast to, to get back a value of {@code type} that has come out of a widened one; often nothing. */
    public List<Type> lostTypes(TypeMirror type) {
        List<Type> sides = types.intersection(type);
        return sides.isEmpty() && hasTwoBounds(type) ? List.of(types.upward(type)) : sides;
    }

    /** Whether {@code tree} takes its value out of a widened one, and would so have a wider type. */
    public boolean widens(ExpressionTree tree) {
        // As an argument, a call shows only the upper bound of its result.
        TypeMirror type = tree instanceof MethodInvocationTree
                ? Invocation.instantiated(body, tree).getReturnType()
                : body.type(tree);
        return !lostTypes(type).isEmpty() && operands.of(tree).stream().anyMatch(this::is);
    }

    /** A wildcard can keep only the lower one. */
    private boolean hasTwoBounds(TypeMirror type) {
        return types.isCapture(type)
                && ((TypeVariable) type).getLowerBound().getKind() != TypeKind.NULL
                && !Javac.isNamed(((TypeVariable) type).getUpperBound(), "java.lang.Object");
    }

    public boolean is(ExpressionTree tree) {
        TypeMirror type = body.type(tree);
        if (!TypeParts.mentions(
                type,
                t -> t != type
                        && (t.getKind() == TypeKind.INTERSECTION || TypeParts.isAnonymous(t) || hasTwoBounds(t)))) {
            return false;
        }
        return operands.isSaved(tree)
                || body.suspends(tree)
                || Javac.descendants(tree).stream()
                        .filter(inner -> inner instanceof IdentifierTree && body.isLocal(inner))
                        .map(inner -> body.declarationOf(body.element(inner)))
                        .anyMatch(declaration -> declaration != null
                                && body.hasSplitScope(declaration)
                                && !types.isExact(body.type(declaration)));
    }
}
