package dev.fermata.processor.read.expression;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.TypeCastTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.facts.Patterns;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.link.ClassObjects;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The expressions that check or name a class when they run, where that class is {@linkplain HiddenTypes hidden}. */
final class HiddenTypeUses {
    private final Reading in;
    private final HiddenTypes hidden;
    private final ClassObjects classes;

    HiddenTypeUses(Reading in) {
        this.in = in;
        this.hidden = in.types.hidden();
        this.classes = in.link.classes();
    }

    /** Null for any other expression. */
    @Nullable
    Code rewrite(ExpressionTree tree) {
        if (!in.types.hasStandIns()) {
            return null;
        }
        TypeMirror type = in.tree.type(tree);
        if (tree instanceof InstanceOfTree t) {
            return test(t);
        } else if (tree instanceof TypeCastTree t) {
            return cast(t);
        } else if (tree instanceof AnnotationTree) {
            return hidden.erasesToOne(type) ? new Syntax.Nothing() : null;
        } else if (tree instanceof MemberSelectTree t && Javac.isKeyword(t, "class")) {
            TypeMirror named = in.tree.type(t.getExpression());
            return hidden.erasesToOne(named) ? Api.typed(in.types.upward(type), classes.of(named)) : null;
        } else if (tree instanceof ParameterizedTypeTree
                && type instanceof DeclaredType generic
                && hidden.boundsParameterOf(Javac.element(generic))) {
            return in.types.upward(type).use();
        } else if (!hidden.erasesToOne(type)) {
            return null;
        } else if (tree instanceof NewArrayTree t) {
            return t.getInitializers() == null
                    ? classes.emptyArray(type, values(t.getDimensions()))
                    : classes.array(type, values(t.getInitializers()));
        }
        boolean isName = tree instanceof ParameterizedTypeTree
                || ((tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
                        && in.tree.element(tree) instanceof TypeElement);
        return isName ? in.types.upward(type).use() : null;
    }

    private List<Code> values(List<? extends ExpressionTree> trees) {
        return trees.stream().map(in.values::of).toList();
    }

    private @Nullable Code test(InstanceOfTree tree) {
        ExpressionTree subject = tree.getExpression();
        if (tree.getPattern() == null) {
            TypeMirror tested = in.tree.type(tree.getType());
            return hidden.erasesToOne(tested) || hidden.losesSupertypes(in.tree.type(subject))
                    ? classes.of(tested).call("isInstance", in.code(subject))
                    : null;
        }
        return Patterns.needsTests(in.tree, hidden, tree.getPattern(), subject)
                ? new PatternTests(in).of(tree.getPattern(), in.code(subject))
                : null;
    }

    private @Nullable Code cast(TypeCastTree tree) {
        TypeMirror type = in.tree.type(tree.getType());
        ExpressionTree operand = Javac.unparenthesized(tree.getExpression());
        if (type.getKind() == TypeKind.INTERSECTION
                && TypeParts.components(type).stream().anyMatch(hidden::erasesToOne)) {
            Code checked = in.code(tree.getExpression());
            for (TypeMirror side : TypeParts.components(type)) {
                checked = Api.privateTypes(in.types.upward(type), "cast", classes.of(side), checked);
            }
            return checked;
        }
        if (hidden.erasesToOne(type)) {
            // The cast gives a call of a handle its type.
            Code value = operand instanceof MethodInvocationTree
                            && Invocation.of(in.tree, operand).isPolymorphic()
                    ? in.code(tree.getExpression()).cast(Type.OBJECT)
                    : in.code(tree.getExpression());
            return Api.privateTypes(in.types.upward(type), "cast", classes.of(type), value);
        }
        boolean mayNotFit = !in.tree.isPoly(operand)
                && !type.getKind().isPrimitive()
                && (hidden.losesSupertypes(in.tree.type(operand))
                        || (hidden.areIn(type) && hidden.losesSupertypes(type)));
        return mayNotFit && type.getKind() != TypeKind.INTERSECTION
                ? in.code(tree.getExpression()).cast(Type.OBJECT).cast(in.types.upward(type))
                : null;
    }
}
