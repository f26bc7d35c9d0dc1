package dev.fermata.processor.read.scope;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.Operands;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import java.util.List;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** The code of an expression, in the form that its new place needs. */
public final class Values {
    private final BodyTree body;
    private final TypeReader types;
    private final Operands operands;
    private final Variables variables;
    private final Splicer splicer;

    Values(BodyTree body, TypeReader types, Operands operands, Variables variables, Splicer splicer) {
        this.body = body;
        this.types = types;
        this.operands = operands;
        this.variables = variables;
        this.splicer = splicer;
    }

    /** An operand, marked if a later one suspends. */
    public Code of(ExpressionTree tree) {
        return operands.isSaved(tree) ? marked(tree, operands.saving(tree)) : splicer.code(tree);
    }

    public Code marked(ExpressionTree tree, Mark.Saving saving) {
        Var temporary = variables.temporary(tree);
        if (saving == Mark.Saving.TEXT) {
            temporary = new Var(temporary.name(), Type.STRING);
        } else if (body.parent(tree) instanceof NewArrayTree array
                && !array.getDimensions().contains(tree)) {
            temporary = variables.temporary("element", ((ArrayType) body.type(array)).getComponentType(), tree);
        }
        return new Mark.Operand(standalone(tree), temporary, saving);
    }

    /** An expression or array initializer, fit to stand wherever an expression may. */
    public Code standalone(ExpressionTree tree) {
        boolean isInitializer = tree instanceof NewArrayTree array
                && array.getType() == null
                && !types.hidden().erasesToOne(body.type(tree));
        return isInitializer
                ? new Syntax.NewArray(types.erased(body.type(tree)), splicer.code(tree))
                : splicer.code(tree);
    }

    /** A condition, without the parentheses that its statement has. */
    public Code condition(ExpressionTree tree) {
        return splicer.code(Javac.unparenthesized(tree));
    }

    /** Assigns one result of a conditional or switch expression, whose type is {@code type}. */
    public Stmt assign(Var value, TypeMirror type, ExpressionTree result) {
        boolean lossy = !types.isExact(type) && value.intersection().isEmpty() && !body.isPoly(result);
        Code code = splicer.code(result);
        return new Stmt.Assign(
                value,
                lossy
                                && value.type() instanceof Type.Named named
                                && !named.arguments().isEmpty()
                        ? code.cast(named.with(List.of()))
                        : code);
    }

    /** Gives the code that stands for {@code tree} the type of that tree. */
    public Code retyped(ExpressionTree tree, Code code) {
        TypeMirror type = body.type(tree);
        if (body.isDiscarded(tree) || type.getKind().isPrimitive()) {
            return code;
        }
        List<Type> sides = types.intersection(type);
        if (!sides.isEmpty()) {
            return code.cast(sides);
        }
        // javac checks a generic result only where its context needs the type, and a cast would always check.
        return tree instanceof MethodInvocationTree
                        && body.method(tree).getReturnType() instanceof TypeVariable variable
                        && (body.method(tree).getTypeParameters().contains(variable.asElement())
                                || !isInConditional(tree))
                ? Api.typed(types.upward(type), code)
                : code.cast(types.upward(type));
    }

    /** There the result of a generic method is never a numeric operand, and that of any other method may be one. */
    private boolean isInConditional(Tree tree) {
        Tree parent = body.parent(tree);
        return parent instanceof ParenthesizedTree
                ? isInConditional(parent)
                : parent instanceof ConditionalExpressionTree;
    }
}
