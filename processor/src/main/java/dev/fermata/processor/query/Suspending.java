package dev.fermata.processor.query;

import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fermata.convention.Convention;
import dev.fermata.processor.model.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** What makes a method suspending, and where its twin is. */
public final class Suspending {
    public static final String SUSPEND = "dev.fermata.annotation.Suspend";
    public static final String STEP = "dev.fermata.annotation.Step";
    public static final String STEPS = "dev.fermata.annotation.Steps";
    public static final String UNDO = "dev.fermata.annotation.Undo";
    public static final String STEP_PARAMETERS = "dev.fermata.linkage.StepParameters";
    public static final String NEEDS_CLOSING = "dev.fermata.linkage.NeedsClosing";
    public static final String GENERATOR = "dev.fermata.annotation.Generator";
    public static final String COROUTINES = "dev.fermata.Coroutines";
    public static final String BLOCK = "dev.fermata.Block";
    public static final String CLOSEABLE = "dev.fermata.SuspendCloseable";
    public static final String SEQUENCE = "dev.fermata.Sequence";
    public static final String YIELDER = "dev.fermata.Yielder";
    public static final String EMITTER = "dev.fermata.flow.Emitter";
    public static final String FLOW = "dev.fermata.flow.Flow";
    public static final String CHANNEL = "dev.fermata.Channel";
    public static final String CONTINUATION = "dev.fermata.core.Continuation";

    private static final String PERFORM = "perform";

    private Suspending() {}

    public static boolean is(@Nullable Element element) {
        return element != null
                && element.getKind() == ElementKind.METHOD
                && !element.getAnnotationMirrors().isEmpty()
                && (has(element, SUSPEND) || has(element, STEP) || has(element, UNDO) || has(element, GENERATOR));
    }

    public static boolean has(Element element, String annotation) {
        return annotation(element, annotation) != null;
    }

    public static @Nullable AnnotationMirror annotation(Element element, String name) {
        return element.getAnnotationMirrors().stream()
                .filter(a -> Javac.isNamed(a.getAnnotationType(), name))
                .findFirst()
                .orElse(null);
    }

    /** The strings that an annotation gives for {@code key}, which is one string or an array of them. */
    public static List<String> strings(@Nullable AnnotationMirror annotation, String key) {
        return Stream.ofNullable(annotation)
                .flatMap(present -> present.getElementValues().entrySet().stream())
                .filter(entry -> entry.getKey().getSimpleName().contentEquals(key))
                .<Object>flatMap(entry -> entry.getValue().getValue() instanceof List<?> list
                        ? list.stream()
                        : Stream.of(entry.getValue()))
                .map(value -> String.valueOf(((AnnotationValue) value).getValue()))
                .toList();
    }

    /** Whether the processor writes a companion for {@code type}. */
    public static boolean needsCompanion(TypeElement type) {
        return !isHidden(type) && (!methodsOf(type).isEmpty() || has(type, STEPS));
    }

    /** The name of the method that spells out the steps of {@code type}, which no entry point may share. */
    public static String performName(TypeElement type) {
        Set<String> taken = methodsOf(type).stream()
                .map(method -> method.getSimpleName().toString())
                .collect(Collectors.toSet());
        return taken.contains(PERFORM) ? new Names(taken).invent(PERFORM + "Steps") : PERFORM;
    }

    /** If {@code method} is the {@code run} of some steps, the method beside it that suspending code calls; else null. */
    public static @Nullable ExecutableElement performOf(ExecutableElement method) {
        return method.getSimpleName().contentEquals("run")
                ? methodsOf(Javac.owner(method)).stream()
                        .filter(other -> isPerform(other)
                                && other.getParameters()
                                        .toString()
                                        .equals(method.getParameters().toString()))
                        .findFirst()
                        .orElse(null)
                : null;
    }

    /** A companion has no other suspending method. */
    public static boolean isPerform(ExecutableElement method) {
        return method.getSimpleName().toString().startsWith(PERFORM)
                && Javac.is(method, Modifier.STATIC)
                && Javac.owner(method).getSimpleName().toString().endsWith(Convention.companion(List.of()));
    }

    public static List<ExecutableElement> methodsOf(TypeElement type) {
        return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(Suspending::is)
                .toList();
    }

    /** The overload of {@code method} that has a continuation as a further parameter, or null. */
    public static @Nullable ExecutableElement handWrittenTwin(Javac javac, ExecutableElement method) {
        List<? extends VariableElement> parameters = method.getParameters();
        int count = parameters.size();
        Types types = javac.types();
        return ElementFilter.methodsIn(Javac.owner(method).getEnclosedElements()).stream()
                .filter(other -> other.getSimpleName().equals(method.getSimpleName())
                        && other.getParameters().size() == count + 1)
                .filter(other -> !is(other)
                        && Javac.isNamed(other.getParameters().get(count).asType(), CONTINUATION))
                .filter(other -> IntStream.range(0, count)
                        .allMatch(i -> types.isSameType(
                                types.erasure(parameters.get(i).asType()),
                                types.erasure(other.getParameters().get(i).asType()))))
                .findFirst()
                .orElse(null);
    }

    public static boolean returnsBlock(ExecutableElement method) {
        return Javac.isNamed(method.getReturnType(), BLOCK);
    }

    public static boolean isOverridable(ExecutableElement method) {
        return Stream.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL)
                        .noneMatch(modifier -> Javac.is(method, modifier))
                && !Javac.is(Javac.owner(method), Modifier.FINAL);
    }

    /** Whether no companion can name {@code type}: it is, or is inside, a private, local or anonymous class. */
    public static boolean isHidden(TypeElement type) {
        return Javac.nest(type).stream()
                .anyMatch(t -> Javac.is(t, Modifier.PRIVATE)
                        || t.getNestingKind() == NestingKind.LOCAL
                        || t.getNestingKind() == NestingKind.ANONYMOUS);
    }

    public static String companionName(TypeElement type) {
        List<TypeElement> nest = Javac.nest(type);
        Collections.reverse(nest);
        return Convention.companion(
                nest.stream().map(level -> level.getSimpleName().toString()).toList());
    }

    public static String qualifiedCompanionName(Javac javac, TypeElement type) {
        String packageName = javac.packageOf(type);
        return (packageName.isEmpty() ? "" : packageName + ".") + companionName(type);
    }

    /** The parameter of a well-formed generator through which it emits, a yielder or an emitter; or null. */
    public static @Nullable VariableElement yielder(ExecutableElement method) {
        List<? extends VariableElement> yielders = method.getParameters().stream()
                .filter(p -> Javac.isNamed(p.asType(), YIELDER) || Javac.isNamed(p.asType(), EMITTER))
                .toList();
        boolean wellFormed = has(method, GENERATOR)
                && method.getReturnType().getKind() == TypeKind.VOID
                && yielders.size() == 1
                && !((DeclaredType) yielders.get(0).asType()).getTypeArguments().isEmpty();
        return wellFormed ? yielders.get(0) : null;
    }

    /** Whether {@code method} is a generator that gives a flow, and so may suspend on anything. */
    public static boolean givesFlow(ExecutableElement method) {
        VariableElement out = yielder(method);
        return out != null && Javac.isNamed(out.asType(), EMITTER);
    }

    /** Whether {@code method} is a generator that may suspend only by emitting. */
    public static boolean givesSequence(ExecutableElement method) {
        return has(method, GENERATOR)
                && method.getParameters().stream().noneMatch(p -> Javac.isNamed(p.asType(), EMITTER));
    }

    /** Whether only a generator with a {@code Yielder} may call {@code method}. */
    public static boolean emitsToYielder(ExecutableElement method) {
        return givesSequence(method) || Javac.isNamed(Javac.owner(method).asType(), YIELDER);
    }

    /** Whether this is the {@code each()} of a flow or a channel, or an entry point or a twin of that. */
    public static boolean isEach(@Nullable Element element) {
        return element instanceof ExecutableElement method
                && method.getSimpleName().contentEquals("each")
                && Stream.of(FLOW, CHANNEL, Convention.companion(List.of(FLOW)))
                        .anyMatch(name -> Javac.isNamed(Javac.owner(method).asType(), name));
    }

    /** Whether {@code method} is one of the primitives that only read the caller's context. */
    public static boolean neverSuspends(ExecutableElement method) {
        return Javac.isNamed(Javac.owner(method).asType(), COROUTINES)
                && Stream.of("ensureActive", "coroutineContext").anyMatch(method.getSimpleName()::contentEquals);
    }

    /**
     * The {@code close} of {@code SuspendCloseable}, if the resource of a {@code try} is one; else null. The type of its
     * value counts too, where its variable is only an {@code AutoCloseable}.
     */
    public static @Nullable ExecutableElement closeOf(Javac javac, TreePath resource) {
        Stream<Tree> parts = resource.getLeaf() instanceof VariableTree variable
                ? Stream.of(variable, variable.getInitializer())
                : Stream.of(resource.getLeaf());
        return parts.filter(Objects::nonNull)
                .map(part -> javac.trees()
                        .getTypeMirror(part == resource.getLeaf() ? resource : new TreePath(resource, part)))
                .filter(Objects::nonNull)
                .filter(type -> isCloseable(javac, type))
                .flatMap(type -> methodsOf(javac.elements().getTypeElement(CLOSEABLE)).stream())
                .filter(method -> method.getSimpleName().contentEquals("close"))
                .findFirst()
                .orElse(null);
    }

    private static boolean isCloseable(Javac javac, TypeMirror type) {
        return switch (type.getKind()) {
            case TYPEVAR -> isCloseable(javac, ((TypeVariable) type).getUpperBound());
            case INTERSECTION ->
                ((IntersectionType) type).getBounds().stream().anyMatch(side -> isCloseable(javac, side));
            default -> javac.isA(type, CLOSEABLE);
        };
    }

    /** The interfaces that a lambda of this type implements. */
    public static List<DeclaredType> interfacesOf(@Nullable TypeMirror target) {
        if (target == null || (target.getKind() != TypeKind.DECLARED && target.getKind() != TypeKind.INTERSECTION)) {
            return List.of();
        }
        List<? extends TypeMirror> all =
                target.getKind() == TypeKind.INTERSECTION ? ((IntersectionType) target).getBounds() : List.of(target);
        return all.stream()
                .filter(t -> t.getKind() == TypeKind.DECLARED
                        && Javac.element(t).getKind().isInterface())
                .map(DeclaredType.class::cast)
                .toList();
    }

    /** The method that a lambda of this type implements, or null if the type is erroneous. */
    public static @Nullable ExecutableElement functionalMethod(Javac javac, @Nullable TypeMirror target) {
        for (DeclaredType type : interfacesOf(target)) {
            TypeElement element = Javac.element(type);
            List<ExecutableElement> seen = new ArrayList<>(ElementFilter.methodsIn(
                    javac.elements().getTypeElement("java.lang.Object").getEnclosedElements()));
            seen.removeIf(method -> !Javac.is(method, Modifier.PUBLIC));
            List<ExecutableElement> all = javac.supertypes(element).stream()
                    .filter(t -> t.getKind().isInterface())
                    .flatMap(t -> ElementFilter.methodsIn(t.getEnclosedElements()).stream())
                    .toList();
            for (ExecutableElement method : all) {
                if (Javac.is(method, Modifier.ABSTRACT)
                        && seen.stream()
                                .noneMatch(o -> o.getSimpleName().equals(method.getSimpleName())
                                        && javac.types()
                                                .isSubsignature(
                                                        (ExecutableType) method.asType(), (ExecutableType) o.asType()))
                        && all.stream()
                                .noneMatch(other -> javac.elements().overrides(other, method, element)
                                        && javac.isSubclass(Javac.owner(other), Javac.owner(method)))) {
                    return method;
                }
            }
        }
        return null;
    }
}
