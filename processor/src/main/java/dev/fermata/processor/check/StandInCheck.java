package dev.fermata.processor.check;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import dev.fermata.convention.Convention;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * An entry point has a type variable for each private class in its method's signature. This refuses a call for which javac
 * has inferred a type that the value does not have, as it will to reach the most specific overload.
 */
final class StandInCheck {
    private final Javac javac;
    private final Sink sink;

    StandInCheck(Javac javac, Sink sink) {
        this.javac = javac;
        this.sink = sink;
    }

    void call(ExecutableElement entry, TreePath call) {
        if (entry.getTypeParameters().isEmpty()
                || !Javac.owner(entry).getSimpleName().toString().endsWith(Convention.companion(List.of()))
                || !(javac.trees()
                                .getTypeMirror(
                                        new TreePath(call, ((MethodInvocationTree) call.getLeaf()).getMethodSelect()))
                        instanceof ExecutableType inferred)) {
            return;
        }
        HiddenTypes hidden = new HiddenTypes(javac, javac.packageOf(entry));
        List<TypeElement> classes = hidden.in(hostsAround(call)
                .filter(host -> Javac.owner(entry).getSimpleName().contentEquals(Suspending.companionName(host)))
                .flatMap(host -> Suspending.methodsOf(host).stream())
                .filter(method ->
                        method.getSimpleName().equals(entry.getSimpleName()) || Suspending.has(method, Suspending.STEP))
                .map(Element::asType));
        Map<String, TypeMirror> arguments = new HashMap<>();
        match(entry.getReturnType(), inferred.getReturnType(), arguments);
        for (int i = 0;
                i
                        < Math.min(
                                entry.getParameters().size(),
                                inferred.getParameterTypes().size());
                i++) {
            match(
                    entry.getParameters().get(i).asType(),
                    inferred.getParameterTypes().get(i),
                    arguments);
        }
        for (TypeElement type : classes) {
            TypeMirror taken = arguments.get(type.getSimpleName().toString());
            if (taken != null && !fits(type, taken, entry)) {
                sink.report(
                        Problem.DIFFERS,
                        call,
                        Javac.owner(entry).getSimpleName() + " cannot name " + type.getSimpleName()
                                + ", and here javac takes "
                                + taken + " for it. Assign the result to a variable that is declared with "
                                + type.getSimpleName() + ", and pass only values of that type.");
            }
        }
    }

    /** A subclass is as good as the class for a parameter, and not for a result. */
    private boolean fits(TypeElement type, TypeMirror taken, ExecutableElement entry) {
        Types types = javac.types();
        boolean isGiven = TypeParts.mentions(
                entry.getReturnType(),
                t -> t instanceof TypeVariable v
                        && v.asElement().getSimpleName().equals(type.getSimpleName()));
        return TypeParts.components(taken).stream()
                        .allMatch(side -> types.isSubtype(types.erasure(type.asType()), types.erasure(side)))
                || (!isGiven && types.isSubtype(types.erasure(taken), types.erasure(type.asType())));
    }

    /** Only code in the file of a private class can use it. */
    private Stream<TypeElement> hostsAround(TreePath call) {
        TreePath file = new TreePath(call.getCompilationUnit());
        return call.getCompilationUnit().getTypeDecls().stream()
                .map(tree -> javac.trees().getElement(new TreePath(file, tree)))
                .flatMap(element -> element instanceof TypeElement type
                        ? Stream.concat(Stream.of(type), hostsIn(type))
                        : Stream.empty());
    }

    private static Stream<TypeElement> hostsIn(Element scope) {
        return ElementFilter.typesIn(scope.getEnclosedElements()).stream()
                .flatMap(type -> Stream.concat(Stream.of(type), hostsIn(type)));
    }

    private static void match(
            @Nullable TypeMirror declared, @Nullable TypeMirror inferred, Map<String, TypeMirror> arguments) {
        if (declared instanceof TypeVariable variable && inferred != null) {
            arguments.putIfAbsent(variable.asElement().getSimpleName().toString(), inferred);
        } else if (declared instanceof ArrayType array && inferred instanceof ArrayType other) {
            match(array.getComponentType(), other.getComponentType(), arguments);
        } else if (declared instanceof WildcardType wildcard && inferred instanceof WildcardType other) {
            match(wildcard.getExtendsBound(), other.getExtendsBound(), arguments);
        } else if (declared instanceof DeclaredType type && inferred instanceof DeclaredType other) {
            for (int i = 0;
                    i
                            < Math.min(
                                    type.getTypeArguments().size(),
                                    other.getTypeArguments().size());
                    i++) {
                match(type.getTypeArguments().get(i), other.getTypeArguments().get(i), arguments);
            }
        }
    }
}
