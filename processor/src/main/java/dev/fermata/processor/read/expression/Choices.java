package dev.fermata.processor.read.expression;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Ladder;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.scope.Splicer;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The operators that evaluate an operand only sometimes, where that operand suspends. */
final class Choices {
    private final Reading in;

    Choices(Reading in) {
        this.in = in;
    }

    @Nullable
    Code shortCircuit(BinaryTree tree) {
        boolean isAnd = tree.getKind() == Tree.Kind.CONDITIONAL_AND;
        if (!(isAnd || tree.getKind() == Tree.Kind.CONDITIONAL_OR) || !in.tree.suspends(tree.getRightOperand())) {
            return null;
        }
        Var value = new Var(isAnd ? "both" : "either", Type.BOOLEAN);
        Stmt note = Stmt.Comment.note(
                "The two sides of the " + (isAnd ? "&&" : "||") + " in line "
                        + in.text.line(in.text.end(tree.getLeftOperand())),
                false);
        Stmt left = new Stmt.Declare(value, in.code(tree.getLeftOperand()));
        Stmt right = new Stmt.If(
                isAnd ? value.read() : value.read().not(), new Stmt.Assign(value, in.code(tree.getRightOperand())));
        return new Mark.Sequence(List.of(note, left, right), value.read());
    }

    @Nullable
    Code conditional(ConditionalExpressionTree tree) {
        if (!in.tree.branchSuspends(tree)) {
            return keepingItsKind(tree);
        }
        TypeMirror type = in.tree.type(tree);
        Var value = in.variables.temporary("chosen", type, tree);
        Ladder ladder = new Ladder();
        ExpressionTree rest = tree;
        while (Javac.unparenthesized(rest) instanceof ConditionalExpressionTree choice
                && (choice == tree
                        || (in.tree.suspends(choice) && in.javac.types().isSameType(in.tree.type(choice), type)))) {
            ladder.add(
                    in.values.condition(choice.getCondition()),
                    in.tree.suspends(choice.getCondition()),
                    List.of(in.values.assign(value, type, choice.getTrueExpression())));
            rest = choice.getFalseExpression();
        }
        List<Stmt> statements = new ArrayList<>(List.of(new Stmt.Declare(value, null)));
        statements.addAll(ladder.otherwise(List.of(in.values.assign(value, type, rest))));
        return new Mark.Sequence(statements, value.read());
    }

    /**
     * javac decides whether a conditional is numeric before it knows the variables of its patterns, so what uses one is
     * no number to it. That changes where the variable has moved or is in a holder, and the primitive type that such
     * a conditional took from its place may be gone.
     */
    private @Nullable Code keepingItsKind(ConditionalExpressionTree tree) {
        ExpressionTree then = tree.getTrueExpression();
        TypeMirror type = in.tree.type(tree);
        if (!in.javac.unboxed(in.tree.type(then)).getKind().isPrimitive()
                || in.javac.types().isSameType(type, in.tree.type(then))
                || Javac.descendants(tree).stream()
                        .noneMatch(inner -> inner instanceof BindingPatternTree binding
                                && (type.getKind().isPrimitive()
                                        || in.tree.suspends(tree)
                                        || in.variables.isHeld(in.tree.element(binding.getVariable()))))) {
            return null;
        }
        Code cast = type.getKind().isPrimitive()
                ? in.code(then).cast(in.types.upward(type))
                : Api.as(in.types.upward(type), in.code(then));
        return in.splicer.spliceReplacing(
                tree, List.of(new Splicer.Replacement(in.text.start(then), in.text.end(then), List.of(then), cast)));
    }
}
