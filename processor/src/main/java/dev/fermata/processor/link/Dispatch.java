package dev.fermata.processor.link;

import com.sun.source.tree.CompilationUnitTree;
import dev.fermata.convention.Convention;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Cursor;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Finds where the twin of a method is, and writes the twins that only pass a call on. */
public final class Dispatch {
    private final CompanionScope scope;
    private final Javac javac;
    private final TypeReader types;
    private final Cursor cursor;
    private final Accessors accessors;
    private final PlainCalls plainCalls;

    public Dispatch(CompanionScope scope, TypeReader types, Cursor cursor, Accessors accessors, PlainCalls plainCalls) {
        this.scope = scope;
        this.javac = scope.javac;
        this.types = types;
        this.cursor = cursor;
        this.accessors = accessors;
        this.plainCalls = plainCalls;
    }

    /** The hand-written twin, if calling it is sure to reach the most specific override; else null. */
    @Nullable
    ExecutableElement directTwin(ExecutableElement method, Receiver receiver) {
        ExecutableElement twin = Suspending.handWrittenTwin(javac, method);
        if (twin == null
                || receiver.kind() == Receiver.Kind.SUPER
                || Javac.is(method, Modifier.STATIC)
                || Javac.is(method, Modifier.PRIVATE)) {
            return twin;
        }
        return !mayBeMocked(method)
                        && (!Suspending.isOverridable(method) || overridesAreHandWritten(Javac.owner(method), method))
                ? twin
                : null;
    }

    /** A mock is stubbed on the method, and so its twin must not be called. */
    private boolean mayBeMocked(ExecutableElement method) {
        return isOfMockableRuntimeClass(method) || !Convention.takesCarriedValues(javac.packageOf(method));
    }

    private static boolean isOfMockableRuntimeClass(ExecutableElement method) {
        return Stream.of(Suspending.CHANNEL, "dev.fermata.Mutex", "dev.fermata.Semaphore")
                .anyMatch(name -> Javac.isNamed(Javac.owner(method).asType(), name));
    }

    private boolean overridesAreHandWritten(TypeElement type, ExecutableElement method) {
        boolean own = ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(other -> javac.elements().overrides(other, method, type))
                .allMatch(other -> Suspending.handWrittenTwin(javac, other) != null);
        boolean closed = Javac.is(type, Modifier.FINAL)
                || (Javac.is(type, Modifier.SEALED)
                        && type.getPermittedSubclasses().stream()
                                .allMatch(sub -> sub.getKind() == TypeKind.DECLARED
                                        && overridesAreHandWritten(Javac.element(sub), method)));
        return own && closed;
    }

    /**
     * Whether what {@code super.method} reaches can change without this file being compiled again: a class on the way
     * may gain or lose an override.
     */
    boolean isSuperOpen(ExecutableElement method, Receiver receiver) {
        CompilationUnitTree file = javac.trees().getPath(scope.host).getCompilationUnit();
        return receiver.kind() == Receiver.Kind.SUPER
                && javac.supertypes(Javac.element(receiver.type())).stream()
                        .filter(type -> javac.isSubclass(type, Javac.owner(method)))
                        .map(javac.trees()::getPath)
                        .anyMatch(path -> path == null || path.getCompilationUnit() != file);
    }

    /**
     * The declaration whose twin a call of {@code method} should name. A library may drop an override, which breaks no
     * plain call, so for a compiled class it is the topmost one with the same descriptor.
     */
    ExecutableElement lastingDeclaration(ExecutableElement method, Receiver receiver) {
        TypeElement owner = Javac.owner(method);
        if (receiver.kind() != Receiver.Kind.INSTANCE
                || javac.trees().getTree(owner) != null
                || directTwin(method, receiver) != null) {
            return method;
        }
        ExecutableElement top = method;
        for (TypeElement type : javac.supertypes(owner)) {
            for (ExecutableElement other : Suspending.methodsOf(type)) {
                if (javac.elements().overrides(top, other, owner)
                        && haveSameDescriptor(method, other)
                        && types.isNameable(type)
                        && (Signatures.isPublic(other) || javac.packageOf(type).equals(scope.name.packageName()))
                        && (Javac.is(other, Modifier.ABSTRACT) || companionWith(type, other.getSimpleName()) != null)) {
                    top = other;
                }
            }
        }
        return top;
    }

    private boolean haveSameDescriptor(ExecutableElement one, ExecutableElement other) {
        Types all = javac.types();
        return Signatures.key(javac, one).equals(Signatures.key(javac, other))
                && all.isSameType(all.erasure(one.getReturnType()), all.erasure(other.getReturnType()));
    }

    /** Marks {@code call} as having to reach the twin of {@code method}, and no overload of it. */
    Code checked(ExecutableElement method, Code call) {
        return new Syntax.Checked(scope.expect(cursor.at(), scope.meanings.ofTwin(method)), call);
    }

    /** A call of the static twin. */
    Code callTwin(ExecutableElement method, Receiver receiver, List<Code> arguments) {
        TypeElement owner = Javac.owner(method);
        String name = Convention.ownTwin(
                method.getSimpleName().toString(),
                receiver.kind() == Receiver.Kind.SUPER && Suspending.isOverridable(method));
        if (isOfMockableRuntimeClass(method)) {
            return new Syntax.Home(Api.MOCKABLE_TWINS, true).call(name, arguments);
        }
        if (owner.equals(scope.host)) {
            return new Syntax.Home(scope.name, true).call(name, arguments);
        }
        TypeElement companion = companionWith(owner, name);
        if (companion != null) {
            return types.raw(companion).use().call(name, arguments);
        }
        if (Suspending.handWrittenTwin(javac, method) != null
                || (Javac.is(method, Modifier.ABSTRACT) && !Suspending.isHidden(owner))) {
            return dispatcher(method).use().call("call", arguments);
        }
        Finding missing = scope.text.finding(
                Problem.NO_COMPANION,
                cursor.at(),
                owner.getSimpleName() + "." + method.getSimpleName() + " has no state machine: "
                        + Suspending.companionName(owner) + " is missing or out of date. Compile "
                        + owner.getSimpleName() + " with fermata-processor, naming its source file to javac.");
        boolean isSource = javac.trees().getTree(owner) != null;
        throw new Refusal(
                isSource && (Suspending.isHidden(owner) || companionOf(owner) != null) ? missing.asEcho() : missing);
    }

    private @Nullable TypeElement companionOf(TypeElement owner) {
        return Suspending.isHidden(owner)
                ? null
                : javac.elements().getTypeElement(Suspending.qualifiedCompanionName(javac, owner));
    }

    private @Nullable TypeElement companionWith(TypeElement owner, CharSequence twin) {
        TypeElement companion = companionOf(owner);
        return companion != null
                        && ElementFilter.methodsIn(companion.getEnclosedElements()).stream()
                                .anyMatch(method -> method.getSimpleName().contentEquals(twin)
                                        && Javac.isNamed(method.getReturnType(), "java.lang.Object"))
                ? companion
                : null;
    }

    /** A class with a twin of our own, for a method that has no body to lower and no companion. */
    private Type dispatcher(ExecutableElement method) {
        Signature signature = Signatures.of(javac, types.fresh(), method);
        String owner = Javac.owner(method).getSimpleName().toString();
        Companion.Accessor<Body> accessor = scope.accessor(
                method,
                owner + Names.capitalized(signature.name()),
                "Calls the most specific override of {@code " + owner + "." + signature.name() + "}.");
        if (accessor.operations().isEmpty()) {
            Var completion = new Var("c", Api.continuationOf(signature.returns()));
            accessor.handles()
                    .put("OVERRIDES", new Companion.Field<>("OVERRIDES", Api.METHOD_HANDLE, callSite(method)));
            accessor.operations()
                    .put(
                            "call",
                            new Companion.Operation(
                                    "call",
                                    signature.typeParameters(),
                                    Stream.concat(signature.parameters().stream(), Stream.of(completion))
                                            .toList(),
                                    false,
                                    Type.OBJECT,
                                    signature.thrown(),
                                    invoke(
                                            new Syntax.Member(null, "OVERRIDES"),
                                            method,
                                            signature,
                                            completion.read())));
        }
        return scope.name.nested(accessor.name());
    }

    /** The handle that calls the most specific override of {@code method}. */
    public Code callSite(ExecutableElement method) {
        Code signature = Code.literal(Signatures.key(javac, method));
        TypeElement owner = Javac.owner(method);
        return owner.equals(scope.host)
                ? scope.link().call("virtual", signature)
                : scope.link().call("virtual", types.raw(owner).classLiteral(), signature);
    }

    /** The statements of a twin that hands its parameters to a {@link #callSite}. */
    public List<Stmt> invoke(Code callSite, ExecutableElement method, Signature signature, Code completion) {
        List<Code> arguments = new ArrayList<>(Code.reads(signature.parameters()));
        arguments.add(completion);
        boolean isExact = method.getParameters().stream().noneMatch(p -> scope.hidden.erasesToOne(p.asType()));
        return List.of(
                Api.rethrowing(List.of(new Stmt.Return(callSite.call(isExact ? "invokeExact" : "invoke", arguments)))));
    }

    /** Statements that call the method itself, and give its result as a twin must. */
    public List<Stmt> callPlain(ExecutableElement method, Signature signature, boolean passesOverrides) {
        Code call = forward(method, signature, passesOverrides, null);
        return signature.returns().equals(Type.VOID)
                ? List.of(new Stmt.Evaluate(call), new Stmt.Return(null))
                : List.of(new Stmt.Return(call));
    }

    /** A call of {@code target} with the parameters of {@code signature}, and then {@code completion} if that is given. */
    public Code forward(
            ExecutableElement target, Signature signature, boolean passesOverrides, @Nullable Code completion) {
        List<Code> arguments = new ArrayList<>(Code.reads(signature.parameters()));
        TypeElement owner = Javac.owner(target);
        Receiver receiver = Javac.is(target, Modifier.STATIC)
                ? Receiver.ofClass(owner.asType())
                : passesOverrides
                        ? new Receiver(Receiver.Kind.SUPER, arguments.remove(0), owner.asType(), owner)
                        : Receiver.of(arguments.remove(0), owner.asType());
        if (completion != null) {
            arguments.add(Api.forHandWritten(javac.packageOf(target), completion));
        }
        boolean hidden = accessors.isHidden(target);
        // Nothing would infer a type variable that only stands in the throws clause. An accessor takes the class's too.
        List<Type> variables = TypeParameter.variables(signature.typeParameters());
        boolean mustSay = Suspending.is(target)
                && target.getThrownTypes().stream()
                        .anyMatch(type -> type instanceof TypeVariable variable
                                && target.getTypeParameters().contains(variable.asElement()));
        int first = !mustSay || ((hidden || passesOverrides) && accessors.isErased(target, receiver))
                ? variables.size()
                : hidden || passesOverrides
                        ? 0
                        : variables.size() - target.getTypeParameters().size();
        List<Code> typeArguments = variables.stream().skip(first).map(Type::use).toList();
        return plainCalls.call(target, receiver, hidden, typeArguments, arguments);
    }
}
