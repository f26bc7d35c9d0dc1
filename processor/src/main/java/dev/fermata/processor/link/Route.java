package dev.fermata.processor.link;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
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
    /** The type variable by which a call of an erased operation says what it gives. */
    private static final Type.Variable RESULT = new Type.Variable("R");

    final Element member;
    final Receiver receiver;

    /** Spells types inside the accessor. */
    final TypeReader types;

    /** The member's type in the class whose rights are used. */
    final TypeMirror memberType;

    final boolean isStatic;

    /**
     * Whether a hidden class declares the member or stands in its type. The accessor then takes an {@code Object} for
     * each type that is not the same everywhere, and gives such a type as its one type argument.
     */
    final boolean isErased;

    private final CompanionScope scope;
    private final TypeReader outer;
    private final TypeElement rights;
    private final List<TypeParameter> typeParameters;
    private final @Nullable Var self;
    private final Handles handles;

    Route(CompanionScope scope, TypeReader outer, Element member, Receiver receiver) {
        this.scope = scope;
        this.outer = outer;
        this.types = outer.fresh();
        this.member = member;
        this.receiver = receiver;
        this.rights = rights(scope, member, receiver);
        this.isStatic = Javac.is(member, Modifier.STATIC);
        this.memberType = typeOf(scope, member, receiver);
        this.isErased = isErased(scope, member, receiver);
        if (isErased) {
            scope.shadowedNames.add(RESULT.name());
            this.typeParameters =
                    result().equals(RESULT) ? List.of(new TypeParameter(RESULT.name(), List.of())) : List.of();
        } else {
            this.typeParameters = types.declare(
                    isStatic ? null : rights,
                    memberType instanceof ExecutableType executable ? executable.getTypeVariables() : List.of());
        }
        TypeElement owner = Javac.owner(member);
        TypeElement selfType =
                constructs() ? (Javac.isInnerMember(owner) ? Javac.owner(owner) : null) : isStatic ? null : rights;
        this.self = selfType == null ? null : new Var("self", isErased ? Type.OBJECT : types.upward(selfType.asType()));
        this.handles = handles();
        scope.noteUse(member);
    }

    static boolean isErased(CompanionScope scope, Element member, Receiver receiver) {
        return involvesHidden(scope, member)
                || scope.hidden.areIn(rights(scope, member, receiver).asType())
                || scope.hidden.areIn(typeOf(scope, member, receiver));
    }

    /** Whether a hidden class declares {@code member}, or stands in its declaration. */
    static boolean involvesHidden(CompanionScope scope, Element member) {
        return scope.hidden.areIn(Javac.owner(member).asType()) || scope.hidden.areIn(member.asType());
    }

    /** How the accessor spells a parameter of the member. */
    Type parameter(TypeMirror type) {
        return isSpelt(type) ? types.upward(type) : Type.OBJECT;
    }

    /** How it spells the type of the field, or what the method or constructor gives. */
    Type result() {
        TypeMirror type = constructs()
                ? Javac.owner(member).asType()
                : memberType instanceof ExecutableType method ? method.getReturnType() : memberType;
        return isSpelt(type) ? types.upward(type) : RESULT;
    }

    boolean isSpelt(TypeMirror type) {
        return !isErased
                || !(scope.hidden.areIn(type)
                        || TypeParts.mentions(type, t -> t.getKind() == TypeKind.TYPEVAR || types.isForeign(t)));
    }

    /** The type arguments for an erased operation whose value has {@code type} where it is used. */
    List<Code> giving(TypeMirror type) {
        return isErased && !typeParameters.isEmpty()
                ? List.of(outer.upward(type).boxed().use())
                : List.of();
    }

    private Handles handles() {
        TypeElement owner = Javac.owner(member);
        String name = (constructs() ? owner : member).getSimpleName().toString();
        boolean isOfNest = Javac.nest(scope.host).stream().anyMatch(Javac.nest(owner)::contains);
        if ((Javac.is(member, Modifier.PRIVATE) || (isErased && isOfNest && !Javac.is(member, Modifier.PROTECTED)))
                && !callsSuper()) {
            return Handles.shared(
                    scope, types, member, constructs() && isErased ? "new" + Names.capitalized(name) : name);
        }
        String wish = (callsSuper() ? "Super" : "")
                + Names.capitalized(constructs() ? name : Names.camelCase(name))
                + (constructs() ? "Constructor" : member instanceof ExecutableElement ? "Method" : "Field");
        String prefix = constructs()
                ? "new "
                : callsSuper() ? "super." : Javac.owner(member).getSimpleName() + ".";
        return Handles.own(
                scope,
                types,
                List.of(member, rights, callsSuper() ? Javac.element(receiver.type()) : false),
                wish,
                "Reaches {@code " + prefix + name + "}, which this class may not use directly.");
    }

    static TypeMirror typeOf(CompanionScope scope, Element member, Receiver receiver) {
        return Javac.is(member, Modifier.STATIC) || involvesHidden(scope, member)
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
        if (!Javac.is(member, Modifier.PROTECTED)) {
            return scope.host;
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

    /** Whether the member is a field that a {@code VarHandle} reaches. One for a static field would initialise its class. */
    boolean isOwnField() {
        return !isStatic && !isErased && Javac.is(member, Modifier.PRIVATE);
    }

    /** Declares the handle of such a field, and gives the code that applies the access mode {@code get} or {@code set}. */
    Code access(String mode, List<Var> parameters) {
        Code name = Code.literal(member.getSimpleName().toString());
        Code handle = handles.handle(
                "HANDLE",
                Handles.VARIABLE,
                rights,
                parts(member.asType()),
                members -> members.call(
                        "field", name, types.erased(member.asType()).classLiteral()));
        return handle.call(
                mode + (Javac.is(member, Modifier.VOLATILE) ? "Volatile" : ""), Code.reads(withSelf(parameters)));
    }

    /**
     * Declares a handle, and gives the code that invokes it; {@code finder} is a method of {@code Members}. The handle
     * is found by the member's declared erasure, while the accessor has the member's type in the class that uses it;
     * {@code invoke} casts between the two.
     */
    Code invoke(String role, String finder, List<Var> parameters) {
        List<TypeMirror> named = parts(member.asType());
        // A field is looked up where it is declared, since a subclass may hide it.
        TypeElement owner = Javac.owner(member);
        boolean isAccessible =
                Signatures.isPublic(owner) || scope.javac.packageOf(owner).equals(scope.name.packageName());
        TypeMirror home = callsSuper()
                ? receiver.type()
                : isAccessible
                        ? owner.asType()
                        : Javac.is(member, Modifier.PROTECTED) ? rights.asType() : receiver.type();
        ClassObjects classes = new ClassObjects(scope, types);
        List<Code> search = new ArrayList<>(List.of(classes.of(home)));
        if (!constructs()) {
            search.add(Code.literal(member.getSimpleName().toString()));
        } else if (self != null) {
            named.add(0, Javac.owner(owner).asType());
        }
        named.forEach(type -> search.add(classes.of(type)));
        if (isErased) {
            named.add(home);
            Code handle = handles.handle(
                    role,
                    Api.METHOD_HANDLE,
                    rights,
                    named,
                    members -> Api.imported(Api.PRIVATE_TYPES, "erased", members.call(finder, search)));
            return handle.call(
                    "invokeExact",
                    withSelf(parameters).stream().map(Route::asObject).toList());
        }
        boolean exact = Javac.is(member, Modifier.PRIVATE)
                && erasedParts(member.asType()).equals(erasedParts(memberType));
        return handles.handle(role, Api.METHOD_HANDLE, rights, named, members -> members.call(finder, search))
                .call(exact ? "invokeExact" : "invoke", Code.reads(withSelf(parameters)));
    }

    private static Code asObject(Var parameter) {
        Type type = parameter.type();
        return type instanceof Type.Primitive || type.equals(Type.OBJECT) || type.equals(RESULT)
                ? parameter.read()
                : parameter.read().cast(Type.OBJECT);
    }

    /** Gives an {@link #invoke} the type {@code result}. */
    Code typed(Code invocation, Type result) {
        if (result.equals(Type.OBJECT)) {
            return invocation;
        }
        // The nearest cast is the type with which the handle is invoked.
        boolean isObject = isErased && !(result instanceof Type.Primitive) && !result.equals(RESULT);
        return (isObject ? invocation.cast(Type.OBJECT) : invocation).cast(result);
    }

    /** The type of a field, or the result and the parameters of a method. */
    private List<TypeMirror> parts(TypeMirror type) {
        List<TypeMirror> parts = new ArrayList<>();
        if (type instanceof ExecutableType executable) {
            parts.addAll(constructs() ? List.of() : List.of(executable.getReturnType()));
            parts.addAll(executable.getParameterTypes());
        } else {
            parts.add(type);
        }
        return parts;
    }

    private List<Type> erasedParts(TypeMirror type) {
        return parts(type).stream().map(types::erased).toList();
    }

    /** The name of the operation that does {@code verb} to the member. */
    String operation(String verb) {
        return handles.operation(verb);
    }

    /** Declares an operation. A static one gets a second form if it must first take a receiver to ignore. */
    void declare(String verb, List<Var> parameters, boolean varargs, Type returns, List<Type> thrown, List<Stmt> body) {
        Map<String, List<Var>> forms = new LinkedHashMap<>(Map.of(verb, withSelf(parameters)));
        if (dropsReceiver()) {
            forms.put(
                    afterReceiver(verb),
                    Stream.concat(Stream.of(new Var("ignored", Type.OBJECT)), parameters.stream())
                            .toList());
        }
        forms.forEach((form, all) -> handles.declare(
                new Companion.Operation(operation(form), typeParameters, all, varargs, returns, thrown, body)));
    }

    private static String afterReceiver(String verb) {
        return "ignoreAnd" + Names.capitalized(verb);
    }

    /** Whether the receiver must be made raw for the accessor to take it, which erases the result. */
    private boolean takesRaw() {
        return !isStatic && !isErased && !constructs() && outer.escapesBounds(receiver.type());
    }

    /** Gives a field's value the type that it has in the receiver. */
    Code retyped(Code value) {
        if (!takesRaw() || memberType.getKind().isPrimitive() || receiver.type().getKind() != TypeKind.DECLARED) {
            return value;
        }
        Types all = scope.javac.types();
        return value.cast(outer.upward(all.asMemberOf((DeclaredType) all.capture(receiver.type()), member)));
    }

    Code call(String verb, List<Code> typeArguments, List<Code> arguments) {
        Code object = takesRaw() ? receiver.object().cast(outer.raw(rights)) : receiver.value();
        return new Syntax.Call(
                handles.holder(),
                typeArguments,
                operation(dropsReceiver() ? afterReceiver(verb) : verb),
                Stream.concat(Stream.ofNullable(object), arguments.stream()).toList());
    }

    private boolean dropsReceiver() {
        return isStatic && receiver.value() != null;
    }
}
