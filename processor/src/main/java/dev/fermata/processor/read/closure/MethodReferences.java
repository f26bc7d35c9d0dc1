package dev.fermata.processor.read.closure;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.link.Accessors;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.link.TwinCalls;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.expression.SuspendingCalls;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.statement.Statements;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Method references. One that suspends, or whose method the companion cannot name, is read as the lambda it stands for. */
public final class MethodReferences {
    private final Reading in;
    private final Statements statements;
    private final Lambdas lambdas;

    public MethodReferences(Reading in, Statements statements, Lambdas lambdas) {
        this.in = in;
        this.statements = statements;
        this.lambdas = lambdas;
    }

    /** What stands for {@code tree}; null if its own text does. */
    public @Nullable Code read(MemberReferenceTree tree) {
        if (!(in.tree.element(tree) instanceof ExecutableElement method)) {
            return null;
        }
        ExpressionTree qualifier = tree.getQualifierExpression();
        HiddenTypes hiddenTypes = in.types.hidden();
        TypeMirror through = in.tree.type(qualifier);
        if (method.getKind() == ElementKind.CONSTRUCTOR
                && through.getKind() == TypeKind.ARRAY
                && hiddenTypes.erasesToOne(through)) {
            Var length = new Var("length", Type.INT);
            return plainLambda(tree, List.of(length), in.link.classes().emptyArray(through, List.of(length.read())));
        }
        boolean creates = method.getKind() == ElementKind.CONSTRUCTOR
                && in.tree.type(qualifier).getKind() == TypeKind.DECLARED;
        Code outer = creates ? in.receivers.outerInstance(Javac.owner(method), tree) : null;
        boolean hidden = in.receivers.isHidden(method, tree);
        boolean lowered = in.tree.isLoweredLambda(tree);
        boolean needsLambda = in.types.hasStandIns()
                && ((!in.tree.isValue(qualifier) && hiddenTypes.erasesToOne(through))
                        || hiddenTypes.losesSupertypes(in.tree.descriptor(tree))
                        || in.tree.descriptor(tree).getParameterTypes().stream().anyMatch(hiddenTypes::erasesToOne)
                        || (method.isVarArgs() && hiddenTypes.areIn(in.tree.descriptor(tree))));
        boolean isWidened = in.tree.descriptor(tree).getParameterTypes().stream()
                        .anyMatch(type -> !in.widened.lostTypes(type).isEmpty())
                && in.widened.any();
        if (!lowered
                && !hidden
                && !needsLambda
                && !isWidened
                && outer == null
                && !in.receivers.isLostSuper(qualifier)) {
            in.scope.noteUse(method);
            return null;
        }

        ExecutableType descriptor = in.tree.descriptor(tree);
        List<Var> parameters = new ArrayList<>();
        List<TwinCalls.Argument> arguments = new ArrayList<>();
        for (TypeMirror type : descriptor.getParameterTypes()) {
            Var parameter = in.variables.temporary("argument", type, tree);
            parameters.add(parameter);
            Code value = parameter.read().cast(isWidened && !lowered ? in.widened.lostTypes(type) : List.of());
            // The accessor for a member of that very class makes the cast itself.
            boolean isCast = !hiddenTypes.erasesToOne(type)
                    || (arguments.isEmpty()
                            && !Javac.is(method, Modifier.STATIC)
                            && !in.tree.isValue(qualifier)
                            && in.javac
                                    .types()
                                    .isSameType(type, Javac.owner(method).asType()));
            arguments.add(new TwinCalls.Argument(
                    isCast
                            ? value
                            : Api.privateTypes(
                                    in.types.upward(type),
                                    "cast",
                                    in.link.classes().of(type),
                                    value),
                    type));
        }
        List<Stmt> before = new ArrayList<>();
        Receiver receiver = in.receivers.explicit(qualifier, method, value -> bound(value, before));
        if (creates) {
            receiver = receiver.with(outer);
        } else if (receiver.kind() == Receiver.Kind.STATIC && !Javac.is(method, Modifier.STATIC)) {
            TwinCalls.Argument first = arguments.remove(0);
            receiver = Receiver.of(in.conversions.receiver(first.code(), first.type(), method), first.type());
        }
        in.cursor.moveTo(tree);
        pinArray(method, arguments);
        gatherInferred(tree, method, arguments);
        Receiver target = receiver;
        Code function = lowered
                ? lambdas.lower(tree, parameters, () -> suspendingCall(tree, method, target, arguments))
                : plainLambda(tree, parameters, restoredCall(tree, method, receiver, hidden, arguments));
        return before.isEmpty() ? function : new Mark.Sequence(before, function);
    }

    /** javac warns of a call, though not of a reference, that gives {@code Object...} an array of something else. */
    private void pinArray(ExecutableElement method, List<TwinCalls.Argument> arguments) {
        int last = arguments.size() - 1;
        if (method.isVarArgs() && method.getParameters().size() == arguments.size()) {
            TypeMirror array = method.getParameters().get(last).asType();
            TwinCalls.Argument given = arguments.get(last);
            if (!TypeParts.mentions(array, TypeVariable.class::isInstance)
                    && in.javac.types().isSubtype(given.type(), array)
                    && in.javac.types().isSubtype(given.type(), ((ArrayType) array).getComponentType())) {
                arguments.set(last, new TwinCalls.Argument(given.code().cast(in.types.upward(array)), array));
            }
        }
    }

    /** Gathers variable arguments of the method's own type variable, whose array a stand-in would infer differently. */
    private void gatherInferred(
            MemberReferenceTree tree, ExecutableElement method, List<TwinCalls.Argument> arguments) {
        int last = method.getParameters().size() - 1;
        if (!Invocation.spreads(
                        in.javac,
                        method,
                        arguments.stream().map(TwinCalls.Argument::type).toList())
                || !(((ArrayType) method.getParameters().get(last).asType()).getComponentType()
                        instanceof TypeVariable variable)
                || !method.getTypeParameters().contains(variable.asElement())) {
            return;
        }
        Types types = in.javac.types();
        List<TypeMirror> given = IntStream.range(0, arguments.size())
                .filter(i -> i >= last
                        || types.isSameType(method.getParameters().get(i).asType(), variable))
                .mapToObj(i -> types.erasure(in.javac.boxed(arguments.get(i).type())))
                .toList();
        TypeMirror wanted = in.tree.descriptor(tree).getReturnType() instanceof ArrayType array
                        && types.isSameType(
                                method.getReturnType(),
                                method.getParameters().get(last).asType())
                ? array.getComponentType()
                : variable;
        TypeMirror component =
                tree.getTypeArguments() != null && !tree.getTypeArguments().isEmpty()
                        ? in.tree.type(tree.getTypeArguments()
                                .get(method.getTypeParameters().indexOf(variable.asElement())))
                        : given.stream()
                                .filter(one -> given.stream().allMatch(other -> types.isSubtype(other, one)))
                                .findFirst()
                                .orElse(wanted);
        in.link.twinCalls().gather(arguments, last, types.getArrayType(types.erasure(component)));
    }

    /** The receiver of a bound reference is evaluated, and checked, when the reference is. */
    private Code bound(ExpressionTree receiver, List<Stmt> before) {
        if (Javac.isKeyword(receiver, "this") && in.receivers.instance(receiver) != null) {
            return in.code(receiver);
        }
        Var variable = in.variables.temporary("receiver", in.conversions.typeOf(receiver), receiver);
        before.add(new Stmt.Declare(variable, Api.nonNull(in.code(receiver))));
        return variable.read();
    }

    private Code plainCall(
            Tree tree,
            ExecutableElement method,
            Receiver receiver,
            boolean hidden,
            List<TwinCalls.Argument> arguments) {
        List<Code> codes = arguments.stream().map(TwinCalls.Argument::code).toList();
        if (hidden || method.getKind() != ElementKind.CONSTRUCTOR) {
            Code call = in.link.plainCalls().call(method, receiver, hidden, List.of(), codes);
            return hidden || receiver.kind() == Receiver.Kind.SUPER || method.isVarArgs()
                    ? call
                    : in.splicer.checked(tree, call);
        }
        TypeElement created = Javac.owner(method);
        return Syntax.Enclosed.of(
                receiver.value(),
                new Syntax.New(
                        in.types.raw(created), !created.getTypeParameters().isEmpty(), codes));
    }

    /** An accessor that takes its receiver raw gives an erased result. */
    private Code restoredCall(
            MemberReferenceTree tree,
            ExecutableElement method,
            Receiver receiver,
            boolean hidden,
            List<TwinCalls.Argument> arguments) {
        TypeMirror wanted = in.tree.descriptor(tree).getReturnType();
        Accessors accessors = in.link.accessors();
        if ((hidden || receiver.kind() == Receiver.Kind.SUPER) && accessors.isErased(method, receiver)) {
            return erasedCall(method, receiver, arguments, wanted);
        }
        if (in.types.hasStandIns() && in.types.hidden().losesSupertypes(in.tree.descriptor(tree))) {
            arguments.replaceAll(argument -> in.types.hidden().losesSupertypes(argument.type()) && !method.isVarArgs()
                    ? new TwinCalls.Argument(Api.frames("typed", argument.code()), argument.type())
                    : argument);
            Code call = plainCall(tree, method, receiver, hidden, arguments);
            return wanted.getKind() == TypeKind.VOID || wanted.getKind().isPrimitive()
                    ? call
                    : Api.typed(in.types.upward(wanted), call);
        }
        Code call = plainCall(tree, method, receiver, hidden, arguments);
        return wanted.getKind() != TypeKind.VOID && in.types.escapesBounds(receiver.type())
                ? call.cast(in.types.ground(resultType(declared(method, receiver), wanted, arguments)))
                : call;
    }

    private Code erasedCall(
            ExecutableElement method, Receiver receiver, List<TwinCalls.Argument> arguments, TypeMirror wanted) {
        List<TypeMirror> given =
                arguments.stream().map(TwinCalls.Argument::type).toList();
        ExecutableType declared = declared(method, receiver);
        if (Invocation.spreads(in.javac, method, given)) {
            int last = method.getParameters().size() - 1;
            in.link
                    .twinCalls()
                    .gather(arguments, last, declared.getParameterTypes().get(last));
        }
        // A primitive is unboxed from what the method gives; any other type is taken from the lambda's interface.
        List<Code> typeArguments = wanted.getKind().isPrimitive()
                ? in.link.accessors().giving(method, receiver, resultType(declared, wanted, arguments))
                : List.of();
        return in.link
                .accessors()
                .call(
                        method,
                        receiver,
                        typeArguments,
                        arguments.stream().map(TwinCalls.Argument::code).toList());
    }

    /** The type of {@code method} as a member of its receiver. */
    private ExecutableType declared(ExecutableElement method, Receiver receiver) {
        Types types = in.javac.types();
        TypeMirror through =
                receiver.kind() == Receiver.Kind.STATIC || receiver.type().getKind() != TypeKind.DECLARED
                        ? Javac.owner(method).asType()
                        : receiver.type();
        return (ExecutableType) types.asMemberOf((DeclaredType) types.capture(through), method);
    }

    private Code plainLambda(MemberReferenceTree tree, List<Var> parameters, Code call) {
        if (requireNonNull(Suspending.functionalMethod(in.javac, in.tree.type(tree)))
                .getTypeParameters()
                .isEmpty()) {
            Code lambda = new Syntax.Lambda(
                    parameters.stream()
                            .map(parameter -> parameter.use(Var.Access.DECLARE))
                            .toList(),
                    call);
            // A lambda without parameter types takes less part in overload resolution and inference than the reference
            // did.
            return lambdas.closure(lambda, tree).cast(lambdas.targetOf(tree));
        }
        // No lambda can implement a generic method, but a reference to the accessor can, if it binds nothing.
        if (parameters.containsAll(Usage.of(call).mentioned())
                && call instanceof Syntax.Call operation
                && operation.target() instanceof Syntax.TypeUse accessor) {
            return new Syntax.Reference(accessor, operation.name());
        }
        throw in.refusal(
                Problem.UNSUPPORTED,
                tree,
                "This reference binds a receiver to a method that the companion cannot name, and no lambda can implement its generic interface method. Create it in a plain method.");
    }

    private List<Stmt> suspendingCall(
            MemberReferenceTree tree, ExecutableElement method, Receiver receiver, List<TwinCalls.Argument> arguments) {
        ExecutableType declared = declared(method, receiver);
        TypeMirror wanted = in.tree.descriptor(tree).getReturnType();
        TypeMirror type = resultType(declared, wanted, arguments);
        Var result = type.getKind() == TypeKind.VOID
                ? null
                : in.variables.temporary(method.getSimpleName() + "Result", type, tree);
        Site site = SuspendingCalls.site(in.text, tree);
        Code call =
                in.link.twinCalls().call(new TwinCalls.Request(method, receiver, arguments, declared, result, site));
        return wanted.getKind() == TypeKind.VOID
                ? List.of(new Stmt.Evaluate(call))
                : in.cursor.inUnit(tree, wanted, () -> statements.returning(call, type));
    }

    /** javac does not show what it inferred for a reference's method, so a generic result is taken from its use. */
    private TypeMirror resultType(ExecutableType declared, TypeMirror wanted, List<TwinCalls.Argument> arguments) {
        TypeMirror type = declared.getReturnType();
        if (!TypeParts.mentions(type, in.types::isCapture) || wanted.getKind() == TypeKind.VOID) {
            return type;
        }
        int source = IntStream.range(
                        0,
                        Math.min(arguments.size(), declared.getParameterTypes().size()))
                .filter(i ->
                        in.javac.types().isSameType(declared.getParameterTypes().get(i), type))
                .findFirst()
                .orElse(-1);
        return in.javac.boxed(
                wanted.getKind().isPrimitive() && source >= 0
                        ? arguments.get(source).type()
                        : wanted);
    }
}
