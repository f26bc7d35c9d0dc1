package dev.fermata.processor.read.expression;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.read.scope.Reading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands each kind of expression to its reader. Lambdas and switches hold statements, and so are read higher up. */
public final class Expressions {
    private final Reading in;
    private final HiddenTypeUses hiddenTypeUses;
    private final TypeUses typeUses;
    private final References references;
    private final Calls calls;
    private final SuspendingCalls suspendingCalls;
    private final Creations creations;
    private final Choices choices;
    private final Assignments assignments;

    public Expressions(Reading in) {
        Fields fields = new Fields(in);
        Erasure erasure = new Erasure(in);
        this.in = in;
        this.hiddenTypeUses = new HiddenTypeUses(in);
        this.typeUses = new TypeUses(in);
        this.references = new References(in, fields, typeUses);
        this.calls = new Calls(in, erasure);
        this.suspendingCalls = new SuspendingCalls(in);
        this.creations = new Creations(in, erasure);
        this.choices = new Choices(in);
        this.assignments = new Assignments(in, fields);
    }

    /** What stands for {@code tree} in the companion; null if its own text does. */
    public @Nullable Code rewrite(ExpressionTree tree) {
        Code code = read(tree);
        return hasLostType(tree)
                ? (code == null ? in.splicer.splice(tree) : code).cast(in.widened.lostTypes(in.tree.type(tree)))
                : code;
    }

    /** Whether {@code tree} has the type of a variable, a field or an element, of which the companion has only a part. */
    private boolean hasLostType(ExpressionTree tree) {
        if (tree instanceof AssignmentTree) {
            return !in.tree.isDiscarded(tree)
                    && !in.types.intersection(in.tree.type(tree)).isEmpty();
        }
        return (tree instanceof ArrayAccessTree || tree instanceof MemberSelectTree)
                && in.tree.access(tree) == Var.Access.READ
                && in.widened.widens(tree);
    }

    private @Nullable Code read(ExpressionTree tree) {
        Code hidden = hiddenTypeUses.rewrite(tree);
        if (hidden != null) {
            return hidden;
        } else if (tree instanceof IdentifierTree t) {
            return references.identifier(t);
        } else if (tree instanceof MemberSelectTree t) {
            return references.select(t);
        } else if (tree instanceof AnnotationTree t) {
            return typeUses.annotation(t);
        } else if (tree instanceof MethodInvocationTree t) {
            return in.tree.isSuspension(t) ? suspendingCalls.invocation(t) : calls.invocation(t);
        } else if (tree instanceof NewClassTree t) {
            return creations.creation(t);
        } else if (tree instanceof BinaryTree t) {
            return choices.shortCircuit(t);
        } else if (tree instanceof ConditionalExpressionTree t) {
            return choices.conditional(t);
        } else if (tree instanceof AssignmentTree t) {
            return assignments.simple(t);
        } else if (tree instanceof CompoundAssignmentTree t) {
            return assignments.compound(t);
        } else if (tree instanceof UnaryTree t) {
            return assignments.increment(t);
        }
        return tree instanceof InstanceOfTree t ? match(t) : null;
    }

    private @Nullable Code match(InstanceOfTree tree) {
        List<Var> bindings = in.variables.boundBy(tree.getPattern());
        boolean negated = in.tree
                .ancestors(tree)
                .takeWhile(ExpressionTree.class::isInstance)
                .anyMatch(around -> around.getKind() == Tree.Kind.LOGICAL_COMPLEMENT);
        return bindings.isEmpty() ? null : new Mark.Match(in.splicer.splice(tree), bindings, negated);
    }
}
