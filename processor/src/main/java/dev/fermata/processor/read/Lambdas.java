package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.Site;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.model.Usage;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.Receivers.Receiver;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

/** Lambdas and method references. One that suspends becomes a class; any other stays as it is where it can. */
final class Lambdas {
    private final Reading in;

    Lambdas(Reading in) {
        this.in = in;
    }

    Code lambda(LambdaExpressionTree tree) {
        if (!in.tree.isLoweredLambda(tree)) {
            return closure(in.splicer.splice(tree), tree);
        }
        TypeMirror returns = descriptor(tree).getReturnType();
        List<Var> parameters =
                tree.getParameters().stream().map(in.variables::declaredBy).toList();
        List<Stmt> body = in.inUnit(tree, returns, () -> {
            if (tree.getBody() instanceof BlockTree block) {
                return in.statements.block(block);
            }
            ExpressionTree value = (ExpressionTree) tree.getBody();
            return returns.getKind() == TypeKind.VOID
                    ? List.of(in.statements.evaluate(value))
                    : in.jumps.returning(value);
        });
        return lower(tree, parameters, body);
    }

    @Nullable
    Code reference(MemberReferenceTree tree) {
        if (!(in.tree.element(tree) instanceof ExecutableElement method)) {
            return null;
        }
        ExpressionTree qualifier = tree.getQualifierExpression();
        boolean isSuper = BodyTree.isKeyword(qualifier, "super") && in.receivers.instance(qualifier) != null;
        boolean creates = method.getKind() == ElementKind.CONSTRUCTOR
                && in.tree.type(qualifier).getKind() == TypeKind.DECLARED;
        Code outer = creates ? in.calls.outerInstance(Javac.owner(method), tree) : null;
        boolean hidden = in.accessors.isHidden(method, tree);
        boolean lowered = in.tree.isLoweredLambda(tree);
        if (!lowered && !isSuper && !hidden && outer == null) {
            in.shared.noteUse(method);
            return null;
        }
        ExecutableType descriptor = descriptor(tree);
        List<Var> parameters = descriptor.getParameterTypes().stream()
                .map(type -> in.variables.temporary("argument", type, tree))
                .toList();
        List<TwinCalls.Argument> arguments = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            arguments.add(new TwinCalls.Argument(
                    parameters.get(i).read(), descriptor.getParameterTypes().get(i)));
        }
        List<Stmt> before = new ArrayList<>();
        Receiver receiver = in.receivers.explicit(qualifier, method, value -> bound(value, before));
        if (creates) {
            receiver = new Receiver(Receivers.Kind.STATIC, outer, receiver.type());
        } else if (receiver.kind() == Receivers.Kind.STATIC && !Javac.is(method, Modifier.STATIC)) {
            TwinCalls.Argument first = arguments.remove(0);
            receiver = new Receiver(Receivers.Kind.INSTANCE, first.code(), first.type());
        }
        in.at = tree;
        gatherInferred(tree, method, descriptor, arguments);
        Code function = lowered
                ? lower(tree, parameters, suspendingCall(tree, method, receiver, arguments, descriptor))
                : plainLambda(tree, parameters, plainCall(method, receiver, hidden, arguments));
        return before.isEmpty() ? function : Code.of(new Part.Sequence(before, function));
    }

    /** Gathers variable arguments of the method's own type variable, whose array a stand-in would infer differently. */
    private void gatherInferred(
            MemberReferenceTree tree,
            ExecutableElement method,
            ExecutableType descriptor,
            List<TwinCalls.Argument> arguments) {
        int last = method.getParameters().size() - 1;
        if (!in.calls.spreads(
                        method, arguments.stream().map(TwinCalls.Argument::type).toList())
                || !(((ArrayType) method.getParameters().get(last).asType()).getComponentType()
                        instanceof TypeVariable variable)
                || !method.getTypeParameters().contains(variable.asElement())) {
            return;
        }
        Types types = in.javac.types();
        List<TwinCalls.Argument> elements = arguments.subList(last, arguments.size());
        List<TypeMirror> given = IntStream.range(0, arguments.size())
                .filter(i -> i >= last
                        || types.isSameType(method.getParameters().get(i).asType(), variable))
                .mapToObj(i -> types.erasure(in.javac.boxed(arguments.get(i).type())))
                .toList();
        TypeMirror wanted = descriptor.getReturnType() instanceof ArrayType array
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
        TypeMirror array = types.getArrayType(types.erasure(component));
        Code creation = Code.of(
                "new ",
                in.types.erased(array),
                " {",
                Code.join(", ", elements.stream().map(TwinCalls.Argument::code).toList()),
                "}");
        elements.clear();
        arguments.add(new TwinCalls.Argument(creation, array));
    }

    /** The receiver of a bound reference is evaluated, and checked, when the reference is. */
    private Code bound(ExpressionTree receiver, List<Stmt> before) {
        if (BodyTree.isKeyword(receiver, "this") && in.receivers.instance(receiver) != null) {
            return in.code(receiver);
        }
        Var variable = in.variables.temporary("receiver", in.tree.type(receiver), receiver);
        before.add(new Stmt.Declare(variable, Code.of(Api.OBJECTS, ".requireNonNull(", in.code(receiver), ")")));
        return variable.read();
    }

    private Code plainCall(
            ExecutableElement method, Receiver receiver, boolean hidden, List<TwinCalls.Argument> arguments) {
        List<Code> codes = arguments.stream().map(TwinCalls.Argument::code).toList();
        if (hidden || method.getKind() != ElementKind.CONSTRUCTOR) {
            return in.calls.call(method, receiver, hidden, Code.EMPTY, codes);
        }
        TypeElement created = Javac.owner(method);
        return Calls.qualified(
                receiver.value(),
                Code.of(
                        "new " + created.getSimpleName()
                                + (created.getTypeParameters().isEmpty() ? "(" : "<>("),
                        Code.join(", ", codes),
                        ")"));
    }

    private Code plainLambda(MemberReferenceTree tree, List<Var> parameters, Code call) {
        if (!requireNonNull(Suspending.functionalMethod(in.javac, in.tree.type(tree)))
                .getTypeParameters()
                .isEmpty()) {
            // No lambda can implement a generic method, but a reference to the accessor can, if it binds nothing.
            if (!parameters.containsAll(Usage.of(call).mentioned())
                    || !(call.parts().get(0) instanceof Part.TypeUse accessor)) {
                throw in.refusal(
                        Problem.UNSUPPORTED,
                        tree,
                        "This reference binds a receiver to a method that the companion cannot name, and no lambda can implement its generic interface method. Create it in a plain method.");
            }
            return Code.of(accessor, tree.getMode() == MemberReferenceTree.ReferenceMode.NEW ? "::create" : "::call");
        }
        Code lambda = closure(
                Code.of(
                        "(",
                        Code.join(
                                ", ",
                                parameters.stream()
                                        .map(p -> new Part.Local(p, Part.Access.DECLARE))
                                        .toList()),
                        ") -> ",
                        call),
                tree);
        // A lambda without parameter types takes less part in overload resolution and inference than the reference did.
        return Code.of("(", castToTarget(tree), lambda, ")");
    }

    private List<Stmt> suspendingCall(
            MemberReferenceTree tree,
            ExecutableElement method,
            Receiver receiver,
            List<TwinCalls.Argument> arguments,
            ExecutableType descriptor) {
        TypeMirror through =
                receiver.kind() == Receivers.Kind.STATIC || receiver.type().getKind() != TypeKind.DECLARED
                        ? Javac.owner(method).asType()
                        : receiver.type();
        ExecutableType declared = (ExecutableType)
                in.javac.types().asMemberOf((DeclaredType) in.javac.types().capture(through), method);
        TypeMirror wanted = descriptor.getReturnType();
        TypeMirror type = declared.getReturnType();
        if (TypeReader.mentions(type, in.types::isCapture) && wanted.getKind() != TypeKind.VOID) {
            int source = IntStream.range(
                            0,
                            Math.min(
                                    arguments.size(),
                                    declared.getParameterTypes().size()))
                    .filter(i -> in.javac
                            .types()
                            .isSameType(declared.getParameterTypes().get(i), declared.getReturnType()))
                    .findFirst()
                    .orElse(-1);
            type = in.javac.boxed(
                    wanted.getKind().isPrimitive() && source >= 0
                            ? arguments.get(source).type()
                            : wanted);
        }
        Var result = type.getKind() == TypeKind.VOID
                ? null
                : in.variables.temporary(method.getSimpleName() + "Result", type, tree);
        Code call = in.twinCalls.call(
                new TwinCalls.Request(method, receiver, arguments, declared, result, in.twinCalls.site(tree, method)));
        TypeMirror resultType = type;
        return wanted.getKind() == TypeKind.VOID
                ? List.of(new Stmt.Evaluate(call))
                : in.inUnit(tree, wanted, () -> in.jumps.returning(call, resultType, false));
    }

    /** Adds the lambda's class and twin to the companion, and gives the code that creates it. */
    private Code lower(ExpressionTree tree, List<Var> parameters, List<Stmt> body) {
        in.at = tree;
        TypeMirror target = in.tree.type(tree);
        ExecutableType descriptor = descriptor(tree);
        List<Var> captures = Usage.of(body).free().stream()
                .filter(variable -> !parameters.contains(variable))
                .toList();
        List<Var> all = Stream.concat(captures.stream(), parameters.stream()).toList();
        all.forEach(Var::type);
        List<TypeParameter> typeParameters = in.localClasses.typeParametersAt(tree);
        List<Var> declared = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            declared.add(new Var(
                    parameters.get(i).name(),
                    in.types.ground(descriptor.getParameterTypes().get(i))));
        }
        Type returns = in.types.ground(descriptor.getReturnType());
        String twin = in.shared.invent(in.method.getSimpleName() + "Lambda");
        String name = in.shared.invent(Names.capitalized(twin));
        Body lowered =
                in.body(in.shared.invent(name + "Frame"), tree, all, in.types.upward(descriptor.getReturnType()), body);
        Site site = new Site(lowered.origin().line(), lowered.origin().file());
        ExecutableElement functional = requireNonNull(Suspending.functionalMethod(in.javac, target));
        Signature method = new Signature(
                functional.getSimpleName().toString(),
                true,
                typeParameters,
                declared,
                functional.isVarArgs(),
                returns,
                List.of(),
                Type.THROWABLE,
                null);
        Signature signature = new Signature(
                twin,
                false,
                typeParameters,
                all,
                false,
                lowered.returns(),
                List.of(Type.THROWABLE),
                Type.THROWABLE,
                null);
        List<Type> interfaces =
                Suspending.interfacesOf(target).stream().map(in.types::ground).toList();
        if (in.javac.isA(target, "java.io.Serializable") || interfaces.size() > 1) {
            in.shared.lints.add("serial");
        }
        in.members.add(new Companion.Lambda<>(name, interfaces, method, captures, twin, site));
        in.members.add(new Companion.Twin<>(
                twin,
                Companion.Visibility.PRIVATE,
                Code.of("The body of the lambda at " + site.text() + ":" + site.line() + "."),
                signature,
                List.of(),
                lowered));

        Code creation = Code.of(
                "new ",
                in.shared.name.nested(name).with(TypeParameter.variables(typeParameters)),
                "(",
                Code.join(", ", captures),
                ")");
        boolean fits = in.types.isExact(target)
                || target.getKind() == TypeKind.INTERSECTION
                || in.tree.isSuspension(in.tree.parent(tree));
        return fits ? creation : Code.of("(", Code.cast(in.types.erased(target), creation), ")");
    }

    /** The type of the method that a lambda implements. */
    ExecutableType descriptor(Tree lambda) {
        TypeMirror target = in.tree.type(lambda);
        ExecutableElement method = requireNonNull(Suspending.functionalMethod(in.javac, target));
        DeclaredType owner = Suspending.interfacesOf(target).stream()
                .filter(type -> in.javac.isSubclass(type.asElement(), Javac.owner(method)))
                .findFirst()
                .orElseThrow();
        TypeMirror type = in.javac.types().asMemberOf(owner, method);
        return (ExecutableType)
                (method.getTypeParameters().isEmpty() ? type : in.javac.types().erasure(type));
    }

    private Code closure(Code lambda, Tree tree) {
        return Code.of(
                new Part.Closure(lambda, Part.Form.EXPRESSION, Usage.of(lambda).free(), castToTarget(tree)));
    }

    /** The cast that lets a lambda stand anywhere, or nothing if its type cannot be written. */
    private Code castToTarget(Tree lambda) {
        List<DeclaredType> interfaces = Suspending.interfacesOf(in.tree.type(lambda));
        boolean writable = interfaces.stream()
                .allMatch(type -> in.types.isExact(type)
                        && !TypeReader.mentions(
                                type, t -> t.getKind() == TypeKind.DECLARED && !in.types.isNameable(Javac.element(t))));
        return writable && !interfaces.isEmpty()
                ? Code.of(
                        "(",
                        Code.join(
                                " & ", interfaces.stream().map(in.types::upward).toList()),
                        ") ")
                : Code.EMPTY;
    }
}
