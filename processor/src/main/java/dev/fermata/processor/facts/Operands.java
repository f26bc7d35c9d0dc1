package dev.fermata.processor.facts;

import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.query.Javac;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Knows which operands are evaluated before a suspension in the same expression, and what Java does to them meanwhile.
 */
public final class Operands {

    private final BodyTree body;
    private final Set<Tree> saved = BodyTree.identitySet();

    public Operands(BodyTree body) {
        this.body = body;
        for (Tree tree : body.all()) {
            if (body.suspends(tree)) {
                List<ExpressionTree> operands = of(tree);
                int last = operands.size() - 1;
                while (last > 0 && !body.suspends(operands.get(last))) {
                    last--;
                }
                saved.addAll(operands.subList(0, Math.max(0, last)));
            }
        }
    }

    /** What {@code tree} evaluates, in order, before it acts. */
    public List<ExpressionTree> of(Tree tree) {
        List<ExpressionTree> operands = new ArrayList<>();
        if (tree instanceof BinaryTree t
                && t.getKind() != Tree.Kind.CONDITIONAL_AND
                && t.getKind() != Tree.Kind.CONDITIONAL_OR) {
            operands.addAll(List.of(t.getLeftOperand(), t.getRightOperand()));
        } else if (tree instanceof ArrayAccessTree t) {
            operands.addAll(List.of(t.getExpression(), t.getIndex()));
        } else if (tree instanceof MemberSelectTree t && body.isValue(t.getExpression())) {
            operands.add(t.getExpression());
        } else if (tree instanceof AssignmentTree t) {
            operands.addAll(of(Javac.unparenthesized(t.getVariable())));
            operands.add(t.getExpression());
        } else if (tree instanceof MethodInvocationTree t) {
            operands.addAll(of(t.getMethodSelect()));
            operands.addAll(t.getArguments());
        } else if (tree instanceof NewClassTree t) {
            operands.addAll(Stream.ofNullable(t.getEnclosingExpression()).toList());
            operands.addAll(t.getArguments());
        } else if (tree instanceof NewArrayTree t) {
            operands.addAll(t.getDimensions());
            operands.addAll(requireNonNullElse(t.getInitializers(), List.of()));
        }
        return operands;
    }

    public boolean isSaved(Tree tree) {
        return saved.contains(tree);
    }

    public Mark.Saving saving(ExpressionTree operand) {
        ExpressionTree tree = Javac.unparenthesized(operand);
        if (body.isInert(tree)
                || tree.getKind() == Tree.Kind.NULL_LITERAL
                || tree instanceof LambdaExpressionTree
                || (tree instanceof MemberReferenceTree reference
                        && !body.isValue(reference.getQualifierExpression()))) {
            return Mark.Saving.NEEDLESS;
        }
        Tree parent = body.parent(operand);
        TypeMirror type = body.type(operand);
        if (isConcatenation(parent)) {
            return convertsEarly(type) ? Mark.Saving.TEXT : Mark.Saving.VALUE;
        }
        return !type.getKind().isPrimitive() && isDereferenced(operand, parent)
                ? Mark.Saving.NON_NULL
                : Mark.Saving.VALUE;
    }

    /**
     * A concatenation turns an object into a string before it evaluates the next operand, which may change the object.
     */
    public boolean convertsEarly(TypeMirror type) {
        return !hasFixedText(type);
    }

    private boolean isDereferenced(ExpressionTree operand, Tree parent) {
        if (parent instanceof BinaryTree binary) {
            boolean equality = binary.getKind() == Tree.Kind.EQUAL_TO || binary.getKind() == Tree.Kind.NOT_EQUAL_TO;
            return !equality || body.type(binary.getRightOperand()).getKind().isPrimitive();
        }
        if (parent instanceof MethodInvocationTree || parent instanceof NewClassTree) {
            Invocation call = Invocation.of(body, parent);
            int index = call.arguments().indexOf(operand);
            return index < 0 || call.parameter(index).getKind().isPrimitive();
        }
        if (parent instanceof NewArrayTree array) {
            return array.getDimensions().contains(operand)
                    || ((ArrayType) body.type(array))
                            .getComponentType()
                            .getKind()
                            .isPrimitive();
        }
        return parent instanceof ArrayAccessTree access && access.getIndex() == operand;
    }

    private boolean isConcatenation(Tree tree) {
        return tree.getKind() == Tree.Kind.PLUS && Javac.isNamed(body.type(tree), "java.lang.String");
    }

    private boolean hasFixedText(TypeMirror type) {
        return type.getKind() == TypeKind.NULL
                || body.javac().unboxed(type).getKind().isPrimitive()
                || Javac.isNamed(type, "java.lang.String");
    }
}
