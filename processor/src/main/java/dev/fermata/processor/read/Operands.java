package dev.fermata.processor.read;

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
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Var;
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
final class Operands {

    private final Reading in;
    private final Set<Tree> saved = BodyTree.identitySet();

    Operands(Reading in) {
        this.in = in;
    }

    void begin() {
        for (Tree tree : in.tree.all()) {
            if (in.tree.suspends(tree)) {
                List<ExpressionTree> operands = of(tree);
                int last = operands.size() - 1;
                while (last > 0 && !in.tree.suspends(operands.get(last))) {
                    last--;
                }
                saved.addAll(operands.subList(0, Math.max(0, last)));
            }
        }
    }

    /** What {@code tree} evaluates, in order, before it acts. */
    List<ExpressionTree> of(Tree tree) {
        List<ExpressionTree> operands = new ArrayList<>();
        if (tree instanceof BinaryTree t
                && t.getKind() != Tree.Kind.CONDITIONAL_AND
                && t.getKind() != Tree.Kind.CONDITIONAL_OR) {
            operands.addAll(List.of(t.getLeftOperand(), t.getRightOperand()));
        } else if (tree instanceof ArrayAccessTree t) {
            operands.addAll(List.of(t.getExpression(), t.getIndex()));
        } else if (tree instanceof MemberSelectTree t && in.tree.isValue(t.getExpression())) {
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

    boolean isSaved(Tree tree) {
        return saved.contains(tree);
    }

    /** The code of an operand, marked if it must wait through a suspension. */
    Code value(ExpressionTree tree) {
        return isSaved(tree) ? operand(tree, saving(tree)) : in.code(tree);
    }

    Code operand(ExpressionTree tree, Part.Saving saving) {
        Var temporary = in.variables.temporary(tree);
        if (saving == Part.Saving.TEXT) {
            temporary = new Var(temporary.name(), Type.STRING);
        } else if (in.tree.parent(tree) instanceof NewArrayTree array
                && !array.getDimensions().contains(tree)) {
            temporary = in.variables.temporary("element", ((ArrayType) in.tree.type(array)).getComponentType(), tree);
        }
        return Code.of(new Part.Operand(in.operators.standalone(tree), temporary, saving));
    }

    Part.Saving saving(ExpressionTree operand) {
        ExpressionTree tree = Javac.unparenthesized(operand);
        if (in.tree.isInert(tree)
                || tree.getKind() == Tree.Kind.NULL_LITERAL
                || tree instanceof LambdaExpressionTree
                || (tree instanceof MemberReferenceTree reference
                        && !in.tree.isValue(reference.getQualifierExpression()))) {
            return Part.Saving.NEEDLESS;
        }
        Tree parent = in.tree.parent(operand);
        TypeMirror type = in.tree.type(operand);
        if (isConcatenation(parent)) {
            return convertsEarly(type) ? Part.Saving.TEXT : Part.Saving.VALUE;
        }
        return !type.getKind().isPrimitive() && isDereferenced(operand, parent)
                ? Part.Saving.NON_NULL
                : Part.Saving.VALUE;
    }

    /**
     * A concatenation turns an object into a string before it evaluates the next operand, which may change the object.
     */
    boolean convertsEarly(TypeMirror type) {
        return !hasFixedText(type);
    }

    private boolean isDereferenced(ExpressionTree operand, Tree parent) {
        if (parent instanceof BinaryTree binary) {
            boolean equality = binary.getKind() == Tree.Kind.EQUAL_TO || binary.getKind() == Tree.Kind.NOT_EQUAL_TO;
            return !equality || in.tree.type(binary.getRightOperand()).getKind().isPrimitive();
        }
        if (parent instanceof MethodInvocationTree call) {
            return in.calls
                    .parameterType(
                            in.tree.method(call),
                            call.getArguments(),
                            call.getArguments().indexOf(operand))
                    .getKind()
                    .isPrimitive();
        }
        if (parent instanceof NewClassTree creation) {
            int index = creation.getArguments().indexOf(operand);
            return index < 0
                    || in.calls
                            .parameterType(in.tree.method(creation), creation.getArguments(), index)
                            .getKind()
                            .isPrimitive();
        }
        if (parent instanceof NewArrayTree array) {
            return array.getDimensions().contains(operand)
                    || ((ArrayType) in.tree.type(array))
                            .getComponentType()
                            .getKind()
                            .isPrimitive();
        }
        return parent instanceof ArrayAccessTree access && access.getIndex() == operand;
    }

    private boolean isConcatenation(Tree tree) {
        return tree.getKind() == Tree.Kind.PLUS && Javac.isNamed(in.tree.type(tree), "java.lang.String");
    }

    private boolean hasFixedText(TypeMirror type) {
        return type.getKind() == TypeKind.NULL
                || in.javac.unboxed(type).getKind().isPrimitive()
                || Javac.isNamed(type, "java.lang.String");
    }
}
