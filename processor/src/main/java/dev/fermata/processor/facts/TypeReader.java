package dev.fermata.processor.facts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.processor.code.Type;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Spells javac's types as a companion must, and finds a supertype for those that Java cannot spell. */
public final class TypeReader {
    /** What to do with a capture, an intersection or an anonymous class. */
    private enum Mode {
        UPWARD,
        GROUND
    }

    private final Javac javac;
    private final String packageName;
    private final Function<TypeElement, Refusal> unnameable;
    private final Consumer<Element> onUse;
    private final Map<Element, String> variables = new LinkedHashMap<>();
    private final Map<Element, Type.Named> moved = new HashMap<>();
    private final Names variableNames = new Names(Set.of());
    private final Set<Element> projecting = new HashSet<>();

    public TypeReader(
            Javac javac, String packageName, Function<TypeElement, Refusal> unnameable, Consumer<Element> onUse) {
        this.javac = javac;
        this.packageName = packageName;
        this.unnameable = unnameable;
        this.onUse = onUse;
    }

    /** A reader for another generated declaration, which has type variables of its own. */
    public TypeReader fresh() {
        return new TypeReader(javac, packageName, unnameable, onUse);
    }

    /** Brings into scope the type variables of {@code receiver}, if any, and of a method of this type. */
    public List<TypeParameter> declare(@Nullable TypeElement receiver, List<? extends TypeVariable> ofMethod) {
        List<TypeVariable> all = new ArrayList<>(ofMethod);
        for (TypeElement type = receiver; type != null; type = Javac.isInnerMember(type) ? Javac.owner(type) : null) {
            all.addAll(
                    0,
                    type.getTypeParameters().stream()
                            .map(p -> (TypeVariable) p.asType())
                            .toList());
        }
        all.forEach(variable -> onUse.accept(variable.asElement()));
        all.forEach(variable -> variables.put(
                variable.asElement(),
                variableNames.claim(variable.asElement().getSimpleName().toString())));
        return all.stream().map(this::parameter).toList();
    }

    /** The declaration of a type variable that is in scope. */
    public TypeParameter parameter(TypeVariable variable) {
        // Eclipse's compiler gives a variable with several bounds as its own upper bound.
        List<? extends TypeMirror> declared = variable.getUpperBound() instanceof TypeVariable upper
                        && upper.asElement().equals(variable.asElement())
                ? ((TypeParameterElement) variable.asElement()).getBounds()
                : components(variable.getUpperBound());
        List<Type> bounds = declared.stream()
                .map(this::upward)
                .filter(bound -> !bound.equals(Type.OBJECT))
                .toList();
        return new TypeParameter(requireNonNull(variables.get(variable.asElement())), bounds);
    }

    /** Notes a type variable that the body itself declares. */
    public void declareInBody(Element variable) {
        onUse.accept(variable);
        variables.put(variable, variable.getSimpleName().toString());
    }

    public void move(TypeElement localClass, Type.Named to) {
        moved.put(localClass, to);
    }

    /** The nearest supertype that can be written: JLS 4.10.5's upward projection, and one side of an intersection. */
    public Type upward(TypeMirror type) {
        return read(type, Mode.UPWARD);
    }

    /** {@code type} with each capture replaced by its bound, so that a class can implement it. */
    public Type ground(TypeMirror type) {
        return read(type, Mode.GROUND);
    }

    public Type erased(TypeMirror type) {
        return upward(javac.types().erasure(type));
    }

    /** The sides of {@code type} if it is at heart an intersection; else nothing. */
    public List<Type> intersection(TypeMirror type) {
        List<Type> sides = components(bound(type)).stream()
                .flatMap(this::nameableParents)
                .map(this::upward)
                .filter(side -> !side.equals(Type.OBJECT))
                .distinct()
                .toList();
        return sides.size() > 1 && sides.stream().allMatch(Type.Named.class::isInstance) ? sides : List.of();
    }

    /** Whether {@link #upward} loses nothing. */
    public boolean isExact(TypeMirror type) {
        return !mentions(
                type,
                t -> isCapture(t)
                        || isForeign(t)
                        || t.getKind() == TypeKind.INTERSECTION
                        || t.getKind() == TypeKind.UNION
                        || isAnonymous(t));
    }

    public boolean isCapture(TypeMirror type) {
        return type.getKind() == TypeKind.TYPEVAR && !variables.containsKey(((TypeVariable) type).asElement());
    }

    /**
     * Whether no generic method can take a value of this type for its class's own type variables. javac accepts
     * {@code Chain<? extends K, T>} for {@code Chain<K, T extends Chain<K, T>>}, though after capture T is out of bounds.
     */
    public boolean escapesBounds(TypeMirror type) {
        TypeMirror upper = type instanceof TypeVariable variable ? variable.getUpperBound() : type;
        if (upper != type || type.getKind() == TypeKind.INTERSECTION) {
            return components(upper).stream().anyMatch(this::escapesBounds);
        }
        Map<Element, Boolean> isOpen = new LinkedHashMap<>();
        for (TypeMirror level = type;
                level.getKind() == TypeKind.DECLARED;
                level = ((DeclaredType) level).getEnclosingType()) {
            List<? extends TypeMirror> arguments = ((DeclaredType) level).getTypeArguments();
            for (int i = 0; i < arguments.size(); i++) {
                isOpen.put(
                        Javac.element(level).getTypeParameters().get(i),
                        arguments.get(i).getKind() == TypeKind.WILDCARD || isCapture(arguments.get(i)));
            }
        }
        return isOpen.entrySet().stream()
                .filter(parameter -> !parameter.getValue())
                .flatMap(parameter ->
                        components(((TypeVariable) parameter.getKey().asType()).getUpperBound()).stream())
                .anyMatch(bound -> mentions(
                        bound, t -> t instanceof TypeVariable other && isOpen.getOrDefault(other.asElement(), false)));
    }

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

    /** Refuses the method unless the companion may name {@code type}. */
    public void requireNameable(TypeElement type) {
        List<TypeElement> nest = Javac.nest(type);
        if (nest.stream().noneMatch(Javac::isLocal) && !nest.stream().allMatch(this::isVisible)) {
            throw unnameable.apply(type);
        }
    }

    public boolean isNameable(TypeElement type) {
        return Javac.nest(type).stream().allMatch(this::isVisible);
    }

    /** A class by its name alone. */
    public Type.Named raw(TypeElement type) {
        onUse.accept(type);
        requireNameable(type);
        Type.Named elsewhere = moved.get(type);
        String name = type.getSimpleName().toString();
        if (elsewhere != null) {
            return new Type.Named(elsewhere.packageName(), elsewhere.names(), List.of(), null);
        }
        if (type.getNestingKind() == NestingKind.MEMBER
                && Javac.owner(type).getNestingKind() != NestingKind.ANONYMOUS) {
            return raw(Javac.owner(type)).nested(name);
        }
        return Type.Named.of(type.getNestingKind() == NestingKind.TOP_LEVEL ? javac.packageOf(type) : "", name);
    }

    /** The class of {@code type} with the type arguments of its enclosing types, but without its own. */
    public Type.Named withOwner(DeclaredType type) {
        return withOwner(type, Mode.UPWARD);
    }

    private Type.Named withOwner(DeclaredType type, Mode mode) {
        TypeElement element = Javac.element(type);
        Type.Named raw = raw(element);
        if (type.getTypeArguments().isEmpty() && !element.getTypeParameters().isEmpty()) {
            return raw;
        }
        if (Javac.isInnerMember(element)
                && type.getEnclosingType().getKind() == TypeKind.DECLARED
                && !isAnonymous(type.getEnclosingType())) {
            return declared((DeclaredType) type.getEnclosingType(), mode).nested(raw.simpleName());
        }
        return moved.getOrDefault(element, raw);
    }

    private Type read(TypeMirror type, Mode mode) {
        return switch (type.getKind()) {
            case ARRAY -> new Type.Array(read(((ArrayType) type).getComponentType(), mode));
            case DECLARED ->
                isAnonymous(type) || isForeign(type) ? read(parent(type), mode) : declared((DeclaredType) type, mode);
            case TYPEVAR ->
                isCapture(type)
                        ? project((TypeVariable) type, mode)
                        : new Type.Variable(requireNonNull(variables.get(((TypeVariable) type).asElement())));
            case INTERSECTION, UNION ->
                components(type).stream()
                        .map(side -> read(side, mode))
                        .filter(side -> !side.equals(Type.OBJECT))
                        .findFirst()
                        .orElse(Type.OBJECT);
            case WILDCARD -> read(requireNonNullElse(((WildcardType) type).getExtendsBound(), object()), mode);
            case NULL -> Type.OBJECT;
            case ERROR ->
                throw new Refusal(
                        new Finding(Problem.INTERNAL, "Fermata could not resolve " + type + ".", -1, -1, true));
            default -> new Type.Primitive(type.getKind().name().toLowerCase(Locale.ROOT));
        };
    }

    private Type project(TypeVariable capture, Mode mode) {
        if (!projecting.add(capture.asElement())) {
            return mode == Mode.GROUND ? erased(capture) : Type.OBJECT;
        }
        try {
            return read(capture.getUpperBound(), mode);
        } finally {
            projecting.remove(capture.asElement());
        }
    }

    private Type.Named declared(DeclaredType type, Mode mode) {
        return withOwner(type, mode)
                .with(type.getTypeArguments().stream()
                        .map(argument -> argument(argument, mode))
                        .toList());
    }

    private Type argument(TypeMirror type, Mode mode) {
        boolean isWildcard = type.getKind() == TypeKind.WILDCARD;
        if (!isWildcard && (mode == Mode.GROUND || isExact(type))) {
            return read(type, mode);
        }
        TypeMirror lower = isWildcard
                ? ((WildcardType) type).getSuperBound()
                : isCapture(type) ? ((TypeVariable) type).getLowerBound() : null;
        if (lower != null && lower.getKind() != TypeKind.NULL && (mode == Mode.GROUND || isExact(lower))) {
            return new Type.Wildcard(read(lower, mode), false);
        }
        return new Type.Wildcard(read(type, mode), true);
    }

    private TypeMirror bound(TypeMirror type) {
        return isCapture(type) ? bound(((TypeVariable) type).getUpperBound()) : type;
    }

    private List<? extends TypeMirror> components(TypeMirror type) {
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

    private Stream<TypeMirror> nameableParents(TypeMirror type) {
        return isForeign(type)
                ? javac.types().directSupertypes(type).stream().flatMap(this::nameableParents)
                : Stream.of(type);
    }

    private TypeMirror parent(TypeMirror type) {
        List<TypeMirror> parents = List.copyOf(javac.types().directSupertypes(type));
        return parents.stream()
                .filter(parent -> !Javac.isNamed(parent, "java.lang.Object"))
                .findFirst()
                .orElse(object());
    }

    public static boolean isAnonymous(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED && Javac.element(type).getNestingKind() == NestingKind.ANONYMOUS;
    }

    /** A package-private class of another package, which inference can bring up though the user cannot name it. */
    public boolean isForeign(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED
                && !javac.packageOf(Javac.element(type)).equals(packageName)
                && Stream.of(Modifier.PUBLIC, Modifier.PROTECTED)
                        .noneMatch(modifier -> Javac.is(Javac.element(type), modifier));
    }

    private boolean isVisible(TypeElement type) {
        return Javac.is(type, Modifier.PUBLIC)
                || (!Javac.is(type, Modifier.PRIVATE) && javac.packageOf(type).equals(packageName));
    }

    private TypeMirror object() {
        return javac.elements().getTypeElement("java.lang.Object").asType();
    }
}
