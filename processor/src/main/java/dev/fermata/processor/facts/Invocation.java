package dev.fermata.processor.facts;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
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

    /** The type that the method or constructor has at a call. javac does not show a constructor's own type arguments. */
    public static ExecutableType instantiated(BodyTree body, Tree tree) {
        return (ExecutableType)
                (tree instanceof MethodInvocationTree call
                        ? body.type(call.getMethodSelect())
                        : body.javac().types().asMemberOf((DeclaredType) body.type(tree), body.method(tree)));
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

    /** Whether the types of the arguments are those with which the method is linked (JLS 15.12.3). */
    public boolean isPolymorphic() {
        return isPolymorphic(body.javac(), method);
    }

    static boolean isPolymorphic(Javac javac, ExecutableElement method) {
        return method.isVarArgs()
                && Javac.is(method, Modifier.NATIVE)
                && javac.packageOf(method).equals("java.lang.invoke");
    }

    /** Whether the class of the array of variable arguments follows from a type argument. */
    public boolean infersArray() {
        TypeMirror element = spreads() ? parameter(method.getParameters().size() - 1) : null;
        while (element instanceof ArrayType array) {
            element = array.getComponentType();
        }
        return element != null && element.getKind() == TypeKind.TYPEVAR;
    }

    /** Whether the class of that array can make no difference, as the JDK's method only reads its elements. */
    public boolean onlyReadsArray() {
        return onlyReadsArray(body.javac(), method);
    }

    static boolean onlyReadsArray(Javac javac, ExecutableElement method) {
        return Suspending.has(method, "java.lang.SafeVarargs")
                && javac.packageOf(method).startsWith("java.");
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
