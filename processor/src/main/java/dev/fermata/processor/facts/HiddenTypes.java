package dev.fermata.processor.facts;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.query.Javac;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.UnionType;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * The classes that the user's class may name and its companion may not: private ones, and protected ones of another
 * package. In the companion each has a <em>stand-in</em>, a type variable of its name whose bounds are its supertypes.
 */
public final class HiddenTypes {
    /** What javac may warn of in code that has stand-ins. */
    public static final List<String> LINTS = List.of("cast", "rawtypes", "try", "unchecked");

    /** @param isWhole whether the stand-in has every supertype that the class has */
    private record Bounds(List<TypeMirror> types, boolean isWhole) {}

    private final Javac javac;
    private final String packageName;
    private final Map<TypeElement, Boolean> hidden = new HashMap<>();
    private final Map<TypeElement, Boolean> exposing = new HashMap<>();

    public HiddenTypes(Javac javac, String packageName) {
        this.javac = javac;
        this.packageName = packageName;
    }

    public boolean isNameable(TypeElement type) {
        return Javac.nest(type).stream()
                .allMatch(level -> Javac.is(level, Modifier.PUBLIC)
                        || (!Javac.is(level, Modifier.PRIVATE)
                                && javac.packageOf(level).equals(packageName)));
    }

    /** A package-private class of another package, which inference can bring up though the user cannot name it. */
    boolean isForeign(TypeElement type) {
        return !Javac.is(type, Modifier.PUBLIC)
                && !Javac.is(type, Modifier.PROTECTED)
                && !javac.packageOf(type).equals(packageName);
    }

    public boolean isHidden(@Nullable Element element) {
        return element instanceof TypeElement type
                && hidden.computeIfAbsent(type, t -> !isNameable(t) && !Javac.isInBody(t) && !isForeign(t));
    }

    /** Whether {@code type} erases to a hidden class, or to an array of one. */
    public boolean erasesToOne(TypeMirror type) {
        return switch (type.getKind()) {
            case ARRAY -> erasesToOne(((ArrayType) type).getComponentType());
            case DECLARED -> isHidden(Javac.element(type));
            case TYPEVAR, INTERSECTION -> erasesToOne(javac.types().erasure(type));
            default -> false;
        };
    }

    public boolean areIn(TypeMirror type) {
        return classesIn(type).stream().anyMatch(this::isHidden);
    }

    /** The hidden classes that {@code types} mention. */
    public List<TypeElement> in(Stream<? extends TypeMirror> types) {
        return types.flatMap(type -> classesIn(type).stream())
                .filter(this::isHidden)
                .distinct()
                .toList();
    }

    /**
     * Whether a value of this type may fail to fit, in the companion, a supertype that it had. A stand-in cannot have
     * both another stand-in and a class as bounds, nor type arguments; and no real class extends one.
     */
    public boolean losesSupertypes(TypeMirror type) {
        return classesIn(type).stream().anyMatch(t -> isHidden(t) ? !bounds(t).isWhole() : isExposing(t))
                || TypeParts.mentions(
                        type, t -> (t.getKind() == TypeKind.INTERSECTION || t.getKind() == TypeKind.UNION) && areIn(t));
    }

    /** Whether a class that the companion can name has a hidden one in its supertypes. */
    public boolean isExposing(TypeElement type) {
        return !isHidden(type)
                && !Javac.isInBody(type)
                && exposing.computeIfAbsent(
                        type,
                        unused -> javac.supertypes(type).stream()
                                .flatMap(level -> javac.types().directSupertypes(level.asType()).stream())
                                .anyMatch(this::areIn));
    }

    /** Whether a hidden class bounds a type parameter of {@code type}. No stand-in is within that bound, so it is used raw. */
    public boolean boundsParameterOf(TypeElement type) {
        return !Javac.isInBody(type)
                && type.getTypeParameters().stream().anyMatch(parameter -> areIn(parameter.asType()));
    }

    /** The supertype of {@code type} whose class is {@code owner}; null if there is none. */
    public @Nullable TypeMirror supertype(TypeMirror type, TypeElement owner) {
        if (type.getKind() == TypeKind.DECLARED && Javac.element(type).equals(owner)) {
            return type;
        }
        List<? extends TypeMirror> parents = switch (type.getKind()) {
            case TYPEVAR -> List.of(((TypeVariable) type).getUpperBound());
            case UNION -> TypeParts.components(type);
            case DECLARED, INTERSECTION -> javac.types().directSupertypes(type);
            default -> List.of();
        };
        return parents.stream()
                .map(parent -> supertype(parent, owner))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The bounds of the stand-in for {@code type}. */
    List<TypeMirror> boundsOf(TypeElement type) {
        return bounds(type).types();
    }

    /** The class to which the stand-ins in {@code erased} erase. */
    public TypeMirror erasureOfStandIn(TypeMirror erased) {
        Types types = javac.types();
        if (erased instanceof ArrayType array) {
            return types.getArrayType(erasureOfStandIn(array.getComponentType()));
        }
        if (!erasesToOne(erased)) {
            return erased;
        }
        return boundsOf(Javac.element(erased)).stream()
                .findFirst()
                .map(bound -> erasureOfStandIn(types.erasure(bound)))
                .orElse(javac.elements().getTypeElement("java.lang.Object").asType());
    }

    private Bounds bounds(TypeElement type) {
        List<TypeMirror> parents = parents(type.asType());
        // A record that implements a private interface is seldom used as a Record.
        for (TypeMirror parent : parents) {
            if (erasesToOne(parent)
                    && parents.stream()
                            .allMatch(other -> Javac.isNamed(other, "java.lang.Record") || isSubclass(parent, other))) {
                return new Bounds(List.of(parent), bounds(Javac.element(parent)).isWhole());
            }
        }
        List<TypeMirror> nameable =
                parents.stream().flatMap(this::nearestNameable).toList();
        List<TypeMirror> bounds = new ArrayList<>();
        boolean isWhole = parents.stream().noneMatch(this::erasesToOne);
        for (TypeMirror bound : nameable) {
            if (bounds.stream().noneMatch(other -> isSubclass(other, bound))) {
                boolean isGeneric = TypeParts.mentions(bound, t -> t.getKind() == TypeKind.TYPEVAR);
                isWhole &= !isGeneric && !isExposing(Javac.element(bound));
                bounds.removeIf(other -> isSubclass(bound, other));
                bounds.add(
                        Javac.element(bound).getKind().isClass() ? 0 : bounds.size(),
                        isGeneric ? javac.types().erasure(bound) : bound);
            }
        }
        return new Bounds(bounds, isWhole);
    }

    private boolean isSubclass(TypeMirror type, TypeMirror ancestor) {
        return javac.isSubclass(Javac.element(type), Javac.element(ancestor));
    }

    private Stream<TypeMirror> nearestNameable(TypeMirror type) {
        return isNameable(Javac.element(type))
                ? Stream.of(type)
                : parents(type).stream().flatMap(this::nearestNameable);
    }

    private List<TypeMirror> parents(TypeMirror type) {
        return javac.types().directSupertypes(type).stream()
                .filter(parent -> parent.getKind() == TypeKind.DECLARED && !Javac.isNamed(parent, "java.lang.Object"))
                .map(TypeMirror.class::cast)
                .toList();
    }

    private Set<TypeElement> classesIn(TypeMirror type) {
        Set<TypeElement> found = new LinkedHashSet<>();
        collect(type, found, new HashSet<>());
        return found;
    }

    private void collect(@Nullable TypeMirror type, Set<TypeElement> found, Set<Element> variables) {
        List<@Nullable TypeMirror> inside = new ArrayList<>();
        switch (type == null ? TypeKind.NONE : type.getKind()) {
            case ARRAY -> inside.add(((ArrayType) requireNonNull(type)).getComponentType());
            case DECLARED -> {
                DeclaredType declared = (DeclaredType) requireNonNull(type);
                found.add(Javac.element(declared));
                inside.addAll(declared.getTypeArguments());
                inside.add(Javac.isInnerMember(Javac.element(declared)) ? declared.getEnclosingType() : null);
                if (TypeParts.isAnonymous(declared) || isForeign(Javac.element(declared))) {
                    inside.addAll(variables.add(declared.asElement()) ? parents(declared) : List.of());
                }
            }
            case WILDCARD -> {
                WildcardType wildcard = (WildcardType) requireNonNull(type);
                inside.addAll(Arrays.asList(wildcard.getExtendsBound(), wildcard.getSuperBound()));
            }
            case TYPEVAR -> {
                TypeVariable variable = (TypeVariable) requireNonNull(type);
                if (variables.add(variable.asElement())) {
                    inside.addAll(Arrays.asList(variable.getUpperBound(), variable.getLowerBound()));
                }
            }
            case INTERSECTION -> inside.addAll(((IntersectionType) requireNonNull(type)).getBounds());
            case UNION -> {
                UnionType union = (UnionType) requireNonNull(type);
                inside.addAll(union.getAlternatives());
                inside.addAll(TypeParts.components(union));
            }
            case EXECUTABLE -> {
                ExecutableType method = (ExecutableType) requireNonNull(type);
                inside.addAll(method.getTypeVariables());
                inside.addAll(method.getParameterTypes());
                inside.add(method.getReturnType());
                inside.addAll(method.getThrownTypes());
            }
            default -> {}
        }
        inside.forEach(part -> collect(part, found, variables));
    }
}
