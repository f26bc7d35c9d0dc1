package dev.fermata.processor.model;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that is generated for one type.
 *
 * @param <B> the form of the bodies: {@link Body} after reading, {@link Machine} after lowering
 * @param lints the warnings that javac already gives, or that the author silences, on the original
 * @param shadowedNames simple names that mean something else in parts of the file, so that no import may use them
 * @param ownNames the names of its nested classes and fields
 * @param isInPackage whether the companion's package has a class of a given simple name
 * @param literalCharacters the code points beyond ASCII that the source has unescaped, and its encoding can therefore hold
 */
public record Companion<B>(
        Type.Named name,
        Type.Named host,
        boolean isPublic,
        List<Member<B>> members,
        Set<String> lints,
        Set<String> shadowedNames,
        Set<String> ownNames,
        Predicate<String> isInPackage,
        Set<Integer> literalCharacters) {
    /** Something that a companion declares. */
    public sealed interface Member<B> {
        /** This with each body replaced. */
        @SuppressWarnings("unchecked") // Only members without a body use this default.
        default <C> Member<C> map(Function<B, C> function) {
            return (Member<C>) this;
        }
    }

    /** The method that returns a block or sequence. */
    public record EntryPoint<B>(Signature signature, String doc) implements Member<B> {}

    /** A static method with the body's parameters and a continuation, which first runs {@code prelude}. */
    public record Twin<B>(
            String name, Visibility visibility, String doc, Signature signature, List<Stmt> prelude, B body)
            implements Member<B> {
        @Override
        public <C> Member<C> map(Function<B, C> function) {
            return new Twin<>(name, visibility, doc, signature, prelude, function.apply(body));
        }
    }

    public enum Visibility {
        PRIVATE,
        PACKAGE,
        PUBLIC
    }

    /**
     * A suspending lambda, whose body is the twin that takes its captures and then the parameters of {@code method}.
     */
    public record Lambda<B>(
            String name, List<Type> interfaces, Signature method, List<Var> captures, String twin, Site site)
            implements Member<B> {}

    /** What the callers of a method find in place of an entry point that cannot be declared. It takes any arguments. */
    public record Refused<B>(String name, Type entryPoint) implements Member<B> {}

    /** A private static field; one that is not final starts with its default value. */
    public record Field<B>(String name, Type type, @Nullable Code value) implements Member<B> {}

    /** One row of the companion's table of overrides; {@code continuation} passes the slot on with the right type. */
    public record Registration<B>(String key, String twin, List<Type> erasedParameters, Code continuation)
            implements Member<B> {}

    /** A class that reaches one member of a user's class. It holds the handles, and so creates them on first use. */
    public record Accessor<B>(
            String name, String doc, Type handleType, Map<String, Code> handles, List<Operation> operations)
            implements Member<B> {}

    /** A static method of an accessor. */
    public record Operation(
            String name,
            List<TypeParameter> typeParameters,
            List<Var> parameters,
            boolean varargs,
            Type returns,
            List<Type> thrown,
            List<Stmt> body) {}

    /**
     * A local class, moved out of its method so that every state sees the same class. It is nested in a scope class
     * whose fields are its captures.
     *
     * @param parent the scope of its superclass, if that captures; its captures come first
     */
    public record LocalClass<B>(
            String scope,
            List<TypeParameter> typeParameters,
            @Nullable Type parent,
            int inherited,
            List<Var> captures,
            Code declaration,
            boolean isStatic,
            boolean isSerializable,
            Set<String> words)
            implements Member<B> {}
}
