package dev.fermata.processor.read.statement;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.YieldTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Completion;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Ladder;
import dev.fermata.processor.read.scope.Reading;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** {@code break}, {@code continue}, {@code yield} and {@code return}, where they leave a construct that is lowered. */
final class Jumps {
    private final Reading in;
    private final IdentityHashMap<Tree, Label> breakLabels = new IdentityHashMap<>();
    private final IdentityHashMap<Tree, Stmt.Jump> continuations = new IdentityHashMap<>();
    private final IdentityHashMap<Tree, Var> switchValues = new IdentityHashMap<>();

    Jumps(Reading in) {
        this.in = in;
    }

    void breaks(Tree target, Label label) {
        breakLabels.put(target, label);
    }

    /** The label of a lowered loop or switch: the user's, or a new one. */
    Label labelOf(Tree target, String wish) {
        return breakLabels.computeIfAbsent(target, unused -> new Label(wish));
    }

    void continues(Tree loop, Stmt.Jump jump) {
        continuations.put(loop, jump);
    }

    void yields(Tree switchExpression, Var value) {
        switchValues.put(switchExpression, value);
    }

    boolean isContinued(StatementTree loop) {
        return Javac.descendants(loop).stream()
                .anyMatch(tree -> tree instanceof ContinueTree && new Completion(in.tree, true).target(tree) == loop);
    }

    /** A jump that stands directly in a lowered construct; null for any other statement. */
    @Nullable
    List<Stmt> direct(StatementTree tree) {
        return lowered(tree, true);
    }

    /** A jump inside untouched code; null if it is none, or stays inside that code. */
    @Nullable
    Code nested(StatementTree tree) {
        List<Stmt> statements = lowered(tree, false);
        return statements == null ? null : new Mark.Exit(statements, arrives(tree), isInFinalizer(tree));
    }

    private boolean isInFinalizer(Tree jump) {
        return in.tree
                .ancestors(jump)
                .takeWhile(tree -> tree != in.cursor.unit())
                .anyMatch(tree -> in.tree.parent(tree) instanceof TryTree t && t.getFinallyBlock() == tree);
    }

    private boolean arrives(Tree jump) {
        return new Completion(in.tree, true).arrives(jump, t -> !in.tree.suspends(t));
    }

    private @Nullable List<Stmt> lowered(StatementTree tree, boolean isDirect) {
        if (tree instanceof ReturnTree t) {
            return in.tree.function(t) != in.cursor.unit()
                    ? null
                    : t.getExpression() == null ? List.of(new Stmt.Return(null)) : returning(t.getExpression());
        }
        if (!(tree instanceof BreakTree || tree instanceof ContinueTree || tree instanceof YieldTree)) {
            return null;
        }
        Tree target = new Completion(in.tree, true).target(tree);
        if (tree instanceof ContinueTree t) {
            Stmt.Jump jump = continuations.get(target);
            return jump == null ? null : List.of(new Stmt.Jump(jump.isContinue(), jump.target(), t.getLabel() == null));
        }
        Label label = breakLabels.get(target);
        if (label == null) {
            return null;
        }
        if (tree instanceof YieldTree t) {
            return List.of(
                    in.values.assign(requireNonNull(switchValues.get(target)), in.tree.type(target), t.getValue()),
                    new Stmt.Jump(false, label, isDirect));
        }
        return List.of(new Stmt.Jump(false, label, ((BreakTree) tree).getLabel() == null));
    }

    List<Stmt> returning(ExpressionTree value) {
        Ladder ladder = new Ladder();
        ExpressionTree rest = value;
        while (Javac.unparenthesized(rest) instanceof ConditionalExpressionTree choice && returnsFromBranches(choice)) {
            ExpressionTree test = choice.getCondition();
            ladder.add(in.values.condition(test), in.tree.suspends(test), returning(choice.getTrueExpression()));
            rest = choice.getFalseExpression();
        }
        ExpressionTree inner = Javac.unparenthesized(rest);
        boolean isCall = in.tree.isSuspension(inner);
        return ladder.otherwise(
                returning(in.code(isCall ? inner : rest), in.tree.type(rest), !isCall && in.tree.isPoly(rest)));
    }

    /** Whether each branch can have a return of its own, which lets a call in it be a tail call. */
    private boolean returnsFromBranches(ConditionalExpressionTree choice) {
        return in.tree.branchSuspends(choice)
                && Stream.of(choice, choice.getTrueExpression(), choice.getFalseExpression())
                        .allMatch(tree -> isUnconverted(in.tree.type(tree)))
                && (in.cursor.returns().getKind().isPrimitive()
                        || !in.javac.unboxed(in.tree.type(choice)).getKind().isPrimitive());
    }

    /** A twin returns an object, so what {@code return} would convert or infer is first assigned to a variable. */
    List<Stmt> returning(Code value, TypeMirror type, boolean isPoly) {
        if (!isPoly && isUnconverted(type)) {
            return List.of(new Stmt.Return(value));
        }
        Var returned = in.variables.temporary("returned", in.cursor.returns(), in.cursor.at());
        return List.of(new Stmt.Declare(returned, value), new Stmt.Return(returned.read()));
    }

    private boolean isUnconverted(TypeMirror type) {
        return in.cursor.returns().getKind().isPrimitive()
                ? type.getKind() == in.cursor.returns().getKind()
                : in.javac.types().isSubtype(in.javac.boxed(type), in.cursor.returns());
    }

    /**
     * An untouched statement. If whether it completes hangs on a constant, it is written so that javac thinks it does.
     */
    Stmt plain(Code code, Tree tree) {
        boolean ifTrue = new Completion(in.tree, true).of(tree);
        return ifTrue == new Completion(in.tree, false).of(tree)
                ? new Stmt.Plain(code, ifTrue)
                : new Stmt.If(Code.literal(true), new Stmt.Plain(code, true));
    }
}
