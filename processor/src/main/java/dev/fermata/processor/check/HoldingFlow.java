package dev.fermata.processor.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.fermata.processor.query.Javac;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * Follows the control flow of one method or lambda, and knows at each point what may be held there. It also tracks boolean
 * locals, so that what is taken and released under one condition is not held afterwards.
 *
 * @param <H> what can be held
 */
abstract class HoldingFlow<H> extends TreePathScanner<@Nullable Void, @Nullable Void> {
    /** Stands among the holds for the fact that a point can be reached at all. */
    private static final Object REACHED = new Object();

    /** The target of a return and of a throw; other jumps have a tree. */
    private enum Exit {
        RETURN,
        THROW
    }

    private record Continue(Tree loop) {}

    /** Each hold, with the values that boolean locals have on every path on which it is held. */
    private record State(Map<Object, Map<Element, Boolean>> holds) {
        static final State UNREACHED = new State(Map.of());

        State or(State other) {
            Map<Object, Map<Element, Boolean>> both = new LinkedHashMap<>(holds);
            other.holds.forEach((hold, facts) -> both.merge(hold, facts, (one, another) -> {
                Map<Element, Boolean> common = new HashMap<>(one);
                common.entrySet().retainAll(another.entrySet());
                return common;
            }));
            return new State(both);
        }

        State without(Predicate<Object> gone) {
            Map<Object, Map<Element, Boolean>> left = new LinkedHashMap<>(holds);
            left.keySet().removeIf(gone);
            return new State(left);
        }

        /** After an assignment; null if the value is not known. */
        State setting(Element local, @Nullable Boolean value) {
            Map<Object, Map<Element, Boolean>> changed = new LinkedHashMap<>();
            holds.forEach((hold, facts) -> {
                Map<Element, Boolean> copy = new HashMap<>(facts);
                copy.compute(local, (unused, old) -> value);
                changed.put(hold, copy);
            });
            return new State(changed);
        }

        State assuming(Element local, boolean value) {
            return without(hold -> Boolean.valueOf(!value)
                            .equals(requireNonNull(holds.get(hold)).get(local)))
                    .setting(local, value);
        }
    }

    private record Branches(State whenTrue, State whenFalse) {}

    final Javac javac;
    private State state = new State(Map.of(REACHED, Map.of()));
    private Map<Object, State> jumps = new HashMap<>();

    HoldingFlow(Javac javac) {
        this.javac = javac;
    }

    /** Applies a call whose operands have been evaluated. It may {@link #take}, {@link #release} or {@link #mayThrow}. */
    abstract void call(TreePath call);

    /** Applies what it tells that {@code call} gave {@code result}, beyond what {@link #call} has. */
    abstract void answered(TreePath call, boolean result);

    /** Called where a for-each asks for an element, and where it is left. */
    abstract void iterating(TreePath subject);

    /** Called where a {@code try} closes a resource. */
    abstract void closed(TreePath resource);

    final void take(H hold) {
        Map<Element, Boolean> facts = state.holds.get(REACHED);
        if (facts != null) {
            state = state.or(new State(Map.of(hold, facts)));
        }
    }

    final void release(Predicate<H> which) {
        List<H> gone = held().stream().filter(which).toList();
        state = state.without(gone::contains);
    }

    @SuppressWarnings("unchecked") // All others came through take.
    final List<H> held() {
        return state.holds.keySet().stream()
                .filter(hold -> hold != REACHED)
                .map(hold -> (H) hold)
                .toList();
    }

    final void mayThrow() {
        jumps.merge(Exit.THROW, state, State::or);
    }

    private void jump(Object target) {
        jumps.merge(target, state, State::or);
        state = State.UNREACHED;
    }

    private void land(Object target) {
        state = state.or(requireNonNullElse(jumps.remove(target), State.UNREACHED));
    }

    private Branches test(@Nullable ExpressionTree condition) {
        ExpressionTree tree = condition == null ? null : Javac.unparenthesized(condition);
        if (tree == null || (tree instanceof LiteralTree literal && Boolean.TRUE.equals(literal.getValue()))) {
            return new Branches(state, State.UNREACHED);
        }
        if (tree.getKind() == Tree.Kind.BOOLEAN_LITERAL) {
            return new Branches(State.UNREACHED, state);
        }
        if (tree.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
            Branches operand = test(((UnaryTree) tree).getExpression());
            return new Branches(/* whenTrue= */ operand.whenFalse, /* whenFalse= */ operand.whenTrue);
        }
        if (isShortCircuit(tree)) {
            boolean isAnd = tree.getKind() == Tree.Kind.CONDITIONAL_AND;
            Branches left = test(((BinaryTree) tree).getLeftOperand());
            state = isAnd ? left.whenTrue : left.whenFalse;
            Branches right = test(((BinaryTree) tree).getRightOperand());
            return isAnd
                    ? new Branches(right.whenTrue, right.whenFalse.or(left.whenFalse))
                    : new Branches(right.whenTrue.or(left.whenTrue), right.whenFalse);
        }
        scan(tree, null);
        Element local = flagOf(tree instanceof AssignmentTree assignment ? assignment.getVariable() : tree);
        if (local != null) {
            return new Branches(state.assuming(local, true), state.assuming(local, false));
        }
        State before = state;
        State[] after = {before, before};
        for (int i = 0; i < 2 && tree instanceof MethodInvocationTree; i++) {
            state = before;
            answered(pathOf(tree), i == 0);
            after[i] = state;
        }
        return new Branches(after[0], after[1]);
    }

    private static boolean isShortCircuit(Tree tree) {
        return tree.getKind() == Tree.Kind.CONDITIONAL_AND || tree.getKind() == Tree.Kind.CONDITIONAL_OR;
    }

    private TreePath pathOf(Tree tree) {
        return new TreePath(getCurrentPath(), tree);
    }

    /** The boolean local or parameter that {@code tree} names or declares, or null. */
    private @Nullable Element flagOf(Tree tree) {
        Element element = tree instanceof IdentifierTree || tree instanceof VariableTree
                ? javac.trees().getElement(pathOf(tree))
                : null;
        return element != null
                        && !element.getKind().isField()
                        && element.asType().getKind() == TypeKind.BOOLEAN
                ? element
                : null;
    }

    private void assign(Element flag, ExpressionTree value) {
        Branches outcome = test(value);
        state = outcome.whenTrue.setting(flag, true).or(outcome.whenFalse.setting(flag, false));
    }

    private void choose(ExpressionTree condition, Tree first, @Nullable Tree second) {
        Branches outcome = test(condition);
        state = outcome.whenTrue;
        scan(first, null);
        State afterFirst = state;
        state = outcome.whenFalse;
        scan(second, null);
        state = state.or(afterFirst);
    }

    /** Runs {@code turn}, which ends at the head of the loop, until it brings nothing new there. */
    private void repeat(Tree loop, Runnable turn) {
        for (State head = null; !state.equals(head); state = head.or(state)) {
            head = state;
            turn.run();
        }
        state = State.UNREACHED;
        land(loop);
    }

    private void leaveUnless(@Nullable ExpressionTree condition, Tree loop) {
        Branches outcome = test(condition);
        jumps.merge(loop, outcome.whenFalse, State::or);
        state = outcome.whenTrue;
    }

    private void body(StatementTree body, Tree loop) {
        scan(body, null);
        land(new Continue(loop));
    }

    private void cases(Tree whole, ExpressionTree selector, List<? extends CaseTree> cases, boolean isExhaustive) {
        scan(selector, null);
        State selected = state;
        state = State.UNREACHED;
        for (CaseTree each : cases) {
            state = state.or(selected);
            scan(each, null);
            if (each.getCaseKind() == CaseTree.CaseKind.RULE) {
                jump(whole);
            }
        }
        state = isExhaustive ? state : state.or(selected);
        land(whole);
    }

    private State closing(TryTree statement, State before) {
        state = before;
        for (int i = statement.getResources().size() - 1; i >= 0; i--) {
            closed(pathOf(statement.getResources().get(i)));
        }
        return state;
    }

    /** The statement that a jump with this label leaves, or without one the innermost of a kind. */
    private Tree target(@Nullable Name label, Predicate<Tree> kind) {
        for (Tree around : getCurrentPath()) {
            if (label == null && kind.test(around)) {
                return around;
            }
            if (around instanceof LabeledStatementTree labeled
                    && labeled.getLabel().equals(label)) {
                Tree statement = labeled.getStatement();
                while (statement instanceof LabeledStatementTree inner) {
                    statement = inner.getStatement();
                }
                return statement;
            }
        }
        return getCurrentPath().getLeaf(); // javac refuses this jump.
    }

    @Override
    public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
        // Its methods run at another time.
        return null;
    }

    @Override
    public @Nullable Void visitLambdaExpression(LambdaExpressionTree tree, @Nullable Void unused) {
        // It runs at another time.
        return null;
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
        super.visitMethodInvocation(tree, null);
        call(getCurrentPath());
        return null;
    }

    @Override
    public @Nullable Void visitNewClass(NewClassTree tree, @Nullable Void unused) {
        super.visitNewClass(tree, null);
        mayThrow();
        return null;
    }

    @Override
    public @Nullable Void visitVariable(VariableTree tree, @Nullable Void unused) {
        Element flag = flagOf(tree);
        if (flag != null && tree.getInitializer() != null) {
            assign(flag, tree.getInitializer());
        } else {
            scan(tree.getInitializer(), null);
            state = flag == null ? state : state.setting(flag, null);
        }
        return null;
    }

    @Override
    public @Nullable Void visitAssignment(AssignmentTree tree, @Nullable Void unused) {
        Element flag = flagOf(tree.getVariable());
        if (flag != null) {
            assign(flag, tree.getExpression());
        } else {
            super.visitAssignment(tree, null);
        }
        return null;
    }

    @Override
    public @Nullable Void visitCompoundAssignment(CompoundAssignmentTree tree, @Nullable Void unused) {
        super.visitCompoundAssignment(tree, null);
        Element flag = flagOf(tree.getVariable());
        state = flag == null ? state : state.setting(flag, null);
        return null;
    }

    @Override
    public @Nullable Void visitBinary(BinaryTree tree, @Nullable Void unused) {
        if (isShortCircuit(tree)) {
            Branches outcome = test(tree);
            state = outcome.whenTrue.or(outcome.whenFalse);
        } else {
            super.visitBinary(tree, null);
        }
        return null;
    }

    @Override
    public @Nullable Void visitIf(IfTree tree, @Nullable Void unused) {
        choose(tree.getCondition(), tree.getThenStatement(), tree.getElseStatement());
        return null;
    }

    @Override
    public @Nullable Void visitConditionalExpression(ConditionalExpressionTree tree, @Nullable Void unused) {
        choose(tree.getCondition(), tree.getTrueExpression(), tree.getFalseExpression());
        return null;
    }

    @Override
    public @Nullable Void visitWhileLoop(WhileLoopTree tree, @Nullable Void unused) {
        repeat(tree, () -> {
            leaveUnless(tree.getCondition(), tree);
            body(tree.getStatement(), tree);
        });
        return null;
    }

    @Override
    public @Nullable Void visitDoWhileLoop(DoWhileLoopTree tree, @Nullable Void unused) {
        repeat(tree, () -> {
            body(tree.getStatement(), tree);
            leaveUnless(tree.getCondition(), tree);
        });
        return null;
    }

    @Override
    public @Nullable Void visitForLoop(ForLoopTree tree, @Nullable Void unused) {
        scan(tree.getInitializer(), null);
        repeat(tree, () -> {
            leaveUnless(tree.getCondition(), tree);
            body(tree.getStatement(), tree);
            scan(tree.getUpdate(), null);
        });
        return null;
    }

    @Override
    public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree tree, @Nullable Void unused) {
        TreePath subject = pathOf(Javac.unparenthesized(tree.getExpression()));
        scan(tree.getExpression(), null);
        repeat(tree, () -> {
            iterating(subject);
            mayThrow();
            jumps.merge(tree, state, State::or);
            scan(tree.getVariable(), null);
            body(tree.getStatement(), tree);
        });
        iterating(subject);
        return null;
    }

    @Override
    public @Nullable Void visitSwitch(SwitchTree tree, @Nullable Void unused) {
        cases(
                tree,
                tree.getExpression(),
                tree.getCases(),
                tree.getCases().stream().anyMatch(each -> each.getExpressions().isEmpty()));
        return null;
    }

    @Override
    public @Nullable Void visitSwitchExpression(SwitchExpressionTree tree, @Nullable Void unused) {
        cases(tree, tree.getExpression(), tree.getCases(), true);
        return null;
    }

    @Override
    public @Nullable Void visitLabeledStatement(LabeledStatementTree tree, @Nullable Void unused) {
        scan(tree.getStatement(), null);
        land(tree.getStatement());
        return null;
    }

    @Override
    public @Nullable Void visitBreak(BreakTree tree, @Nullable Void unused) {
        jump(target(tree.getLabel(), around -> Javac.isLoop(around) || around instanceof SwitchTree));
        return null;
    }

    @Override
    public @Nullable Void visitContinue(ContinueTree tree, @Nullable Void unused) {
        jump(new Continue(target(tree.getLabel(), Javac::isLoop)));
        return null;
    }

    @Override
    public @Nullable Void visitYield(YieldTree tree, @Nullable Void unused) {
        scan(tree.getValue(), null);
        jump(target(null, SwitchExpressionTree.class::isInstance));
        return null;
    }

    @Override
    public @Nullable Void visitReturn(ReturnTree tree, @Nullable Void unused) {
        scan(tree.getExpression(), null);
        jump(Exit.RETURN);
        return null;
    }

    @Override
    public @Nullable Void visitThrow(ThrowTree tree, @Nullable Void unused) {
        scan(tree.getExpression(), null);
        jump(Exit.THROW);
        return null;
    }

    @Override
    public @Nullable Void visitTry(TryTree tree, @Nullable Void unused) {
        Map<Object, State> outer = jumps;
        jumps = new HashMap<>();
        mayThrow();
        scan(tree.getResources(), null);
        scan(tree.getBlock(), null);
        State end = closing(tree, state);
        jumps.replaceAll((target, before) -> closing(tree, before));
        State thrown = requireNonNull(jumps.get(Exit.THROW));
        for (CatchTree handler : tree.getCatches()) {
            state = thrown;
            scan(handler, null);
            end = end.or(state);
        }
        Map<Object, State> leaving = jumps;
        jumps = outer;
        leaving.forEach((target, before) -> {
            state = before;
            scan(tree.getFinallyBlock(), null);
            jump(target);
        });
        state = end;
        scan(tree.getFinallyBlock(), null);
        return null;
    }
}
