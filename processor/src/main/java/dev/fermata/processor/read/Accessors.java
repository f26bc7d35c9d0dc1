package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.Receivers.Receiver;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reaches private members, protected ones of another package and {@code super} methods, through method handles. */
final class Accessors {
    private static final Type.Named HANDLE = Type.Named.of("java.lang.invoke", "MethodHandle");
    private static final Type.Named HANDLES = Type.Named.of("java.lang.invoke", "MethodHandles");

    private final Reading in;

    Accessors(Reading in) {
        this.in = in;
    }

    /** Whether the companion may not use {@code member} where the user's code does, at {@code use}. */
    boolean isHidden(Element member, Tree use) {
        if (Javac.is(member, Modifier.PUBLIC)
                || !(member.getEnclosingElement() instanceof TypeElement owner)
                || Receivers.isInBody(owner)) {
            return false;
        }
        if (!Javac.is(member, Modifier.PROTECTED) || in.javac.packageOf(owner).equals(in.shared.name.packageName())) {
            return Javac.is(member, Modifier.PRIVATE);
        }
        // A local subclass keeps its rights when it moves.
        ExpressionTree qualifier = use instanceof MemberSelectTree select
                ? select.getExpression()
                : use instanceof MemberReferenceTree reference ? reference.getQualifierExpression() : null;
        boolean onAnyInstance = Javac.is(member, Modifier.STATIC)
                || qualifier == null
                || (qualifier instanceof IdentifierTree && BodyTree.isKeyword(qualifier, "super"));
        return in.receivers.enclosingClasses(use).stream()
                .filter(Receivers::isInBody)
                .noneMatch(local -> in.javac.isSubclass(local, owner)
                        && (onAnyInstance
                                || in.javac
                                        .types()
                                        .isSubtype(
                                                in.javac.types().erasure(in.tree.type(requireNonNull(qualifier))),
                                                in.javac.types().erasure(local.asType()))));
    }

    /** One use of a field. */
    final class Field {
        private final Route route;
        private final Var value;

        private Field(Route route) {
            this.route = route;
            this.value = new Var("value", route.types.upward(route.memberType));
        }

        Field throughRawType() {
            Receiver receiver = route.receiver;
            return receiver.kind() != Receivers.Kind.INSTANCE
                    ? this
                    : new Field(new Route(
                            route.member,
                            new Receiver(
                                    receiver.kind(),
                                    Code.cast(in.types.erased(receiver.type()), receiver.object()),
                                    receiver.type())));
        }

        Code get() {
            return route.call(getter(), Code.EMPTY, List.of());
        }

        /** Assigns, and gives the value assigned. */
        Code set(Code assigned) {
            return route.call(setter(), Code.EMPTY, List.of(assigned));
        }

        /**
         * {@code used} is the field's type at this use, which may be a box where the declaration has a type variable.
         */
        Code increment(Tree.Kind kind, Type used) {
            boolean up = kind == Tree.Kind.PREFIX_INCREMENT || kind == Tree.Kind.POSTFIX_INCREMENT;
            boolean prefix = kind == Tree.Kind.PREFIX_INCREMENT || kind == Tree.Kind.PREFIX_DECREMENT;
            String operator = up ? "++" : "--";
            List<Var> receiver = route.receiverParameter();
            Var self = route.self;
            Var result = value.copy("result");
            boolean isGeneric = value.type() instanceof Type.Variable;
            Code toUsed = isGeneric ? Code.cast(used, "") : Code.EMPTY;
            Code toDeclared = isGeneric ? Code.cast(value.type(), "") : Code.EMPTY;
            Code body = Code.of(
                    used,
                    " ",
                    value,
                    " = ",
                    toUsed,
                    getter() + "(",
                    Code.join(", ", receiver),
                    ");\n",
                    used,
                    " ",
                    result,
                    " = ",
                    prefix ? Code.of(operator, value) : Code.of(value, operator),
                    ";\n",
                    setter() + "(",
                    self == null ? "" : Code.of(self, ", "),
                    toDeclared,
                    value,
                    ");\n",
                    "return ",
                    result,
                    ";");
            String name = (prefix ? "pre" : "post")
                    + (up ? "Increment" : "Decrement")
                    + (isGeneric ? ((Type.Named) used).simpleName() : "");
            return route.call(route.operation(name, List.of(), used, List.of(), body), Code.EMPTY, List.of());
        }

        private String getter() {
            Code invocation = route.invoke(
                    "GETTER", route.isStatic ? "staticGetter" : "getter", List.of(route.memberType), List.of());
            return route.operation(
                    "get",
                    List.of(),
                    value.type(),
                    List.of(),
                    guarded(Code.of("return ", Code.cast(value.type(), invocation), ";")));
        }

        private String setter() {
            Code invocation = route.invoke(
                    "SETTER", route.isStatic ? "staticSetter" : "setter", List.of(route.memberType), List.of(value));
            return route.operation(
                    "set",
                    List.of(value),
                    value.type(),
                    List.of(),
                    guarded(Code.of(invocation, ";\n    return ", value, ";")));
        }
    }

    Field field(VariableElement field, Receiver receiver) {
        return new Field(new Route(field, receiver));
    }

    /** Calls a method or constructor. The receiver of an inner class's constructor is its enclosing instance. */
    Code call(ExecutableElement method, Receiver receiver, Code typeArguments, List<Code> arguments) {
        Route route = new Route(method, receiver);
        ExecutableType type = (ExecutableType) route.memberType;
        List<Var> parameters = new ArrayList<>();
        for (int i = 0; i < method.getParameters().size(); i++) {
            parameters.add(new Var(
                    method.getParameters().get(i).getSimpleName().toString(),
                    route.types.upward(type.getParameterTypes().get(i))));
        }
        List<TypeMirror> descriptor = new ArrayList<>(type.getParameterTypes());
        boolean constructs = method.getKind() == ElementKind.CONSTRUCTOR;
        if (!constructs) {
            descriptor.add(0, type.getReturnType());
        }
        String finder = constructs
                ? "constructor"
                : route.isStatic ? "staticMethod" : receiver.kind() == Receivers.Kind.SUPER ? "superMethod" : "method";
        Code invocation = route.invoke("HANDLE", finder, descriptor, parameters);
        Type returns = route.types.upward(constructs ? Javac.owner(method).asType() : type.getReturnType());
        Code body = returns.equals(Type.VOID)
                ? Code.of(invocation, ";")
                : Code.of("return ", Code.cast(returns, invocation), ";");
        List<Type> thrown =
                type.getThrownTypes().stream().map(route.types::upward).toList();
        if (method.isVarArgs()) {
            in.shared.lints.add("varargs");
        }
        return route.call(
                route.operation(constructs ? "create" : "call", parameters, returns, thrown, guarded(body)),
                typeArguments,
                arguments);
    }

    private static Code guarded(Code body) {
        Var thrown = new Var("thrown", Type.THROWABLE);
        return Code.of(
                "try {\n    ",
                body,
                "\n} catch (",
                Type.THROWABLE,
                " ",
                thrown,
                ") {\n    throw ",
                Api.FRAMES,
                ".rethrow(",
                thrown,
                ");\n}");
    }

    /** How one member is reached: with whose rights, and through which accessor class. */
    private final class Route {
        private final Element member;
        private final Receiver receiver;
        private final TypeElement rights;
        private final TypeReader types = in.types.fresh();
        private final TypeMirror memberType;
        private final List<TypeParameter> typeParameters;
        private final boolean isStatic;
        private final @Nullable Var self;
        private final Companion.Accessor<Body> accessor;

        Route(Element member, Receiver receiver) {
            this.member = member;
            this.receiver = receiver;
            this.rights = rights();
            this.isStatic = Javac.is(member, Modifier.STATIC);
            this.memberType =
                    isStatic ? member.asType() : in.javac.types().asMemberOf((DeclaredType) rights.asType(), member);
            this.typeParameters = types.declare(
                    isStatic ? null : rights,
                    memberType instanceof ExecutableType executable ? executable.getTypeVariables() : List.of());
            boolean constructs = member.getKind() == ElementKind.CONSTRUCTOR;
            TypeElement selfType =
                    constructs ? (Javac.isInnerMember(rights) ? Javac.owner(rights) : null) : isStatic ? null : rights;
            this.self = selfType == null ? null : new Var("self", types.upward(selfType.asType()));
            boolean isSuper = receiver.kind() == Receivers.Kind.SUPER && member instanceof ExecutableElement;
            String name = (constructs ? rights : member).getSimpleName().toString();
            String wish = (isSuper ? "Super" : "")
                    + Names.capitalized(constructs ? name : Names.camelCase(name))
                    + (constructs ? "Constructor" : member instanceof ExecutableElement ? "Method" : "Field");
            String doc = "Reaches {@code "
                    + (constructs
                            ? "new "
                            : isSuper ? "super." : Javac.owner(member).getSimpleName() + ".") + name
                    + "}, which this class may not use directly.";
            this.accessor = in.shared.accessor(List.of(member, rights, isSuper), wish, doc, HANDLE);
            in.shared.noteUse(member);
        }

        private TypeElement rights() {
            TypeElement owner = Javac.owner(member);
            if (Javac.is(member, Modifier.PRIVATE)) {
                return owner;
            }
            TypeMirror through = in.javac.types().erasure(receiver.type());
            return Javac.nest(in.shared.host).stream()
                    .filter(type -> in.javac.isSubclass(type, owner))
                    .filter(type -> receiver.kind() != Receivers.Kind.INSTANCE
                            || in.javac
                                    .types()
                                    .isSubtype(through, in.javac.types().erasure(type.asType())))
                    .findFirst()
                    .orElse(in.shared.host);
        }

        List<Var> receiverParameter() {
            return self == null ? List.of() : List.of(self);
        }

        /**
         * Declares a handle, and gives the code that invokes it. The handle is found by the member's declared erasure,
         * while the accessor has the member's type in the class that uses it; {@code invoke} casts between the two.
         */
        Code invoke(String handle, String finder, List<TypeMirror> used, List<Var> parameters) {
            List<TypeMirror> declared = new ArrayList<>();
            if (member instanceof ExecutableElement method) {
                if (method.getKind() == ElementKind.METHOD) {
                    declared.add(method.getReturnType());
                }
                method.getParameters().forEach(parameter -> declared.add(parameter.asType()));
            } else {
                declared.add(member.asType());
            }
            boolean exact = IntStream.range(0, used.size())
                    .allMatch(i -> types.erased(used.get(i)).equals(types.erased(declared.get(i))));
            List<Object> search = new ArrayList<>();
            // A field is looked up where it is declared, since a subclass may hide it.
            TypeMirror home = receiver.kind() == Receivers.Kind.SUPER && member instanceof ExecutableElement
                    ? receiver.type()
                    : types.isNameable(Javac.owner(member))
                            ? Javac.owner(member).asType()
                            : rights.asType();
            search.add(Code.of(types.erased(home), ".class"));
            if (member.getKind() != ElementKind.CONSTRUCTOR) {
                search.add(Literals.string(member.getSimpleName()));
            } else if (self != null) {
                search.add(Code.of(types.raw(Javac.owner(rights)), ".class"));
            }
            declared.forEach(type -> search.add(Code.of(types.erased(type), ".class")));
            accessor.handles()
                    .putIfAbsent(
                            handle,
                            Code.of(
                                    Api.MEMBERS,
                                    ".seenFrom(",
                                    HANDLES,
                                    ".lookup(), ",
                                    types.raw(rights),
                                    ".class)\n        ." + finder + "(",
                                    Code.join(", ", search),
                                    ")"));
            String how = exact && Javac.is(member, Modifier.PRIVATE) ? ".invokeExact(" : ".invoke(";
            return Code.of(
                    handle + how,
                    Code.join(
                            ", ",
                            Stream.concat(receiverParameter().stream(), parameters.stream())
                                    .toList()),
                    ")");
        }

        /** Declares an operation, and gives its name. A static one may first take a receiver to ignore. */
        String operation(String plainName, List<Var> parameters, Type returns, List<Type> thrown, Code body) {
            boolean varargs = member instanceof ExecutableElement method && method.isVarArgs();
            add(plainName, receiverParameter(), parameters, varargs, returns, thrown, body);
            if (isStatic && receiver.value() != null) {
                add(
                        plainName + "After",
                        List.of(new Var("ignored", Type.OBJECT)),
                        parameters,
                        varargs,
                        returns,
                        thrown,
                        body);
            }
            return plainName;
        }

        private void add(
                String name,
                List<Var> first,
                List<Var> parameters,
                boolean varargs,
                Type returns,
                List<Type> thrown,
                Code body) {
            if (accessor.operations().stream()
                    .noneMatch(operation -> operation.name().equals(name))) {
                accessor.operations()
                        .add(new Companion.Operation(
                                name,
                                typeParameters,
                                Stream.concat(first.stream(), parameters.stream())
                                        .toList(),
                                varargs,
                                returns,
                                thrown,
                                body));
            }
        }

        Code call(String operation, Code typeArguments, List<Code> arguments) {
            List<Code> all = Stream.concat(Stream.ofNullable(receiver.value()), arguments.stream())
                    .toList();
            String suffix = isStatic && receiver.value() != null ? "After" : "";
            return Code.of(
                    in.shared.name.nested(accessor.name()),
                    ".",
                    typeArguments,
                    operation + suffix + "(",
                    Code.join(", ", all),
                    ")");
        }
    }
}
