package dev.fermata.processor.facts;

import com.sun.source.tree.ExpressionTree;
import dev.fermata.processor.query.Javac;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * Tells when a call could select another overload in the companion. A lambda fits only functional interfaces, but what
 * stands for it there may have a type, and then fits every supertype as well.
 */
public final class Overloads {
    private final Invocation call;
    private final Javac javac;

    private Overloads(Invocation call) {
        this.call = call;
        this.javac = call.body().javac();
    }

    /** Whether another method of {@code searched} could win, once the arguments that {@code isTyped} have a type. */
    public static boolean mayChange(Invocation call, TypeMirror searched, Predicate<ExpressionTree> isTyped) {
        List<Integer> typed = IntStream.range(0, call.arguments().size())
                .filter(i -> isTyped.test(call.arguments().get(i)))
                .boxed()
                .toList();
        Overloads overloads = new Overloads(call);
        return !typed.isEmpty()
                && overloads
                        .rivals(searched)
                        .anyMatch(rival -> typed.stream().anyMatch(i -> overloads.gains(rival, i)));
    }

    private Stream<ExecutableElement> rivals(TypeMirror searched) {
        ExecutableElement method = call.method();
        TypeMirror erased = javac.types().erasure(searched);
        Set<TypeElement> homes = new LinkedHashSet<>(List.of(Javac.owner(method)));
        if (method.getKind() == ElementKind.METHOD && erased.getKind() == TypeKind.DECLARED) {
            homes.addAll(javac.supertypes(Javac.element(erased)));
        }
        int count = call.arguments().size();
        return homes.stream()
                .flatMap(home -> home.getEnclosedElements().stream())
                .filter(other -> other.getKind() == method.getKind() && !other.equals(method))
                .filter(other -> other.getSimpleName().equals(method.getSimpleName()))
                .map(ExecutableElement.class::cast)
                .filter(other -> (other.isVarArgs() && call.spreads())
                        ? other.getParameters().size() <= count + 1
                        : other.getParameters().size() == count);
    }

    private boolean gains(ExecutableElement rival, int index) {
        Types types = javac.types();
        TypeMirror given = types.erasure(call.body().type(call.arguments().get(index)));
        TypeMirror taken = parameter(rival, index);
        if (!types.isSubtype(given, taken) || types.isSameType(given, taken)) {
            return false;
        }
        // Where the two differ in nothing else, the chosen one stays the more specific.
        return rival.isVarArgs()
                || call.method().isVarArgs()
                || IntStream.range(0, call.arguments().size())
                        .anyMatch(
                                i -> i != index && !types.isSameType(parameter(rival, i), parameter(call.method(), i)));
    }

    private TypeMirror parameter(ExecutableElement method, int index) {
        int last = method.getParameters().size() - 1;
        TypeMirror type = method.getParameters().get(Math.min(index, last)).asType();
        return javac.types()
                .erasure(method.isVarArgs() && index >= last ? ((ArrayType) type).getComponentType() : type);
    }
}
