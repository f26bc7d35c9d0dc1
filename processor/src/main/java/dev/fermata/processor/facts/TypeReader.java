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
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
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
    private final HiddenTypes hidden;
    private final Function<TypeElement, Refusal> unnameable;
    private final Consumer<Element> onUse;
    private final Map<Element, String> variables = new LinkedHashMap<>();
    private final Map<Element, String> standIns = new HashMap<>();
    private final Map<Element, Type.Named> moved = new HashMap<>();
    private final Names variableNames = new Names(Set.of());
    private final Set<Element> projecting = new HashSet<>();

    public TypeReader(
            Javac javac, HiddenTypes hidden, Function<TypeElement, Refusal> unnameable, Consumer<Element> onUse) {
        this.javac = javac;
        this.hidden = hidden;
        this.unnameable = unnameable;
        this.onUse = onUse;
    }

    /** A reader for another generated declaration, which has type variables of its own. */
    public TypeReader fresh() {
        return new TypeReader(javac, hidden, unnameable, onUse);
    }

    public HiddenTypes hidden() {
        return hidden;
    }

    /** Whether any hidden class is in use. */
    public boolean hasStandIns() {
        return !standIns.isEmpty();
    }

    /** Brings into scope the type variables of {@code receiver}, if any, and of a method of this type. */
    public List<TypeParameter> declare(@Nullable TypeElement receiver, List<? extends TypeVariable> ofMethod) {
        return declare(receiver, ofMethod, List.of());
    }

    /** The same, and then the stand-ins for the hidden classes in their bounds and in {@code used}. */
    public List<TypeParameter> declare(
            @Nullable TypeElement receiver, List<? extends TypeVariable> ofMethod, List<? extends TypeMirror> used) {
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
        List<TypeParameter> added = declareStandIns(Stream.concat(all.stream(), used.stream()));
        return Stream.concat(all.stream().map(this::parameter), added.stream()).toList();
    }

    /** Brings into scope the stand-ins that {@code used} needs, and gives those that are new. */
    public List<TypeParameter> declareStandIns(Stream<? extends TypeMirror> used) {
        List<TypeElement> added = new ArrayList<>();
        for (List<TypeElement> found = hidden.in(used); !found.isEmpty(); ) {
            List<TypeElement> fresh =
                    found.stream().filter(type -> !standIns.containsKey(type)).toList();
            for (TypeElement type : fresh) {
                onUse.accept(type);
                standIns.put(type, variableNames.claim(type.getSimpleName().toString()));
            }
            added.addAll(fresh);
            found = hidden.in(fresh.stream().flatMap(type -> hidden.boundsOf(type).stream()));
        }
        return added.stream()
                .map(type -> new TypeParameter(
                        requireNonNull(standIns.get(type)),
                        hidden.boundsOf(type).stream().map(this::upward).toList()))
                .toList();
    }

    /** The declaration of a type variable that is in scope. */
    public TypeParameter parameter(TypeVariable variable) {
        // Eclipse's compiler gives a variable with several bounds as its own upper bound.
        List<? extends TypeMirror> declared = variable.getUpperBound() instanceof TypeVariable upper
                        && upper.asElement().equals(variable.asElement())
                ? ((TypeParameterElement) variable.asElement()).getBounds()
                : TypeParts.components(variable.getUpperBound());
        List<Type> bounds = declared.stream()
                .map(this::upward)
                .filter(bound -> !bound.equals(Type.OBJECT) && (declared.size() == 1 || bound instanceof Type.Named))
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

    /** An exception for a {@code throws} clause, where a caller would infer a stand-in to be unchecked. */
    public Type thrown(TypeMirror type) {
        return upward(type.getKind() == TypeKind.DECLARED ? hidden.erasureOfStandIn(type) : type);
    }

    /** The sides of {@code type} if it is at heart an intersection; else nothing. */
    public List<Type> intersection(TypeMirror type) {
        List<Type> sides = TypeParts.components(bound(type)).stream()
                .flatMap(this::nameableParents)
                .map(this::upward)
                .filter(side -> !side.equals(Type.OBJECT))
                .distinct()
                .toList();
        return sides.size() > 1 && sides.stream().allMatch(Type.Named.class::isInstance) ? sides : List.of();
    }

    /** Whether {@link #upward} loses nothing. */
    public boolean isExact(TypeMirror type) {
        return !TypeParts.mentions(
                type,
                t -> isCapture(t)
                        || isForeign(t)
                        || t.getKind() == TypeKind.INTERSECTION
                        || t.getKind() == TypeKind.UNION
                        || TypeParts.isAnonymous(t));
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
            return TypeParts.components(upper).stream().anyMatch(this::escapesBounds);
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
                        TypeParts.components(((TypeVariable) parameter.getKey().asType()).getUpperBound()).stream())
                .anyMatch(bound -> TypeParts.mentions(
                        bound, t -> t instanceof TypeVariable other && isOpen.getOrDefault(other.asElement(), false)));
    }

    /** Refuses the method unless the companion may name {@code type}. */
    private void requireNameable(TypeElement type) {
        if (!Javac.isInBody(type) && !isNameable(type)) {
            throw unnameable.apply(type);
        }
    }

    public boolean isNameable(TypeElement type) {
        return hidden.isNameable(type);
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
                && !TypeParts.isAnonymous(type.getEnclosingType())) {
            return declared((DeclaredType) type.getEnclosingType(), mode).nested(raw.simpleName());
        }
        return moved.getOrDefault(element, raw);
    }

    private Type read(TypeMirror type, Mode mode) {
        return switch (type.getKind()) {
            case ARRAY -> new Type.Array(read(((ArrayType) type).getComponentType(), mode));
            case DECLARED ->
                TypeParts.isAnonymous(type) || isForeign(type)
                        ? read(parent(type), mode)
                        : standIns.containsKey(Javac.element(type))
                                ? new Type.Variable(requireNonNull(standIns.get(Javac.element(type))))
                                : declared((DeclaredType) type, mode);
            case TYPEVAR ->
                isCapture(type)
                        ? project((TypeVariable) type, mode)
                        : new Type.Variable(requireNonNull(variables.get(((TypeVariable) type).asElement())));
            case INTERSECTION, UNION ->
                TypeParts.components(type).stream()
                        .sorted(Comparator.comparing(side -> !hidden.erasesToOne(side)))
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
        if (hidden.boundsParameterOf(Javac.element(type))) {
            return raw(Javac.element(type));
        }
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

    /** A package-private class of another package, which inference can bring up though the user cannot name it. */
    public boolean isForeign(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED && hidden.isForeign(Javac.element(type));
    }

    private TypeMirror object() {
        return javac.elements().getTypeElement("java.lang.Object").asType();
    }
}
