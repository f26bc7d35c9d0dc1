package dev.fermata.processor.model;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Meaning;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that is generated for one type.
 *
 * @param <B> the form of the bodies: {@link Body} after reading, {@link Machine} after lowering
 * @param lints the warnings that javac already gives, or that the author silences, on the original
 * @param members in the order in which they are written
 * @param meanings what its marked code must mean, by number
 * @param literalCharacters the code points beyond ASCII that the source has unescaped, and its encoding can therefore hold
 */
public record Companion<B>(
        Type.Named name,
        Type.Named host,
        Body.Origin origin,
        boolean isPublic,
        List<Member<B>> members,
        Set<String> lints,
        Namespace names,
        Set<Integer> literalCharacters,
        List<Meaning.At> meanings) {
    /** Something that a companion declares. */
    public sealed interface Member<B> {
        /** This with each body replaced. */
        @SuppressWarnings("unchecked") // Only members without a body use this default.
        default <C> Member<C> map(Function<B, C> function) {
            return (Member<C>) this;
        }
    }

    /**
     * The method that returns a block or sequence.
     *
     * @param stepParameters the names that are kept for subtypes in other jars
     * @param asWritten the call of the method itself; null if its twin is to run in that mode too
     */
    public record EntryPoint<B>(
            Signature signature,
            Doc doc,
            List<String> stepParameters,
            boolean needsClosing,
            @Nullable Code asWritten) implements Member<B> {
        public EntryPoint(Signature signature, Doc doc) {
            this(signature, doc, List.of(), false, null);
        }
    }

    /** A suspending method of the companion's own, as a person would write it. Its twin is another member. */
    public record Written<B>(Signature signature, String doc, List<Stmt> statements) implements Member<B> {}

    /** A static method with the body's parameters and a continuation, which first runs {@code prelude}. */
    public record Twin<B>(String name, String doc, Signature signature, List<Stmt> prelude, B body)
            implements Member<B> {
        @Override
        public <C> Member<C> map(Function<B, C> function) {
            return new Twin<>(name, doc, signature, prelude, function.apply(body));
        }
    }

    /** A suspending lambda. The parameters of its body are its captures, and then those of {@code method}. */
    public record Lambda<B>(String name, List<Type> interfaces, Signature method, List<Var> captures, B body)
            implements Member<B> {
        @Override
        public <C> Member<C> map(Function<B, C> function) {
            return new Lambda<>(name, interfaces, method, captures, function.apply(body));
        }
    }

    /** What the callers of a method find in place of an entry point that cannot be declared. It takes any arguments. */
    public record Refused<B>(String name, Type entryPoint) implements Member<B> {}

    /** A private static field; one that is not final starts with its default value. */
    public record Field<B>(String name, Type type, @Nullable Code value) implements Member<B> {}

    /** A private static method whose code stands for {@code origin}, and may have the author's {@code words} in it. */
    public record Helper<B>(String doc, Body.Origin origin, Operation operation, Set<String> words)
            implements Member<B> {}

    /** A plain static method for users. */
    public record Offered<B>(String doc, boolean isPublic, Operation operation) implements Member<B> {}

    /** A class that reaches members of a user's class. It holds the handles, and so creates them on first use. */
    public record Accessor<B>(String name, String doc, Map<String, Field<B>> handles, Map<String, Operation> operations)
            implements Member<B> {}

    /** A static method that needs no lowering. */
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
