package dev.fermata.processor.facts;

import dev.fermata.processor.query.Javac;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** What a type is made of. */
public final class TypeParts {
    private TypeParts() {}

    /** Whether {@code type} or anything in it passes {@code test}. The bounds of a type variable are not in it. */
    public static boolean mentions(TypeMirror type, Predicate<TypeMirror> test) {
        Stream<? extends TypeMirror> inside = switch (type.getKind()) {
            case ARRAY -> Stream.of(((ArrayType) type).getComponentType());
            case DECLARED ->
                Stream.concat(
                        ((DeclaredType) type).getTypeArguments().stream(),
                        Javac.isInnerMember(Javac.element(type))
                                ? Stream.of(((DeclaredType) type).getEnclosingType())
                                : Stream.empty());
            case WILDCARD ->
                Stream.of(((WildcardType) type).getExtendsBound(), ((WildcardType) type).getSuperBound())
                        .filter(Objects::nonNull);
            default -> Stream.empty();
        };
        return test.test(type) || inside.anyMatch(t -> mentions(t, test));
    }

    /** The sides of an intersection, or of the least upper bound of a union; for any other type, itself. */
    public static List<? extends TypeMirror> components(TypeMirror type) {
        if (type.getKind() == TypeKind.UNION) {
            // The element of a union is that of its least upper bound, which has no name if it is an intersection.
            TypeElement bound = Javac.element(type);
            return bound.getSimpleName().isEmpty()
                    ? Stream.concat(Stream.of(bound.getSuperclass()), bound.getInterfaces().stream())
                            .toList()
                    : List.of(bound.asType());
        }
        return type.getKind() == TypeKind.INTERSECTION ? ((IntersectionType) type).getBounds() : List.of(type);
    }

    public static boolean isAnonymous(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED && Javac.element(type).getNestingKind() == NestingKind.ANONYMOUS;
    }
}
