package dev.fermata.processor.link;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.query.Javac;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The class that holds the handles for a member, and the methods that invoke them. All private members share one. Any
 * other member has its own, since it may be gone when the program runs, which must not break the rest.
 */
final class Handles {
    static final Type.Named VARIABLE = Type.Named.of("java.lang.invoke", "VarHandle");

    private final CompanionScope scope;
    private final TypeReader types;
    private final Companion.Accessor<Body> accessor;

    /** What tells this member from the others in a shared class; null if it has the class to itself. */
    private final @Nullable Object key;

    private final String name;

    private Handles(
            CompanionScope scope,
            TypeReader types,
            Companion.Accessor<Body> accessor,
            @Nullable Object key,
            String name) {
        this.scope = scope;
        this.types = types;
        this.accessor = accessor;
        this.key = key;
        this.name = name;
    }

    static Handles shared(CompanionScope scope, TypeReader types, Object key, String name) {
        String doc = "Reaches the private members that {@code " + scope.host.getSimpleName() + "} uses.";
        return new Handles(scope, types, scope.accessor("private", "Private", doc), key, name);
    }

    static Handles own(CompanionScope scope, TypeReader types, Object key, String className, String doc) {
        return new Handles(scope, types, scope.accessor(key, className, doc), null, className);
    }

    /** The class, as it stands before a call of an operation. */
    Code holder() {
        return scope.name.nested(accessor.name()).use();
    }

    /** The name of the method that does {@code verb} to the member. */
    String operation(String verb) {
        if (key == null) {
            return verb;
        }
        String wish = verb.equals("call") ? name : verb + Names.capitalized(Names.camelCase(name));
        return scope.privateName(List.of(key, verb), wish, false);
    }

    void declare(Companion.Operation operation) {
        accessor.operations().putIfAbsent(operation.name(), operation);
    }

    /**
     * Declares a handle, and gives the code that names it.
     *
     * @param role tells the handles of one member apart
     * @param rights the class with whose rights {@code search} asks {@code Members} for it
     * @param named the types that the search loads
     */
    Code handle(String role, Type type, TypeElement rights, List<TypeMirror> named, UnaryOperator<Code> search) {
        String handle = key == null
                ? role
                : scope.privateName(
                        List.of(key, role), Names.constant(name) + (role.equals("HANDLE") ? "" : "_" + role), true);
        if (!accessor.handles().containsKey(handle)) {
            Code value = search.apply(
                    rights.equals(scope.host)
                            ? scope.link()
                            : scope.link().call("seenFrom", new ClassObjects(scope, types).of(rights.asType())));
            if (key != null && !(isSureToLoad(rights.asType()) && named.stream().allMatch(this::isSureToLoad))) {
                value = Api.MEMBERS.use().call("optional", new Syntax.Lambda(List.of(), value));
            }
            accessor.handles().put(handle, new Companion.Field<>(handle, type, value));
        }
        return new Syntax.Member(null, handle);
    }

    /** Any other class may belong to an optional dependency, or extend one that does. */
    private boolean isSureToLoad(TypeMirror type) {
        TypeMirror erased =
                type.getKind() == TypeKind.VOID ? type : scope.javac.types().erasure(type);
        if (erased instanceof ArrayType array) {
            return isSureToLoad(array.getComponentType());
        }
        if (erased.getKind() != TypeKind.DECLARED) {
            return true;
        }
        ModuleElement module = scope.javac.elements().getModuleOf(Javac.element(erased));
        return Javac.element(erased).equals(scope.host)
                || (module != null && module.getQualifiedName().contentEquals("java.base"));
    }
}
