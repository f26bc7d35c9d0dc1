package dev.fermata.processor.code;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A construct of plain Java that the processor makes up. A name in it is a variable, a type or a target's member. */
public sealed interface Syntax extends Code {

    /** This with each direct child replaced. It visits them in the order in which Java evaluates them. */
    default Code map(UnaryOperator<Code> function) {
        return this;
    }

    private static List<Code> mapAll(List<Code> children, UnaryOperator<Code> function) {
        List<Code> mapped = new ArrayList<>(children.size());
        for (Code child : children) {
            mapped.add(function.apply(child));
        }
        return mapped;
    }

    private static @Nullable Code mapOptional(@Nullable Code child, UnaryOperator<Code> function) {
        return child == null ? null : function.apply(child);
    }

    /** What stands in the place of a declaration that has moved, or of an annotation that is dropped. */
    record Nothing() implements Syntax {}

    /** {@code name} is that of the constant whose value this is, for the reader. */
    record Literal(@Nullable Object value, @Nullable String name) implements Syntax {
        @Override
        public Precedence precedence() {
            if (value instanceof Byte || value instanceof Short) {
                return Precedence.UNARY;
            }
            if (value instanceof Number number) {
                return !Double.isFinite(number.doubleValue())
                        ? Precedence.MULTIPLICATIVE
                        : Math.copySign(1, number.doubleValue()) < 0 ? Precedence.SIGNED : Precedence.PRIMARY;
            }
            return Precedence.PRIMARY;
        }
    }

    /** Code of ours that stands for something at {@code site} of the author's file, as a stack trace should say. */
    record Located(Site site, Code code) implements Syntax {
        public Located(int line, Code code) {
            this(new Site(line), code);
        }

        @Override
        public Precedence precedence() {
            return code.precedence();
        }

        @Override
        public boolean isStatementExpression() {
            return code.isStatementExpression();
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Located(site, function.apply(code));
        }
    }

    /** Code of ours that must have the {@link Meaning} of this number in its companion. */
    record Checked(int meaning, Code code) implements Syntax {
        @Override
        public Precedence precedence() {
            return code.precedence();
        }

        @Override
        public boolean isStatementExpression() {
            return code.isStatementExpression();
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Checked(meaning, function.apply(code));
        }
    }

    record Local(Var variable, Var.Access access) implements Syntax {}

    /** The field of the frame in which {@code variable} is saved. */
    record Saved(Var variable) implements Syntax {}

    record TypeUse(Type type) implements Syntax {}

    /** The class before a static method or field, which the printer leaves out where the bare name means the same. */
    record Home(Type.Named type, boolean ofMethod) implements Syntax {}

    /** A field; without a target, one of the generated class in which the code stands. */
    record Member(@Nullable Code target, String name) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Member(mapOptional(target, function), name);
        }
    }

    /** Without a target, a call of a method of the generated class in which the code stands. */
    record Call(@Nullable Code target, List<Code> typeArguments, String name, List<Code> arguments) implements Syntax {
        public Call(String name, List<Code> arguments) {
            this(null, List.of(), name, arguments);
        }

        @Override
        public boolean isStatementExpression() {
            return true;
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Call(
                    mapOptional(target, function), mapAll(typeArguments, function), name, mapAll(arguments, function));
        }
    }

    record Reference(Code target, String name) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Reference(function.apply(target), name);
        }
    }

    record New(Type type, boolean diamond, List<Code> arguments) implements Syntax {
        public New(Type type, List<Code> arguments) {
            this(type, false, arguments);
        }

        @Override
        public boolean isStatementExpression() {
            return true;
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new New(type, diamond, mapAll(arguments, function));
        }
    }

    /** A {@code new} or a call of {@code super(...)}, with its enclosing instance before it. */
    record Enclosed(Code outer, Code creation) implements Syntax {
        public static Code of(@Nullable Code outer, Code creation) {
            return outer == null ? creation : new Enclosed(outer, creation);
        }

        @Override
        public boolean isStatementExpression() {
            return true;
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Enclosed(function.apply(outer), function.apply(creation));
        }
    }

    record NewArray(Type type, Code initializer) implements Syntax {
        public NewArray(Type type, List<Code> elements) {
            this(type, new Elements(elements));
        }

        @Override
        public Precedence precedence() {
            return Precedence.POSTFIX;
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new NewArray(type, function.apply(initializer));
        }
    }

    /** The initializer of an array. */
    record Elements(List<Code> elements) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Elements(mapAll(elements, function));
        }
    }

    record Index(Code array, Code index) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Index(function.apply(array), function.apply(index));
        }
    }

    record Cast(List<Type> types, Code operand) implements Syntax {
        @Override
        public Precedence precedence() {
            return Precedence.UNARY;
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Cast(types, function.apply(operand));
        }
    }

    record Unary(Operator operator, Code operand) implements Syntax {
        @Override
        public Precedence precedence() {
            return operator.precedence();
        }

        @Override
        public boolean isStatementExpression() {
            return operator.assigns();
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Unary(operator, function.apply(operand));
        }
    }

    record Binary(Operator operator, Code left, Code right) implements Syntax {
        @Override
        public Precedence precedence() {
            return operator.precedence();
        }

        @Override
        public boolean isStatementExpression() {
            return operator.assigns();
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Binary(operator, function.apply(left), function.apply(right));
        }
    }

    /** An {@code instanceof} that declares {@code variable} with its own type. */
    record Binding(Code subject, Code type, Code variable) implements Syntax {
        public Binding(Code subject, Var variable) {
            this(subject, variable.type().use(), variable.use(Var.Access.DECLARE));
        }

        @Override
        public Precedence precedence() {
            return Precedence.RELATIONAL;
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Binding(function.apply(subject), function.apply(type), function.apply(variable));
        }
    }

    record Conditional(Code condition, Code then, Code otherwise) implements Syntax {
        @Override
        public Precedence precedence() {
            return Precedence.CONDITIONAL;
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Conditional(function.apply(condition), function.apply(then), function.apply(otherwise));
        }
    }

    record Lambda(List<Code> parameters, Code body) implements Syntax {
        @Override
        public Precedence precedence() {
            return Precedence.ASSIGNMENT;
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Lambda(mapAll(parameters, function), function.apply(body));
        }
    }

    /** A switch with arrows. It is an expression if its rules have values, and otherwise a statement. */
    record Rules(Code selector, List<Rule> rules) implements Syntax {
        @Override
        public Precedence precedence() {
            return Precedence.ASSIGNMENT;
        }

        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Rules(
                    function.apply(selector),
                    rules.stream()
                            .map(rule -> new Rule(
                                    mapOptional(rule.labels(), function),
                                    rule.isDefault(),
                                    mapAll(rule.effects(), function),
                                    mapOptional(rule.value(), function)))
                            .toList());
        }
    }

    /** {@code labels} includes the guard. */
    record Rule(
            @Nullable Code labels,
            boolean isDefault,
            List<Code> effects,
            @Nullable Code value) {}

    /** A case label that takes any object, as {@code variable}, which passes {@code guard}. */
    record GuardedLabel(Code variable, Code guard) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new GuardedLabel(function.apply(variable), function.apply(guard));
        }
    }

    /** The last case of a switch that javac no longer knows to be exhaustive; the case before it may need its break. */
    record DefaultCase(boolean isRule, boolean afterBreak, Code thrown) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new DefaultCase(isRule, afterBreak, function.apply(thrown));
        }
    }

    /** The {@code return} of a lambda that does not suspend, which no pass must take for one of the method's. */
    record Returned(Code value) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Returned(function.apply(value));
        }
    }

    /** A clause that catches anything, as {@code variable}. */
    record CatchAll(Code variable, Code block) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new CatchAll(function.apply(variable), function.apply(block));
        }
    }

    /** A resource of a {@code try}, which declares {@code variable}. */
    record Resource(Code variable, Code value) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Resource(function.apply(variable), function.apply(value));
        }
    }

    record Synchronized(Code lock, Code block) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Synchronized(function.apply(lock), function.apply(block));
        }
    }

    /** The constructor, without parameters, of a class that needs one to call {@code super} with. */
    record Constructor(String className, Code call) implements Syntax {
        @Override
        public Code map(UnaryOperator<Code> function) {
            return new Constructor(className, function.apply(call));
        }
    }
}
