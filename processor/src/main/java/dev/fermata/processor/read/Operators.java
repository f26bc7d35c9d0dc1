package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Usage;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The operators that evaluate an operand only sometimes, that write, or that bind. */
final class Operators {
    private static final Map<Tree.Kind, String> COMPOUND = Map.ofEntries(
            Map.entry(Tree.Kind.PLUS_ASSIGNMENT, "+"),
            Map.entry(Tree.Kind.MINUS_ASSIGNMENT, "-"),
            Map.entry(Tree.Kind.MULTIPLY_ASSIGNMENT, "*"),
            Map.entry(Tree.Kind.DIVIDE_ASSIGNMENT, "/"),
            Map.entry(Tree.Kind.REMAINDER_ASSIGNMENT, "%"),
            Map.entry(Tree.Kind.AND_ASSIGNMENT, "&"),
            Map.entry(Tree.Kind.OR_ASSIGNMENT, "|"),
            Map.entry(Tree.Kind.XOR_ASSIGNMENT, "^"),
            Map.entry(Tree.Kind.LEFT_SHIFT_ASSIGNMENT, "<<"),
            Map.entry(Tree.Kind.RIGHT_SHIFT_ASSIGNMENT, ">>"),
            Map.entry(Tree.Kind.UNSIGNED_RIGHT_SHIFT_ASSIGNMENT, ">>>"));

    /** A variable that can be read and then written without evaluating anything twice. */
    private record Place(List<Stmt> setup, Code read, UnaryOperator<Code> write) {}

    private final Reading in;

    Operators(Reading in) {
        this.in = in;
    }

    @Nullable
    Code rewrite(ExpressionTree tree) {
        if (tree instanceof BinaryTree t
                && in.tree.suspends(t.getRightOperand())
                && (t.getKind() == Tree.Kind.CONDITIONAL_AND || t.getKind() == Tree.Kind.CONDITIONAL_OR)) {
            return shortCircuit(t);
        } else if (tree instanceof ConditionalExpressionTree t
                && (in.tree.suspends(t.getTrueExpression()) || in.tree.suspends(t.getFalseExpression()))) {
            return choice(t);
        } else if (tree instanceof AssignmentTree t) {
            return assignment(t);
        } else if (tree instanceof CompoundAssignmentTree t) {
            return compound(t);
        } else if (tree instanceof UnaryTree t && isIncrement(t)) {
            Accessors.Field field = in.references.hiddenField(t.getExpression());
            return field == null
                    ? null
                    : field.increment(t.getKind(), in.types.erased(in.tree.type(t.getExpression())));
        } else if (tree instanceof InstanceOfTree t) {
            List<Var> bindings = bindings(t.getPattern());
            boolean negated = in.tree
                    .ancestors(t)
                    .takeWhile(ExpressionTree.class::isInstance)
                    .anyMatch(around -> around.getKind() == Tree.Kind.LOGICAL_COMPLEMENT);
            return bindings.isEmpty() ? null : Code.of(new Part.Match(in.splicer.splice(t), bindings, negated));
        }
        return null;
    }

    static boolean isIncrement(Tree tree) {
        return tree instanceof UnaryTree && tree.getKind().name().endsWith("CREMENT");
    }

    List<Var> bindings(@Nullable Tree pattern) {
        return pattern == null
                ? List.of()
                : Javac.descendants(pattern).stream()
                        .filter(tree -> tree instanceof BindingPatternTree binding
                                && !binding.getVariable().getName().isEmpty())
                        .sorted(Comparator.comparingInt(in.text::start))
                        .map(tree -> in.variables.declaredBy(((BindingPatternTree) tree).getVariable()))
                        .toList();
    }

    /** The code of an expression or array initializer, fit to stand wherever an expression may. */
    Code standalone(ExpressionTree tree) {
        boolean isInitializer = tree instanceof NewArrayTree array && array.getType() == null;
        return isInitializer ? Code.of("new ", in.types.erased(in.tree.type(tree)), " ", in.code(tree)) : in.code(tree);
    }

    /** The code of a condition, without the parentheses that its statement has. */
    Code condition(ExpressionTree tree) {
        return in.code(Javac.unparenthesized(tree));
    }

    Code negated(ExpressionTree tree) {
        ExpressionTree inner = Javac.unparenthesized(tree);
        boolean primary = inner instanceof IdentifierTree || inner instanceof MethodInvocationTree;
        return primary ? Code.of("!", in.code(inner)) : Code.of("!(", in.code(inner), ")");
    }

    private Code shortCircuit(BinaryTree tree) {
        boolean isAnd = tree.getKind() == Tree.Kind.CONDITIONAL_AND;
        Var value = new Var(isAnd ? "both" : "either", Type.BOOLEAN);
        Stmt left = new Stmt.Declare(value, in.code(tree.getLeftOperand()));
        Stmt right = new Stmt.If(
                Code.of(isAnd ? "" : "!", value),
                List.of(new Stmt.Assign(value, in.code(tree.getRightOperand()))),
                List.of());
        return Code.of(new Part.Sequence(List.of(left, right), value.read()));
    }

    private Code choice(ConditionalExpressionTree tree) {
        Var value = in.variables.temporary("chosen", in.tree.type(tree), tree);
        Stmt branch = new Stmt.If(
                condition(tree.getCondition()),
                List.of(assign(value, in.tree.type(tree), tree.getTrueExpression())),
                List.of(assign(value, in.tree.type(tree), tree.getFalseExpression())));
        return Code.of(new Part.Sequence(List.of(new Stmt.Declare(value, null), branch), value.read()));
    }

    /** Assigns one result of a conditional or switch expression, whose type is {@code type}. */
    Stmt assign(Var value, TypeMirror type, ExpressionTree result) {
        boolean lossy = !in.types.isExact(type) && value.intersection().isEmpty() && !in.tree.isPoly(result);
        return new Stmt.Assign(
                value,
                lossy
                                && value.type() instanceof Type.Named named
                                && !named.arguments().isEmpty()
                        ? Code.cast(named.with(List.of()), Code.of("(", in.code(result), ")"))
                        : in.code(result));
    }

    private @Nullable Code assignment(AssignmentTree tree) {
        Accessors.Field field = in.references.hiddenField(tree.getVariable());
        if (field == null) {
            return null;
        }
        // An assignment narrows a constant, which the call of a setter would not.
        TypeMirror target = in.javac.unboxed(in.tree.type(tree.getVariable()));
        boolean narrows = EnumSet.of(TypeKind.BYTE, TypeKind.SHORT, TypeKind.CHAR)
                        .contains(target.getKind())
                && (in.tree.isPoly(tree.getExpression())
                        || !in.javac
                                .types()
                                .isSameType(in.tree.type(tree.getExpression()), in.tree.type(tree.getVariable())))
                && tree.getExpression().getKind() != Tree.Kind.NULL_LITERAL;
        Code value = in.code(tree.getExpression());
        if (narrows) {
            Var narrowed = in.variables.temporary("narrowed", in.tree.type(tree.getVariable()), tree);
            value = in.tree.isConstant(tree.getExpression())
                    ? Code.cast(in.types.upward(target), Code.of("(", value, ")"))
                    : Code.of(new Part.Sequence(List.of(new Stmt.Declare(narrowed, value)), narrowed.read()));
        }
        // Inference cannot always recapture the wildcards of the receiver to fit the value.
        boolean throughWildcard = Javac.unparenthesized(tree.getVariable()) instanceof MemberSelectTree select
                && in.statements.isDiscarded(tree)
                && !in.tree.isPoly(tree.getExpression())
                && TypeReader.mentions(
                        in.tree.type(select.getExpression()),
                        t -> t.getKind() == TypeKind.WILDCARD || in.types.isCapture(t));
        return throughWildcard ? field.throughRawType().set(value) : field.set(value);
    }

    /** Java reads the target, and unboxes it, before it evaluates the right side. */
    private @Nullable Code compound(CompoundAssignmentTree tree) {
        boolean suspends = in.tree.suspends(tree.getExpression());
        if (!suspends && !in.references.isHiddenField(tree.getVariable())) {
            return null;
        }
        ExpressionTree target = Javac.unparenthesized(tree.getVariable());
        TypeMirror type = in.javac.unboxed(in.tree.type(target));
        String operator = requireNonNull(COMPOUND.get(tree.getKind()));
        Place place = place(target, tree.getExpression());
        Code right = in.code(tree.getExpression());
        List<Stmt> before = new ArrayList<>(place.setup());
        if (suspends
                && target instanceof IdentifierTree
                && in.variables.isLocal(in.tree.element(target))
                && type.getKind().isPrimitive()
                        == in.tree.type(target).getKind().isPrimitive()
                && !in.operands.convertsEarly(type)
                && Collections.disjoint(
                        Usage.of(right).written(), Usage.of(place.read()).mentioned())) {
            return Code.of(in.code(target), " " + operator + "= ", right);
        }
        if (!suspends) {
            Code written = place.write()
                    .apply(Code.cast(
                            in.types.upward(type), Code.of("(", place.read(), " " + operator + " (", right, "))")));
            return before.isEmpty() ? written : asExpression(tree, new Part.Sequence(before, written));
        }
        Var value = in.variables.temporary("updated", type, target);
        before.add(new Stmt.Declare(
                value, in.operands.convertsEarly(type) ? Code.of("\"\" + ", place.read()) : place.read()));
        before.add(new Stmt.Evaluate(Code.of(new Part.Local(value, Part.Access.UPDATE), " " + operator + "= ", right)));
        return Code.of(new Part.Sequence(before, place.write().apply(value.read())));
    }

    /** A sequence that does not suspend is written as a switch, which cannot be a statement by itself. */
    Code asExpression(ExpressionTree tree, Part.Sequence sequence) {
        return in.statements.isDiscarded(tree) && !in.tree.suspends(tree)
                ? Code.of(Api.FRAMES, ".stored(", sequence, ")")
                : Code.of(sequence);
    }

    private Place place(ExpressionTree target, ExpressionTree right) {
        List<Stmt> setup = new ArrayList<>();
        Function<ExpressionTree, Code> fixed = operand -> {
            if (in.tree.isInert(operand)
                    || BodyTree.isKeyword(operand, "this")
                    || (isLocal(operand) && !assigns(target, operand) && !assigns(right, operand))) {
                return in.code(operand);
            }
            Var temporary = in.variables.temporary(operand);
            setup.add(new Stmt.Declare(temporary, in.code(operand)));
            return temporary.read();
        };
        Accessors.Field field = in.references.hiddenField(target, fixed);
        if (field != null) {
            return new Place(setup, field.get(), field::set);
        }
        if (isLocal(target)) {
            Var local = in.variables.usedBy((IdentifierTree) target);
            return new Place(
                    setup, local.read(), value -> Code.of(new Part.Local(local, Part.Access.WRITE), " = ", value));
        }
        Code variable;
        if (target instanceof ArrayAccessTree access) {
            variable = Code.of(fixed.apply(access.getExpression()), "[", fixed.apply(access.getIndex()), "]");
        } else if (target instanceof MemberSelectTree select && in.tree.isValue(select.getExpression())) {
            variable = Code.of(fixed.apply(select.getExpression()), "." + select.getIdentifier());
        } else {
            variable = in.code(target);
        }
        return new Place(setup, variable, value -> Code.of(variable, " = ", value));
    }

    private boolean isLocal(Tree tree) {
        return tree instanceof IdentifierTree && in.variables.isLocal(in.tree.element(tree));
    }

    private boolean assigns(Tree code, Tree local) {
        return Javac.descendants(code).stream()
                .anyMatch(tree -> isLocal(tree)
                        && Objects.equals(in.tree.element(tree), in.tree.element(local))
                        && access(tree) != Part.Access.READ);
    }

    /** What the code around {@code variable} does to it. */
    Part.Access access(Tree variable) {
        Tree parent = in.tree.parent(variable);
        if (parent instanceof ParenthesizedTree) {
            return access(parent);
        }
        if (parent instanceof AssignmentTree assignment && assignment.getVariable() == variable) {
            return Part.Access.WRITE;
        }
        return isIncrement(parent)
                        || (parent instanceof CompoundAssignmentTree compound && compound.getVariable() == variable)
                ? Part.Access.UPDATE
                : Part.Access.READ;
    }
}
