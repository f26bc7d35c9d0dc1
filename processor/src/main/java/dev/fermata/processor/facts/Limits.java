package dev.fermata.processor.facts;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The sizes past which a method is refused before any work is spent on it. docs/errors.md states them. */
public final class Limits {
    /** More than javac itself takes on its default stack. */
    private static final int DEPTH = 5_000;

    /** Each level becomes several in the machine, which javac must take on the stack that it has. */
    private static final int NESTING = 100;

    /** A suspension that needs a label takes at least 27 bytes of the 64 KB that a method may have. */
    private static final int SUSPENSIONS = 2_400;

    /** JVMS 4.3.3 allows 255. A twin adds its continuation, and the handles that reach it need some more. */
    private static final int PARAMETER_SLOTS = 250;

    /** Wiring compares each with every other, and few more than these would fit in the 64 KB of one machine. */
    public static final int STEPS = 1_000;

    private Limits() {}

    /** Refuses a method whose twin could not be declared. */
    public static void requireRoomForContinuation(List<TypeMirror> twinParameters, SourceText text, Tree method) {
        int slots = twinParameters.stream()
                .mapToInt(type -> type.getKind() == TypeKind.LONG || type.getKind() == TypeKind.DOUBLE ? 2 : 1)
                .sum();
        if (slots > PARAMETER_SLOTS) {
            throw refusal(
                    text,
                    method,
                    "This has " + slots + " parameters, counting the receiver, and each long or double twice."
                            + " The limit is " + PARAMETER_SLOTS
                            + ", as the JVM allows 255 and the twin needs the rest."
                            + " Pass some of them in a record.");
        }
    }

    /** Refuses a method whose trees lie too deep. */
    public static void requireShallow(SourceText text, Tree method) {
        List<Tree> level = List.of(method);
        for (int depth = 0; !level.isEmpty(); depth++) {
            if (depth > DEPTH) {
                throw refusal(
                        text,
                        method,
                        "The code of this method is nested more than " + DEPTH
                                + " levels deep, which is the limit. Move part of it to another method.");
            }
            level = level.stream()
                    .flatMap(tree -> Javac.children(tree).stream())
                    .toList();
        }
    }

    /** Refuses a method with too many suspensions, or with one inside too many constructs. */
    public static void requireSmallMachine(BodyTree body, SourceText text) {
        Map<Tree, Integer> nesting = new HashMap<>();
        Map<Tree, Integer> suspensions = new HashMap<>();
        for (Tree tree : body.all()) {
            if (tree == body.root() || !body.moves(tree)) {
                continue;
            }
            int depth = nesting.getOrDefault(body.parent(tree), 0) + (nests(body, tree) ? 1 : 0);
            nesting.put(tree, depth);
            if (depth > NESTING) {
                throw refusal(
                        text,
                        body.root(),
                        "A suspending call in this method lies inside more than " + NESTING
                                + " loops, branches, try statements and lambdas, which is the limit."
                                + " Move the inner ones to another @Suspend method.");
            }
            if (body.isSuspension(tree)
                    && !(body.parent(tree) instanceof ReturnTree)
                    && suspensions.merge(body.function(tree), 1, Integer::sum) > SUSPENSIONS) {
                throw refusal(
                        text,
                        body.root(),
                        "This method has more than " + SUSPENSIONS
                                + " suspending calls, which is the limit, as the JVM allows a method 64 KB of code."
                                + " Split it into smaller @Suspend methods.");
            }
        }
    }

    /** A chain of {@code else if}, of {@code ?:} or of {@code &&} is one level. */
    private static boolean nests(BodyTree body, Tree tree) {
        Tree parent = body.parent(tree);
        return switch (tree.getKind()) {
            case IF -> !(parent instanceof IfTree outer && outer.getElseStatement() == tree);
            case CONDITIONAL_EXPRESSION ->
                !(parent instanceof ConditionalExpressionTree outer && outer.getFalseExpression() == tree);
            case CONDITIONAL_AND, CONDITIONAL_OR ->
                !(parent instanceof BinaryTree outer && outer.getLeftOperand() == tree);
            case TRY, SWITCH, SWITCH_EXPRESSION, LAMBDA_EXPRESSION -> true;
            case LABELED_STATEMENT -> !Javac.isLoop(((LabeledStatementTree) tree).getStatement());
            default -> Javac.isLoop(tree);
        };
    }

    private static Refusal refusal(SourceText text, Tree at, String message) {
        return new Refusal(text.finding(Problem.TOO_LARGE, at, message));
    }
}
