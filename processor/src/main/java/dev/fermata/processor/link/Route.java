package dev.fermata.processor.link;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** How one member is reached through a method handle: with whose rights, and through which accessor class. */
final class Route {
    static final Type.Named HANDLE = Type.Named.of("java.lang.invoke", "MethodHandle");
    private static final Type.Named HANDLES = Type.Named.of("java.lang.invoke", "MethodHandles");

    final Element member;
    final Receiver receiver;

    /** Spells types inside the accessor. */
    final TypeReader types;

    /** The member's type in the class whose rights are used. */
    final TypeMirror memberType;

    final boolean isStatic;
    private final CompanionScope scope;
    private final TypeReader outer;
    private final TypeElement rights;
    private final List<TypeParameter> typeParameters;
    private final @Nullable Var self;
    private final Companion.Accessor<Body> accessor;

    Route(CompanionScope scope, TypeReader outer, Element member, Receiver receiver) {
        this.scope = scope;
        this.outer = outer;
        this.types = outer.fresh();
        this.member = member;
        this.receiver = receiver;
        this.rights = rights(scope, member, receiver);
        this.isStatic = Javac.is(member, Modifier.STATIC);
        this.memberType = typeOf(scope, member, receiver);
        this.typeParameters = types.declare(
                isStatic ? null : rights,
                memberType instanceof ExecutableType executable ? executable.getTypeVariables() : List.of());
        TypeElement selfType =
                constructs() ? (Javac.isInnerMember(rights) ? Javac.owner(rights) : null) : isStatic ? null : rights;
        this.self = selfType == null ? null : new Var("self", types.upward(selfType.asType()));
        String name = (constructs() ? rights : member).getSimpleName().toString();
        String wish = (callsSuper() ? "Super" : "")
                + Names.capitalized(constructs() ? name : Names.camelCase(name))
                + (constructs() ? "Constructor" : member instanceof ExecutableElement ? "Method" : "Field");
        String prefix = constructs()
                ? "new "
                : callsSuper() ? "super." : Javac.owner(member).getSimpleName() + ".";
        this.accessor = scope.accessor(
                List.of(member, rights, callsSuper() ? Javac.element(receiver.type()) : false),
                wish,
                "Reaches {@code " + prefix + name + "}, which this class may not use directly.",
                HANDLE);
        scope.noteUse(member);
    }

    static TypeMirror typeOf(CompanionScope scope, Element member, Receiver receiver) {
        return Javac.is(member, Modifier.STATIC)
                ? member.asType()
                : scope.javac
                        .types()
                        .asMemberOf(
                                (DeclaredType) rights(scope, member, receiver).asType(), member);
    }

    static TypeElement rights(CompanionScope scope, Element member, Receiver receiver) {
        TypeElement owner = Javac.owner(member);
        if (Javac.is(member, Modifier.PRIVATE)) {
            return owner;
        }
        if (receiver.subclass() != null) {
            return receiver.subclass();
        }
        Types types = scope.javac.types();
        return Javac.nest(scope.host).stream()
                .filter(type -> scope.javac.isSubclass(type, owner))
                .filter(type -> receiver.kind() != Receiver.Kind.INSTANCE
                        || types.isSubtype(types.erasure(receiver.type()), types.erasure(type.asType())))
                .findFirst()
                .orElse(scope.host);
    }

    boolean constructs() {
        return member.getKind() == ElementKind.CONSTRUCTOR;
    }

    boolean callsSuper() {
        return receiver.kind() == Receiver.Kind.SUPER && member instanceof ExecutableElement;
    }

    /** The receiver, if there is one, and then {@code parameters}. */
    List<Var> withSelf(List<Var> parameters) {
        return Stream.concat(Stream.ofNullable(self), parameters.stream()).toList();
    }

    /** The code that makes a handle with the rights of {@code user}; {@code finder} is a method of {@code Members}. */
    static Code find(Type user, String finder, List<Code> search) {
        return Api.MEMBERS
                .use()
                .call("seenFrom", HANDLES.use().call("lookup"), user.classLiteral())
                .call(finder, search);
    }

    /**
     * Declares a handle, and gives the code that invokes it. The handle is found by the member's declared erasure,
     * while the accessor has the member's type in the class that uses it; {@code invoke} casts between the two.
     */
    Code invoke(String handle, String finder, List<Var> parameters) {
        List<Type> declared = erasedParts(member.asType());
        // A field is looked up where it is declared, since a subclass may hide it.
        TypeMirror home = callsSuper()
                ? receiver.type()
                : types.isNameable(Javac.owner(member)) ? Javac.owner(member).asType() : rights.asType();
        List<Code> search = new ArrayList<>(List.of(types.erased(home).classLiteral()));
        if (!constructs()) {
            search.add(Code.literal(member.getSimpleName().toString()));
        } else if (self != null) {
            search.add(types.raw(Javac.owner(rights)).classLiteral());
        }
        declared.forEach(type -> search.add(type.classLiteral()));
        accessor.handles().putIfAbsent(handle, find(types.raw(rights), finder, search));
        boolean exact = Javac.is(member, Modifier.PRIVATE) && declared.equals(erasedParts(memberType));
        return new Syntax.Member(null, handle).call(exact ? "invokeExact" : "invoke", Code.reads(withSelf(parameters)));
    }

    /** The type of a field, or the result and the parameters of a method. */
    private List<Type> erasedParts(TypeMirror type) {
        List<TypeMirror> parts = new ArrayList<>();
        if (type instanceof ExecutableType executable) {
            parts.addAll(constructs() ? List.of() : List.of(executable.getReturnType()));
            parts.addAll(executable.getParameterTypes());
        } else {
            parts.add(type);
        }
        return parts.stream().map(types::erased).toList();
    }

    /** Declares an operation. A static one gets a second form if it must first take a receiver to ignore. */
    void declare(String name, List<Var> parameters, boolean varargs, Type returns, List<Type> thrown, List<Stmt> body) {
        Map<String, List<Var>> forms = new LinkedHashMap<>(Map.of(name, withSelf(parameters)));
        if (dropsReceiver()) {
            forms.put(
                    name + "After",
                    Stream.concat(Stream.of(new Var("ignored", Type.OBJECT)), parameters.stream())
                            .toList());
        }
        forms.forEach((form, all) -> {
            if (accessor.operations().stream()
                    .noneMatch(operation -> operation.name().equals(form))) {
                accessor.operations()
                        .add(new Companion.Operation(form, typeParameters, all, varargs, returns, thrown, body));
            }
        });
    }

    /** Whether the receiver must be made raw for the accessor to take it, which erases the result. */
    private boolean takesRaw() {
        return !isStatic && !constructs() && outer.escapesBounds(receiver.type());
    }

    /** Gives a field's value the type that it has in the receiver. */
    Code retyped(Code value) {
        if (!takesRaw() || memberType.getKind().isPrimitive() || receiver.type().getKind() != TypeKind.DECLARED) {
            return value;
        }
        Types all = scope.javac.types();
        return value.cast(outer.upward(all.asMemberOf((DeclaredType) all.capture(receiver.type()), member)));
    }

    Code call(String operation, List<Code> typeArguments, List<Code> arguments) {
        Code object = takesRaw() ? receiver.object().cast(outer.raw(rights)) : receiver.value();
        return new Syntax.Call(
                scope.name.nested(accessor.name()).use(),
                typeArguments,
                operation + (dropsReceiver() ? "After" : ""),
                Stream.concat(Stream.ofNullable(object), arguments.stream()).toList());
    }

    private boolean dropsReceiver() {
        return isStatic && receiver.value() != null;
    }
}
