package dev.fermata.processor.read.expression;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.link.HiddenField;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import java.util.function.Function;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Fields that only an accessor can reach. */
final class Fields {
    private final Reading in;

    Fields(Reading in) {
        this.in = in;
    }

    boolean isHidden(ExpressionTree expression) {
        ExpressionTree tree = Javac.unparenthesized(expression);
        return (tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
                && !Javac.isThisOrSuper(tree)
                && in.tree.element(tree) instanceof VariableElement field
                && field.getKind().isField()
                && !Javac.isKeyword(tree, "class")
                && in.receivers.isHidden(field, tree);
    }

    HiddenField of(ExpressionTree expression) {
        return of(expression, in.values::of);
    }

    /** {@code read} gives the code of the field's qualifier. */
    HiddenField of(ExpressionTree expression, Function<ExpressionTree, Code> read) {
        ExpressionTree tree = Javac.unparenthesized(expression);
        VariableElement field = (VariableElement) requireNonNull(in.tree.element(tree));
        Receiver receiver = in.receivers.forAccessor(in.receivers.of(tree, field, read), field, tree);
        in.cursor.moveTo(tree);
        return in.link.accessors().field(field, receiver, in.tree.type(tree));
    }

    Code read(ExpressionTree tree) {
        return typed(tree, tree, of(tree).get());
    }

    /** The call of a generic accessor for {@code use} would take its type from its context, which {@code field} did not. */
    Code typed(ExpressionTree field, Tree use, Code value) {
        TypeMirror type = in.tree.type(field);
        boolean isGenericBox = !in.tree.isDiscarded(use)
                && requireNonNull(in.tree.element(Javac.unparenthesized(field)))
                                .asType()
                                .getKind()
                        == TypeKind.TYPEVAR
                && type.getKind() == TypeKind.DECLARED
                && in.javac.unboxed(type).getKind().isPrimitive();

        return isGenericBox ? value.cast(in.types.upward(type)) : value;
    }
}
