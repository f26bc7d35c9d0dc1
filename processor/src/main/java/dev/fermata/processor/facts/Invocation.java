package dev.fermata.processor.facts;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.query.Javac;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/** A call of a method or constructor, and which parameter takes each of its arguments. */
public record Invocation(BodyTree body, ExecutableElement method, List<? extends ExpressionTree> arguments) {
    /** For a method invocation or a {@code new}. */
    public static Invocation of(BodyTree body, Tree tree) {
        return new Invocation(
                body,
                body.method(tree),
                tree instanceof NewClassTree creation
                        ? creation.getArguments()
                        : ((MethodInvocationTree) tree).getArguments());
    }

    /** The declared type that takes the argument at {@code index}. */
    public TypeMirror parameter(int index) {
        return parameter((ExecutableType) method.asType(), index);
    }

    /** The same, where the method has the type {@code seen}. */
    public TypeMirror parameter(ExecutableType seen, int index) {
        List<? extends TypeMirror> parameters = seen.getParameterTypes();
        if (isGathered(index)) {
            return ((ArrayType) parameters.get(parameters.size() - 1)).getComponentType();
        }
        // The constructor of an anonymous class may have its superclass's enclosing instance first.
        return parameters.get(index + (method.isVarArgs() ? 0 : parameters.size() - arguments.size()));
    }

    /** The type of the array of variable arguments, where the method has the type {@code seen}. */
    public TypeMirror gatheredType(ExecutableType seen) {
        return seen.getParameterTypes().get(seen.getParameterTypes().size() - 1);
    }

    /** Whether an argument at {@code index} goes into the array of variable arguments. */
    public boolean isGathered(int index) {
        return index >= method.getParameters().size() - 1 && spreads();
    }

    public boolean spreads() {
        return method.isVarArgs()
                && spreads(
                        body.javac(), method, arguments.stream().map(body::type).toList());
    }

    /** Whether a call with arguments of these types gathers the last ones into an array. */
    public static boolean spreads(Javac javac, ExecutableElement method, List<TypeMirror> arguments) {
        int count = method.getParameters().size();
        return method.isVarArgs()
                && !(arguments.size() == count
                        && javac.types()
                                .isAssignable(
                                        arguments.get(count - 1),
                                        javac.types()
                                                .erasure(method.getParameters()
                                                        .get(count - 1)
                                                        .asType())));
    }
}
