package dev.fermata.processor.facts;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.YieldTree;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Position;
import dev.fermata.processor.code.Precedence;
import dev.fermata.processor.code.Tokens;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import java.util.List;

/** Where a tree stands in Java's grammar. For a construct of a later Java it gives the answer that is always safe. */
public final class Grammar {
    private Grammar() {}

    /** The operator of a unary or binary tree, or of an assignment. */
    public static Operator operator(Tree tree) {
        return tree.getKind() == Tree.Kind.LOGICAL_COMPLEMENT
                ? Operator.NOT
                : Operator.valueOf(tree.getKind().name());
    }

    /** How tightly the text of {@code tree} holds together. */
    public static Precedence precedence(Tree tree, SourceText text) {
        if (isOperation(tree)) {
            return operator(tree).precedence();
        }
        if (tree instanceof LiteralTree literal) {
            // javac's parser folds a sign into a number, and strings that are added into one.
            List<Tokens.Token> tokens = text.tokens(tree);
            return literal.getValue() instanceof String
                    ? (tokens.size() > 1 ? Precedence.ADDITIVE : Precedence.PRIMARY)
                    : (tokens.get(0).text().equals("-") ? Precedence.SIGNED : Precedence.PRIMARY);
        }
        return switch (tree.getKind()) {
            case CONDITIONAL_EXPRESSION -> Precedence.CONDITIONAL;
            case TYPE_CAST, SWITCH_EXPRESSION -> Precedence.UNARY;
            case NEW_ARRAY -> Precedence.POSTFIX;
            case IDENTIFIER,
                    MEMBER_SELECT,
                    MEMBER_REFERENCE,
                    METHOD_INVOCATION,
                    NEW_CLASS,
                    ARRAY_ACCESS,
                    PARENTHESIZED,
                    PRIMITIVE_TYPE,
                    ARRAY_TYPE,
                    PARAMETERIZED_TYPE,
                    ANNOTATED_TYPE,
                    UNION_TYPE,
                    INTERSECTION_TYPE,
                    EXTENDS_WILDCARD,
                    SUPER_WILDCARD,
                    UNBOUNDED_WILDCARD,
                    ANNOTATION,
                    TYPE_ANNOTATION -> Precedence.PRIMARY;
            default -> tree instanceof ExpressionTree ? Precedence.ASSIGNMENT : Precedence.PRIMARY;
        };
    }

    /** JLS 14.8. */
    public static boolean isStatementExpression(Tree tree) {
        return tree instanceof MethodInvocationTree
                || tree instanceof NewClassTree
                || (isOperation(tree) && operator(tree).assigns());
    }

    /** What the place of {@code tree} asks of whatever replaces it. */
    public static Position position(BodyTree body, Tree tree) {
        Tree parent = body.parent(tree);
        if (!(tree instanceof ExpressionTree)) {
            return Position.ANY;
        } else if (isOperation(parent)) {
            Operator operator = operator(parent);
            boolean isLeft = parent instanceof UnaryTree
                    ? operator.assigns()
                    : Javac.children(parent).get(0) == tree;
            return isLeft ? operator.left() : operator.right();
        } else if (parent instanceof ConditionalExpressionTree t) {
            return tree == t.getTrueExpression()
                    ? Position.ANY
                    : Position.atLeast(tree == t.getCondition() ? Precedence.OR : Precedence.CONDITIONAL);
        } else if (parent instanceof TypeCastTree t) {
            return Position.castOperand(t.getType() instanceof PrimitiveTypeTree);
        } else if (parent instanceof LambdaExpressionTree) {
            return !isStatementExpression(tree)
                    ? Position.VALUE_ONLY
                    : body.isDiscarded(tree) ? Position.STATEMENT : Position.ANY;
        } else if (parent instanceof ExpressionStatementTree) {
            return Position.STATEMENT;
        } else if (parent instanceof YieldTree) {
            return Position.YIELDED;
        } else if (parent instanceof CaseTree t) {
            return tree == t.getBody() ? Position.ANY : Position.atLeast(Precedence.CONDITIONAL);
        } else if (!(parent instanceof ExpressionTree)) {
            return parent instanceof StatementTree ? Position.ANY : Position.atLeast(Precedence.CONDITIONAL);
        }
        return isDelimited(parent, tree) ? Position.ANY : Position.TARGET;
    }

    /** Whether brackets or commas stand on both sides of {@code child}. */
    private static boolean isDelimited(Tree parent, Tree child) {
        return parent instanceof ParenthesizedTree
                || parent instanceof NewArrayTree
                || parent instanceof AnnotationTree
                || (parent instanceof ArrayAccessTree access && child == access.getIndex())
                || (parent instanceof MethodInvocationTree call && child != call.getMethodSelect())
                || (parent instanceof NewClassTree creation && child != creation.getEnclosingExpression());
    }

    private static boolean isOperation(Tree tree) {
        return tree instanceof BinaryTree
                || tree instanceof UnaryTree
                || tree instanceof AssignmentTree
                || tree instanceof CompoundAssignmentTree
                || tree instanceof InstanceOfTree;
    }
}
