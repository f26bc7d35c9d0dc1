package dev.fermata.processor.link;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.query.Javac;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Calls a method itself, never its twin: directly if the companion may, and otherwise through an accessor. */
public final class PlainCalls {
    private final CompanionScope scope;
    private final TypeReader types;
    private final Accessors accessors;

    public PlainCalls(CompanionScope scope, TypeReader types, Accessors accessors) {
        this.scope = scope;
        this.types = types;
        this.accessors = accessors;
    }

    public Code call(
            ExecutableElement method,
            Receiver receiver,
            boolean hidden,
            List<Code> typeArguments,
            List<Code> arguments) {
        if (hidden || receiver.kind() == Receiver.Kind.SUPER) {
            return accessors.call(method, receiver, typeArguments, arguments);
        }
        scope.noteUse(method);
        Code target = receiver.value() != null || receiver.kind() == Receiver.Kind.LOCAL
                ? receiver.value()
                : qualifier(receiver, method);
        return new Syntax.Call(target, typeArguments, method.getSimpleName().toString(), arguments);
    }

    /** The receiver as a value of the class that declares {@code method}, if a stand-in has made it none. */
    public Receiver upcast(Receiver receiver, ExecutableElement method) {
        HiddenTypes hidden = scope.hidden;
        TypeMirror parent = types.hasStandIns()
                        && receiver.kind() != Receiver.Kind.STATIC
                        && hidden.losesSupertypes(receiver.objectType())
                ? hidden.supertype(receiver.objectType(), Javac.owner(method))
                : null;
        return parent == null || scope.javac.types().isSameType(parent, receiver.objectType())
                ? receiver
                : receiver.with(Api.typed(types.upward(parent), receiver.object()));
    }

    /** The type that {@link #call} finds {@code method} to have, if the receiver is cast to its raw type. */
    public ExecutableType seenType(ExecutableElement method, Receiver receiver, boolean hidden) {
        if (hidden || receiver.kind() == Receiver.Kind.SUPER) {
            return (ExecutableType) Route.typeOf(scope, method, receiver);
        }
        Types javac = scope.javac.types();
        TypeMirror through = receiver.kind() == Receiver.Kind.LOCAL ? receiver.type() : javac.erasure(receiver.type());
        boolean isMember = receiver.kind() != Receiver.Kind.STATIC
                && through.getKind() == TypeKind.DECLARED
                && scope.javac.isSubclass(Javac.element(through), Javac.owner(method));
        return (ExecutableType) (isMember ? javac.asMemberOf((DeclaredType) through, method) : method.asType());
    }

    /** The class to write before a static member: the one that the user went through, which the JVM searches from. */
    public Code qualifier(Receiver receiver, Element member) {
        TypeElement owner = Javac.owner(member);
        TypeElement through = Javac.element(scope.javac.types().erasure(receiver.type()));
        TypeElement home = types.isNameable(through) || !types.isNameable(owner) ? through : owner;
        return receiver.isUnsaid() && isImportable(home, member)
                ? new Syntax.Home(types.raw(home), member instanceof ExecutableElement)
                : types.raw(home).use();
    }

    /**
     * An import brings every member of the name, so it must bring nothing of another kind. A field could also obscure
     * a package, unless it is spelt as a constant. And nothing can silence a warning about the class in an import.
     */
    private boolean isImportable(TypeElement home, Element member) {
        List<TypeElement> nest = Javac.nest(home);
        boolean isMethod = member instanceof ExecutableElement;
        return (isMethod || Names.isConstant(member.getSimpleName().toString()))
                && !scope.javac.packageOf(home).isEmpty()
                && !Javac.isInBody(home)
                && !scope.mayBeAuxiliary(nest.get(nest.size() - 1))
                && nest.stream().noneMatch(scope.javac.elements()::isDeprecated)
                && types.isNameable(Javac.owner(member))
                && scope.membersOf(home).stream()
                        .filter(other -> other.getSimpleName().equals(member.getSimpleName()))
                        .allMatch(other -> isMethod ? other instanceof ExecutableElement : other.equals(member));
    }
}
