package dev.fermata.processor.link;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.code.Code;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The object or class on which a member is used.
 *
 * @param type the static type through which the member is reached
 * @param isUnsaid whether the author wrote the member's name alone
 * @param subclass for {@code super}, the class in which it is said
 */
public record Receiver(
        Kind kind,
        @Nullable Code value,
        TypeMirror type,
        @Nullable TypeElement subclass,
        boolean isUnsaid) {
    public enum Kind {
        /** A class; there may still be a value, which is evaluated and dropped. */
        STATIC,
        INSTANCE,
        SUPER,
        /** An instance of a local class that moves with the code, so the text needs no change. */
        LOCAL
    }

    public Receiver(Kind kind, @Nullable Code value, TypeMirror type, @Nullable TypeElement subclass) {
        this(kind, value, type, subclass, false);
    }

    /** The class of a static member that is in scope. */
    public static Receiver unsaid(TypeMirror type) {
        return new Receiver(Kind.STATIC, null, type, null, true);
    }

    public static Receiver ofClass(TypeMirror type) {
        return new Receiver(Kind.STATIC, null, type, null);
    }

    public static Receiver of(Code object, TypeMirror type) {
        return new Receiver(Kind.INSTANCE, object, type, null);
    }

    public Receiver with(@Nullable Code other) {
        return new Receiver(kind, other, type, subclass, isUnsaid);
    }

    public Code object() {
        return requireNonNull(value);
    }

    /** The static type of {@link #object}. */
    public TypeMirror objectType() {
        return subclass == null ? type : subclass.asType();
    }
}
