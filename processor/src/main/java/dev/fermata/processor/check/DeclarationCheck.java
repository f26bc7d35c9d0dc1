package dev.fermata.processor.check;

import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** The rules on where a suspending method may be declared. */
final class DeclarationCheck {
    private final Javac javac;
    private final Sink sink;

    DeclarationCheck(Javac javac, Sink sink) {
        this.javac = javac;
        this.sink = sink;
    }

    void method(ExecutableElement method, TreePath at) {
        TypeElement owner = Javac.owner(method);
        String name = method.getSimpleName().toString();
        if (Suspending.isHidden(owner)) {
            sink.report(
                    Problem.HIDDEN_CLASS,
                    at,
                    name
                            + " suspends, but no companion can name its private, local or anonymous class. Make the class a package-private member or top-level class, or use a lambda.");
        }
        if (isMain(method)) {
            sink.report(
                    Problem.MAIN,
                    at,
                    "main cannot suspend, because the JVM calls it as a plain method. Move its body to another @Suspend method m, and call runBlocking("
                            + Suspending.companionName(owner) + ".m()).");
        }
        for (TypeElement ancestor : javac.supertypes(owner)) {
            if (overridesPlain(method, ancestor, owner, at)) {
                break;
            }
        }
        if (Suspending.has(method, Suspending.GENERATOR) && Suspending.yielder(method) == null) {
            sink.report(
                    Problem.GENERATOR,
                    at,
                    "The generator " + name
                            + " must return void and have exactly one parameter of type Yielder<T> or Emitter<T>.");
        }
        if (Stream.of(Suspending.STEP, Suspending.UNDO, Suspending.GENERATOR)
                        .filter(role -> Suspending.has(method, role))
                        .count()
                > 1) {
            sink.report(
                    Problem.STEPS,
                    at,
                    name + " can be only one of a step, an undo and a generator. Keep one annotation.");
        }
        ExecutableElement twin = Suspending.handWrittenTwin(javac, method);
        if (twin != null
                && (!Javac.isNamed(twin.getReturnType(), "java.lang.Object")
                        || Javac.is(twin, Modifier.STATIC) != Javac.is(method, Modifier.STATIC))) {
            sink.report(
                    Problem.TWIN_MISMATCH,
                    at,
                    "The overload of " + name
                            + " that takes a Continuation is its twin. Make it return Object, and static only if "
                            + name + " is; or rename it.");
        } else if (twin != null && !takesContinuationOf(twin, method)) {
            sink.report(
                    Problem.TWIN_MISMATCH,
                    at,
                    "The overload of " + name
                            + " that takes a Continuation is its twin. Declare that parameter as Continuation<? super R>, where R is the boxed result of "
                            + name + "; or rename it.");
        } else if (twin != null && throwsMore(twin, method)) {
            sink.report(
                    Problem.TWIN_MISMATCH,
                    at,
                    "The overload of " + name
                            + " that takes a Continuation is its twin, and declares a checked exception that " + name
                            + " does not. Give both the same throws clause.");
        }
    }

    private boolean throwsMore(ExecutableElement twin, ExecutableElement method) {
        return twin.getThrownTypes().stream()
                .filter(type -> type.getKind() == TypeKind.DECLARED && !javac.isUnchecked(type))
                .anyMatch(type -> method.getThrownTypes().stream()
                        .noneMatch(own -> javac.types().isSubtype(type, own)));
    }

    private boolean takesContinuationOf(ExecutableElement twin, ExecutableElement method) {
        TypeMirror result = method.getReturnType();
        if (!twin.getTypeParameters().isEmpty()
                || !method.getTypeParameters().isEmpty()
                || result.getKind() == TypeKind.VOID) {
            return true;
        }
        Types types = javac.types();
        TypeMirror taken =
                twin.getParameters().get(method.getParameters().size()).asType();
        TypeMirror given =
                types.getDeclaredType(Javac.element(taken), types.getWildcardType(null, javac.boxed(result)));
        return types.isAssignable(types.capture(given), taken);
    }

    void type(TypeElement type, TreePath at) {
        if (Suspending.isHidden(type) && Suspending.has(type, Suspending.STEPS)) {
            sink.report(
                    Problem.HIDDEN_CLASS,
                    at,
                    type.getSimpleName()
                            + " has @Steps, but no companion can name a private or local class. Make it a package-private member or top-level class.");
        }
        inheritance(type, at);
    }

    /** A class may make an inherited suspending method implement a plain one of an interface that it adds. */
    private void inheritance(TypeElement type, TreePath at) {
        if (type.getInterfaces().isEmpty()
                || type.getSuperclass().getKind() != TypeKind.DECLARED
                || Javac.isNamed(type.getSuperclass(), "java.lang.Object")) {
            return;
        }
        Set<TypeElement> inherited = javac.supertypes(Javac.element(type.getSuperclass()));
        List<ExecutableElement> own = ElementFilter.methodsIn(type.getEnclosedElements());
        for (TypeElement parent : inherited) {
            for (ExecutableElement method :
                    parent.getKind().isClass() ? Suspending.methodsOf(parent) : List.<ExecutableElement>of()) {
                if (own.stream().noneMatch(other -> javac.elements().overrides(other, method, type))) {
                    javac.supertypes(type).stream()
                            .filter(added -> added.getKind().isInterface() && !inherited.contains(added))
                            .forEach(added -> overridesPlain(method, added, type, at));
                }
            }
        }
    }

    private boolean overridesPlain(ExecutableElement method, TypeElement ancestor, TypeElement in, TreePath at) {
        for (ExecutableElement other : ElementFilter.methodsIn(ancestor.getEnclosedElements())) {
            if (other.getSimpleName().equals(method.getSimpleName())
                    && !Suspending.is(other)
                    && javac.elements().overrides(method, other, in)) {
                sink.report(
                        Problem.OVERRIDES_PLAIN,
                        at,
                        Javac.owner(method).getSimpleName() + "." + method.getSimpleName() + " suspends, but overrides "
                                + ancestor.getSimpleName() + "." + other.getSimpleName()
                                + ", whose callers cannot wait. "
                                + (javac.trees().getTree(other) != null
                                        ? "Mark that method @Suspend too, or give this one another name."
                                        : "Give this one another name, and start its entry point from a plain override."));
                return true;
            }
        }
        return false;
    }

    private static boolean isMain(ExecutableElement method) {
        List<? extends VariableElement> parameters = method.getParameters();
        boolean launchable = parameters.isEmpty()
                || (parameters.size() == 1
                        && parameters.get(0).asType() instanceof ArrayType array
                        && Javac.isNamed(array.getComponentType(), "java.lang.String"));
        return method.getSimpleName().contentEquals("main")
                && method.getReturnType().getKind() == TypeKind.VOID
                && !Javac.is(method, Modifier.PRIVATE)
                && launchable;
    }
}
