package dev.fermata.processor.read.steps;

import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Lists the steps and undos of a type in their order. */
final class StepFinder {
    private final Javac javac;
    private final TypeElement host;

    StepFinder(Javac javac, TypeElement host) {
        this.javac = javac;
        this.host = host;
    }

    /** Those that the type declares. */
    List<StepMethod> own() {
        return in(List.of(host));
    }

    /** The inherited ones first, in the order of the {@code extends} clause. An override keeps the place of its step. */
    List<StepMethod> all() {
        Set<TypeElement> types = new LinkedHashSet<>();
        addAfterItsParents(host, types);
        return in(types);
    }

    /** Whether {@code own} overrides a method that is a step or an undo already. */
    boolean overridesOne(StepMethod own) {
        return javac.supertypes(host).stream()
                .skip(1)
                .flatMap(type -> Suspending.methodsOf(type).stream())
                .anyMatch(other -> StepMethod.hasRole(other) && isSameMethod(own.annotated(), other));
    }

    private void addAfterItsParents(TypeElement type, Set<TypeElement> types) {
        if (!types.contains(type)) {
            Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                    .filter(parent -> parent.getKind() == TypeKind.DECLARED)
                    .forEach(parent -> addAfterItsParents(Javac.element(parent), types));
            types.add(type);
        }
    }

    private List<StepMethod> in(Collection<TypeElement> types) {
        List<StepMethod> found = new ArrayList<>();
        for (TypeElement type : types) {
            for (ExecutableElement method : Suspending.methodsOf(type)) {
                if (StepMethod.hasRole(method)) {
                    int place = IntStream.range(0, found.size())
                            .filter(i -> isSameMethod(method, found.get(i).annotated()))
                            .findFirst()
                            .orElse(-1);
                    if (place < 0) {
                        found.add(read(method, null));
                    } else {
                        found.set(place, read(method, found.get(place)));
                    }
                }
            }
        }
        return found;
    }

    /** What the annotation of an override leaves empty stays as it was. */
    private StepMethod read(ExecutableElement method, @Nullable StepMethod overridden) {
        boolean isStep = Suspending.has(method, Suspending.STEP);
        AnnotationMirror annotation = Suspending.annotation(method, isStep ? Suspending.STEP : Suspending.UNDO);
        ExecutableElement called = mostSpecific(method);
        return new StepMethod(
                method,
                called,
                typeOf(called),
                thrown(called),
                overridden != null && overridden.isUndo() == isStep,
                string(
                        annotation,
                        "value",
                        overridden == null ? method.getSimpleName().toString() : overridden.name()),
                string(annotation, "with", overridden == null ? "" : overridden.with()),
                parameterNames(method));
    }

    private static String string(@Nullable AnnotationMirror annotation, String key, String otherwise) {
        return Suspending.strings(annotation, key).stream()
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse(otherwise);
    }

    private ExecutableElement mostSpecific(ExecutableElement method) {
        ExecutableElement best = method;
        for (TypeElement type : javac.supertypes(host)) {
            for (ExecutableElement other : ElementFilter.methodsIn(type.getEnclosedElements())) {
                if (isSameMethod(other, best)
                        && !javac.isSubclass(Javac.owner(best), type)
                        && (javac.elements().overrides(other, best, host) || returnsLess(other, best))) {
                    best = other;
                }
            }
        }
        return best;
    }

    /** JLS 15.12.2.5: the checked exceptions that every declaration allows. */
    private List<TypeMirror> thrown(ExecutableElement called) {
        List<List<? extends TypeMirror>> clauses = Stream.concat(
                        Stream.of(called),
                        javac.supertypes(host).stream()
                                .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                                .filter(other -> isSameMethod(other, called)))
                .<List<? extends TypeMirror>>map(method -> typeOf(method).getThrownTypes())
                .toList();
        return clauses.stream()
                .<TypeMirror>flatMap(List::stream)
                .filter(type -> javac.isUnchecked(type)
                        || clauses.stream()
                                .allMatch(clause -> clause.stream()
                                        .anyMatch(own -> javac.types().isSubtype(type, own))))
                .toList();
    }

    /** Two interfaces may declare one method, and neither override the other. */
    private boolean returnsLess(ExecutableElement one, ExecutableElement other) {
        TypeMirror wide = typeOf(other).getReturnType();
        return wide.getKind() != TypeKind.VOID
                && !javac.types().isSubtype(wide, typeOf(one).getReturnType());
    }

    private boolean isSameMethod(ExecutableElement one, ExecutableElement other) {
        return one.getSimpleName().equals(other.getSimpleName())
                && Stream.of(one, other)
                        .noneMatch(method -> Javac.is(method, Modifier.STATIC) || Javac.is(method, Modifier.PRIVATE))
                && (javac.types().isSubsignature(typeOf(one), typeOf(other))
                        || javac.types().isSubsignature(typeOf(other), typeOf(one)));
    }

    private ExecutableType typeOf(ExecutableElement method) {
        return (ExecutableType) javac.types().asMemberOf((DeclaredType) host.asType(), method);
    }

    /**
     * A class file has no names for the parameters of an abstract method, unless it was compiled with
     * {@code -parameters}. So the entry point states them.
     */
    private List<String> parameterNames(ExecutableElement method) {
        List<String> own = StepMethod.namesOf(method.getParameters());
        ExecutableElement entry = areLost(method, own) ? entryPointOf(method) : null;
        if (entry == null) {
            return own;
        }
        List<String> stated = Suspending.strings(Suspending.annotation(entry, Suspending.STEP_PARAMETERS), "value");
        return stated.size() == own.size() ? stated : own;
    }

    /** Whether {@code names} are only those that javac makes up. */
    boolean areLost(ExecutableElement method, List<String> names) {
        return !names.isEmpty()
                && !javac.isKnownSource(Javac.owner(method))
                && names.stream().allMatch(name -> name.matches("arg\\d+"));
    }

    private @Nullable ExecutableElement entryPointOf(ExecutableElement method) {
        TypeElement companion =
                javac.elements().getTypeElement(Suspending.qualifiedCompanionName(javac, Javac.owner(method)));
        List<String> wanted = erased(Signatures.erasedTwinParameters(javac, method).stream());
        return Stream.ofNullable(companion)
                .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                .filter(entry -> entry.getSimpleName().equals(method.getSimpleName())
                        && wanted.equals(erased(entry.getParameters().stream().map(Element::asType))))
                .findFirst()
                .orElse(null);
    }

    private List<String> erased(Stream<TypeMirror> types) {
        return types.map(type -> Signatures.typeName(javac, javac.types().erasure(type)))
                .toList();
    }
}
