package dev.fermata.processor.read.expression;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Grammar;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.link.HiddenField;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The operators that write, where their target is hidden or their right side suspends. */
final class Assignments {
    /** A variable that can be read and then written without evaluating anything twice. */
    private record Place(List<Stmt> setup, Code read, UnaryOperator<Code> write) {}

    private final Reading in;
    private final Fields fields;

    Assignments(Reading in, Fields fields) {
        this.in = in;
        this.fields = fields;
    }

    @Nullable
    Code increment(UnaryTree tree) {
        Operator operator = Grammar.operator(tree);
        ExpressionTree target = tree.getExpression();
        if (!operator.assigns() || !fields.isHidden(target)) {
            return null;
        }
        HiddenField field = fields.of(target);
        TypeMirror type = in.tree.type(target);
        if (target instanceof IdentifierTree && in.tree.isDiscarded(tree) && keepsItsType(type)) {
            Operator step = operator.symbol().equals("++") ? Operator.PLUS : Operator.MINUS;
            return field.set(field.get().with(step, Code.literal(1)));
        }
        return field.increment(operator, in.types.erased(type));
    }

    /** Whether arithmetic on two values of {@code type} gives that type. */
    private static boolean keepsItsType(TypeMirror type) {
        return EnumSet.of(TypeKind.INT, TypeKind.LONG, TypeKind.FLOAT, TypeKind.DOUBLE)
                .contains(type.getKind());
    }

    @Nullable
    Code simple(AssignmentTree tree) {
        ExpressionTree target = tree.getVariable();
        if (!fields.isHidden(target)) {
            return null;
        }
        // Inference cannot always recapture the wildcards of the receiver to fit the value.
        boolean isRaw = Javac.unparenthesized(target) instanceof MemberSelectTree select
                && in.tree.isDiscarded(tree)
                && !in.tree.isPoly(tree.getExpression())
                && TypeParts.mentions(
                        in.tree.type(select.getExpression()),
                        t -> t.getKind() == TypeKind.WILDCARD || in.types.isCapture(t));
        HiddenField field = fields.of(
                target,
                object -> isRaw
                        ? in.values.of(object).cast(in.types.erased(in.tree.type(object)))
                        : in.values.of(object));
        return fields.typed(target, tree, field.set(narrowed(tree)));
    }

    /** The right side. An assignment narrows a constant, which the call of a setter would not. */
    private Code narrowed(AssignmentTree tree) {
        ExpressionTree right = tree.getExpression();
        TypeMirror declared = in.tree.type(tree.getVariable());
        TypeMirror target = in.javac.unboxed(declared);
        boolean narrows =
                EnumSet.of(TypeKind.BYTE, TypeKind.SHORT, TypeKind.CHAR).contains(target.getKind())
                        && (in.tree.isPoly(right) || !in.javac.types().isSameType(in.tree.type(right), declared))
                        && right.getKind() != Tree.Kind.NULL_LITERAL;
        Code value = in.code(right);
        if (!narrows) {
            return value;
        }
        Var narrowed = in.variables.temporary("narrowed", declared, tree);
        return in.tree.isConstant(right)
                ? value.cast(in.types.upward(target))
                : new Mark.Sequence(List.of(new Stmt.Declare(narrowed, value)), narrowed.read());
    }

    /** Java reads the target, and unboxes it, before it evaluates the right side. */
    @Nullable
    Code compound(CompoundAssignmentTree tree) {
        boolean suspends = in.tree.suspends(tree.getExpression());
        if (!suspends && !fields.isHidden(tree.getVariable())) {
            return null;
        }
        ExpressionTree target = Javac.unparenthesized(tree.getVariable());
        TypeMirror type = in.javac.unboxed(in.tree.type(target));
        Operator operator = Grammar.operator(tree);
        Place place = place(target, tree.getExpression());
        Code right = in.code(tree.getExpression());
        List<Stmt> before = new ArrayList<>(place.setup());
        if (!suspends) {
            Code result = in.splicer.checked(tree, place.read().with(operator.withoutAssignment(), right));
            boolean fits = keepsItsType(type) && in.javac.types().isSubtype(in.tree.type(tree.getExpression()), type);
            Code written = place.write().apply(fits ? result : result.cast(in.types.upward(type)));
            return before.isEmpty() ? written : new Mark.Sequence(before, written);
        }
        if (isLocal(target)
                && in.tree.type(target).getKind().isPrimitive()
                        == type.getKind().isPrimitive()
                && !in.operands.convertsEarly(type)
                && Collections.disjoint(
                        Usage.of(right).written(), Usage.of(place.read()).mentioned())) {
            return in.code(target).with(operator, right);
        }
        Var value = in.variables.temporary("updated", type, target);
        before.add(new Stmt.Declare(
                value,
                in.operands.convertsEarly(type) ? Code.literal("").with(Operator.PLUS, place.read()) : place.read()));
        before.add(new Stmt.Evaluate(value.use(Var.Access.UPDATE).with(operator, right)));
        return new Mark.Sequence(before, place.write().apply(value.read()));
    }

    private Place place(ExpressionTree target, ExpressionTree right) {
        List<Stmt> setup = new ArrayList<>();
        Function<ExpressionTree, Code> fixed = operand -> {
            if (in.tree.isInert(operand)
                    || Javac.isKeyword(operand, "this")
                    || (isLocal(operand) && !assigns(target, operand) && !assigns(right, operand))) {
                return in.code(operand);
            }
            Var temporary = in.variables.temporary(operand);
            setup.add(new Stmt.Declare(temporary, in.code(operand)));
            return temporary.read();
        };
        if (fields.isHidden(target)) {
            HiddenField field = fields.of(target, fixed);
            return new Place(
                    setup, field.get(), value -> fields.typed(target, in.tree.parent(right), field.set(value)));
        }
        if (isLocal(target)) {
            Var local = in.variables.usedBy((IdentifierTree) target);
            return new Place(setup, local.read(), local::assign);
        }
        Code variable;
        if (target instanceof ArrayAccessTree access) {
            variable = new Syntax.Index(fixed.apply(access.getExpression()), fixed.apply(access.getIndex()));
        } else if (target instanceof MemberSelectTree select && in.tree.isValue(select.getExpression())) {
            variable = fixed.apply(select.getExpression()).field(select.getIdentifier());
        } else {
            variable = in.code(target);
        }
        return new Place(setup, variable, value -> variable.with(Operator.ASSIGNMENT, value));
    }

    private boolean isLocal(Tree tree) {
        return tree instanceof IdentifierTree && in.tree.isLocal(tree) && !in.variables.isHeld(in.tree.element(tree));
    }

    private boolean assigns(Tree code, Tree local) {
        return Javac.descendants(code).stream()
                .anyMatch(tree -> isLocal(tree)
                        && Objects.equals(in.tree.element(tree), in.tree.element(local))
                        && in.tree.access(tree) != Var.Access.READ);
    }
}
