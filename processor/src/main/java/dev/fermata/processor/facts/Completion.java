package dev.fermata.processor.facts;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import dev.fermata.processor.query.Javac;
import java.util.List;
import java.util.function.Predicate;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/** JLS 14.22, "can complete normally", for the user's trees. */
public final class Completion {
    private final BodyTree body;
    private final boolean assumed;

    /** Takes each constant condition that is not a literal to be {@code assumed}; javac does not show its value. */
    public Completion(BodyTree body, boolean assumed) {
        this.body = body;
        this.assumed = assumed;
    }

    public boolean of(@Nullable Tree tree) {
        if (tree instanceof BlockTree t) {
            return of(t.getStatements());
        } else if (tree instanceof IfTree t) {
            return of(t.getElseStatement()) || of(t.getThenStatement());
        } else if (tree instanceof LabeledStatementTree t) {
            return of(t.getStatement()) || isReached(BreakTree.class, t);
        } else if (tree instanceof WhileLoopTree t) {
            return !isTrue(t.getCondition()) || isReached(BreakTree.class, t);
        } else if (tree instanceof ForLoopTree t) {
            return !isTrue(t.getCondition()) || isReached(BreakTree.class, t);
        } else if (tree instanceof DoWhileLoopTree t) {
            return ((of(t.getStatement()) || isReached(ContinueTree.class, t)) && !isTrue(t.getCondition()))
                    || isReached(BreakTree.class, t);
        } else if (tree instanceof SwitchTree t) {
            return ofSwitch(t);
        } else if (tree instanceof SynchronizedTree t) {
            return of(t.getBlock());
        } else if (tree instanceof TryTree t) {
            return of(t.getFinallyBlock())
                    && (of(t.getBlock()) || t.getCatches().stream().anyMatch(clause -> of(clause.getBlock())));
        }
        return !(tree instanceof ReturnTree
                || tree instanceof ThrowTree
                || tree instanceof BreakTree
                || tree instanceof ContinueTree
                || tree instanceof YieldTree);
    }

    private boolean of(List<? extends StatementTree> statements) {
        return statements.isEmpty() || of(statements.get(statements.size() - 1));
    }

    private boolean ofSwitch(SwitchTree tree) {
        List<? extends CaseTree> cases = tree.getCases();
        Cases labels = Cases.of(body, tree);
        if (cases.isEmpty() || !(labels.hasDefault() || labels.isEnhanced()) || isReached(BreakTree.class, tree)) {
            return true;
        }
        return cases.get(0).getCaseKind() == CaseTree.CaseKind.RULE
                ? cases.stream().anyMatch(rule -> of(rule.getBody()))
                : of(cases.get(cases.size() - 1).getStatements());
    }

    private boolean isTrue(@Nullable ExpressionTree condition) {
        if (condition == null) {
            return true;
        }
        return Javac.unparenthesized(condition) instanceof LiteralTree literal
                ? literal.getValue().equals(true)
                : body.isConstant(condition) && assumed;
    }

    private boolean isReached(Class<? extends Tree> kind, Tree target) {
        return Javac.descendants(target).stream()
                .anyMatch(tree -> kind.isInstance(tree) && target(tree) == target && arrives(tree, t -> true));
    }

    /**
     * Whether a jump gets past the {@code finally} blocks of those statements on its way that {@code counts} accepts.
     */
    public boolean arrives(Tree jump, Predicate<Tree> counts) {
        Tree target = jump instanceof ReturnTree ? body.function(jump) : target(jump);
        return body.ancestors(jump)
                .takeWhile(tree -> tree != target)
                .noneMatch(tree -> body.parent(tree) instanceof TryTree t
                        && t.getFinallyBlock() != tree
                        && counts.test(t)
                        && !of(t.getFinallyBlock()));
    }

    /** The statement or switch expression that a {@code break}, {@code continue} or {@code yield} aims at. */
    public Tree target(Tree jump) {
        Name label = jump instanceof BreakTree b ? b.getLabel() : jump instanceof ContinueTree c ? c.getLabel() : null;
        Tree target = body.ancestors(jump)
                .filter(tree -> label != null
                        ? tree instanceof LabeledStatementTree labelled
                                && labelled.getLabel().equals(label)
                        : jump instanceof YieldTree
                                ? tree instanceof SwitchExpressionTree
                                : Javac.isLoop(tree) || (jump instanceof BreakTree && tree instanceof SwitchTree))
                .findFirst()
                .orElseThrow();
        while (jump instanceof ContinueTree && target instanceof LabeledStatementTree labelled) {
            target = labelled.getStatement();
        }
        return target;
    }
}
