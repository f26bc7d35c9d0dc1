package dev.fermata.processor.model;

import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A suspending method as its companion declares it.
 *
 * @param typeParameters those of the class, for an instance method, and then the method's own
 * @param parameters the receiver, if there is one, and then the method's own
 * @param failure the one type that stands for all checked exceptions in {@code thrown}
 * @param yielder the parameter through which a generator emits
 */
public record Signature(
        String name,
        boolean isPublic,
        List<TypeParameter> typeParameters,
        List<Var> parameters,
        boolean varargs,
        Type returns,
        List<Type> thrown,
        Type failure,
        @Nullable Var yielder) {
    /** Whether this is a generator with a {@code Yielder}, and not with an {@code Emitter}. */
    public boolean givesSequence() {
        return yielder != null && ((Type.Named) yielder.type()).with(List.of()).equals(Api.YIELDER);
    }

    /** This with further type parameters, which only the body needs. */
    public Signature with(List<TypeParameter> more) {
        List<TypeParameter> all =
                Stream.concat(typeParameters.stream(), more.stream()).toList();
        return new Signature(name, isPublic, all, parameters, varargs, returns, thrown, failure, yielder);
    }

    public Signature named(String other) {
        return new Signature(other, isPublic, typeParameters, parameters, varargs, returns, thrown, failure, yielder);
    }
}
