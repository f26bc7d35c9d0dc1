package dev.fermata.processor.read.expression;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.facts.Overloads;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.link.Accessors;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.link.TwinCalls;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * Makes a call with erased types, which changes nothing at run time. That is needed where an argument has lost a
 * captured type in a temporary, and where another overload could take what stands for a lambda.
 */
final class Erasure {
    private final Reading in;

    Erasure(Reading in) {
        this.in = in;
    }

    /** Whether another overload in {@code searched} could win, unless every argument has its parameter's type. */
    boolean mayChangeOverload(Invocation call, TypeMirror searched) {
        return Overloads.mayChange(call, searched, this::mayGainType);
    }

    /** Whether an argument is a lambda or method reference that the companion may have to cast, or make a class of. */
    private boolean mayGainType(ExpressionTree argument) {
        ExpressionTree tree = Javac.unparenthesized(argument);
        if (tree instanceof ConditionalExpressionTree choice) {
            return mayGainType(choice.getTrueExpression()) || mayGainType(choice.getFalseExpression());
        }
        if (tree instanceof MemberReferenceTree reference) {
            return in.tree.isLoweredLambda(tree)
                    || in.operands.isSaved(argument)
                    || reference.getMode() == MemberReferenceTree.ReferenceMode.NEW
                    || Javac.isKeyword(reference.getQualifierExpression(), "super")
                    || (in.tree.element(tree) instanceof ExecutableElement method
                            && in.receivers.isHidden(method, tree));
        }
        return tree instanceof LambdaExpressionTree
                && (in.tree.isLoweredLambda(tree)
                        || Javac.descendants(tree).stream().anyMatch(use -> isCaptured(use, tree)));
    }

    private boolean isCaptured(Tree use, Tree lambda) {
        Tree declaration = use instanceof IdentifierTree && in.tree.isLocal(use)
                ? in.tree.declarationOf(in.tree.element(use))
                : null;
        return declaration != null
                && in.tree.parent(declaration) != in.tree.root()
                && in.tree.ancestors(declaration).noneMatch(around -> around == lambda);
    }

    /** Whether the receiver or an argument loses a type that the call depends on; {@code receiver} may be null. */
    boolean losesCapture(Tree tree, Invocation call, @Nullable ExpressionTree receiver) {
        ExecutableElement method = call.method();
        if (receiver != null && in.tree.isValue(receiver) && in.widened.is(receiver)) {
            return method.getParameters().stream()
                    .anyMatch(parameter -> takesClassVariable(method, parameter.asType()));
        }
        List<TypeMirror> lossy = in.tree.suspends(tree) ? lossyArguments(call) : List.of();
        if (lossy.isEmpty()) {
            return false;
        }
        boolean receiverCaptures = receiver != null
                && TypeParts.mentions(
                        in.tree.type(receiver), t -> t.getKind() == TypeKind.WILDCARD || in.types.isCapture(t));
        boolean nested = lossy.get(0) instanceof DeclaredType type
                && type.getTypeArguments().stream()
                        .anyMatch(a -> !in.types.isCapture(a) && TypeParts.mentions(a, in.types::isCapture));
        boolean bounded = Stream.concat(
                        method.getTypeParameters().stream(), Javac.owner(method).getTypeParameters().stream())
                .anyMatch(parameter ->
                        !Javac.isNamed(((TypeVariable) parameter.asType()).getUpperBound(), "java.lang.Object"));
        return receiverCaptures || nested || bounded || lossy.size() > 1;
    }

    /** Whether an argument is an array of an intersection, which is now an array of one side. */
    boolean takesWidenedArray(Invocation call) {
        return IntStream.range(0, call.arguments().size())
                .anyMatch(i -> in.tree.type(call.arguments().get(i)).getKind() == TypeKind.ARRAY
                        && call.parameter(i).getKind() == TypeKind.ARRAY
                        && !TypeParts.mentions(call.parameter(i), t -> t.getKind() == TypeKind.TYPEVAR)
                        && in.widened.is(call.arguments().get(i)));
    }

    /** A wildcard can give values, but not take them. */
    private static boolean takesClassVariable(ExecutableElement method, TypeMirror parameter) {
        return parameter.getKind() == TypeKind.TYPEVAR
                || (parameter instanceof DeclaredType type
                        && type.getTypeArguments().stream()
                                .anyMatch(a -> a.getKind() == TypeKind.TYPEVAR
                                        || (a instanceof WildcardType w
                                                && w.getExtendsBound() instanceof TypeVariable v
                                                && !method.getTypeParameters().contains(v.asElement()))));
    }

    private List<TypeMirror> lossyArguments(Invocation call) {
        List<TypeMirror> lossy = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            ExpressionTree argument = call.arguments().get(i);
            TypeMirror type = in.tree.type(argument);
            boolean stored = in.tree.suspends(argument)
                    || (in.operands.isSaved(argument) && in.operands.saving(argument) != Mark.Saving.NEEDLESS);
            if (stored
                    && TypeParts.mentions(type, in.types::isCapture)
                    && TypeParts.mentions(call.parameter(i), t -> t.getKind() == TypeKind.TYPEVAR)) {
                lossy.add(type);
            }
        }
        return lossy;
    }

    /** Whether {@link #arguments} makes the array. For a type variable, the types of its elements decide that of the array. */
    boolean gathers(Invocation call) {
        return call.spreads()
                && !(call.parameter(call.method().getParameters().size() - 1) instanceof TypeVariable variable
                        && call.method().getTypeParameters().contains(variable.asElement()));
    }

    /** The arguments, each with the erased type of its parameter in {@code seen}, the type that the method has. */
    List<Code> arguments(Invocation call, ExecutableType seen) {
        List<TwinCalls.Argument> arguments = new ArrayList<>();
        int last = call.method().getParameters().size() - 1;
        boolean infersArray = call.spreads() && !gathers(call);
        for (ExpressionTree argument : call.arguments()) {
            int index = arguments.size();
            TypeMirror type = in.tree.type(argument);
            boolean keepsType = infersArray && index >= last && type.getKind() != TypeKind.NULL;
            TypeMirror wanted = keepsType ? in.javac.boxed(type) : call.parameter(seen, index);
            // javac gives a switch the type of its parameter, which says nothing of what else it would fit.
            boolean fits =
                    wanted.getKind().isPrimitive() && wanted.getKind() == type.getKind() && !in.tree.isPoly(argument);
            arguments.add(new TwinCalls.Argument(
                    fits ? in.values.of(argument) : typed(argument).cast(in.types.erased(wanted)), wanted));
        }
        if (call.spreads() && !infersArray) {
            in.link.twinCalls().gather(arguments, last, call.gatheredType(seen));
        }
        return arguments.stream().map(TwinCalls.Argument::code).toList();
    }

    /** A call of a method or constructor whose accessor is erased. */
    Code throughAccessor(ExpressionTree tree, Receiver written) {
        Invocation call = Invocation.of(in.tree, tree);
        Receiver receiver = in.receivers.forAccessor(written, call.method(), tree);
        List<Code> arguments = new ArrayList<>();
        for (ExpressionTree argument : call.arguments()) {
            TypeMirror parameter = call.parameter(arguments.size());
            boolean isSpelt = !in.types.hidden().areIn(parameter)
                    && !TypeParts.mentions(parameter, t -> t.getKind() == TypeKind.TYPEVAR);
            arguments.add(isSpelt ? in.values.of(argument) : typed(argument));
        }
        in.cursor.moveTo(tree);
        Accessors accessors = in.link.accessors();
        List<Code> typeArguments = accessors.giving(call.method(), receiver, in.tree.type(tree));
        return accessors.call(call.method(), receiver, typeArguments, gathered(tree, arguments, call.spreads()));
    }

    /** Whether javac would gather the variable arguments in an array of another class, since a stand-in has it. */
    boolean infersOtherArray(Tree tree, Invocation call) {
        return in.types.hasStandIns()
                && call.infersArray()
                && !call.onlyReadsArray()
                && TypeParts.components(((ArrayType) call.gatheredType(Invocation.instantiated(in.tree, tree)))
                                .getComponentType())
                        .stream()
                        .anyMatch(in.types.hidden()::erasesToOne);
    }

    /** The arguments of the call {@code tree}, with the variable ones in their array if {@code gathers}. */
    List<Code> gathered(Tree tree, List<Code> arguments, boolean gathers) {
        if (!gathers) {
            return arguments;
        }
        Invocation call = Invocation.of(in.tree, tree);
        int last = call.method().getParameters().size() - 1;
        TypeMirror type = call.gatheredType(Invocation.instantiated(in.tree, tree));
        Code array = in.link.classes().array(type, arguments.subList(last, arguments.size()));
        boolean isErased = in.javac.types().isSameType(type, in.javac.types().erasure(type));
        return Stream.concat(
                        arguments.stream().limit(last),
                        Stream.of(isErased ? array : Api.typed(in.types.upward(type), array)))
                .toList();
    }

    /** An argument that needs no context to have the type that it had. */
    private Code typed(ExpressionTree argument) {
        Code code = in.values.of(argument);
        ExpressionTree tree = Javac.unparenthesized(argument);
        if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
            return code.cast(in.types.ground(in.tree.type(argument)));
        }
        if ((tree instanceof ConditionalExpressionTree || tree instanceof SwitchExpressionTree)
                && in.tree.isPoly(argument)
                && !in.operands.isSaved(argument)
                && !(code instanceof Mark.Sequence)) {
            Var chosen = new Var("chosen", in.types.ground(in.tree.type(argument)));
            return new Mark.Sequence(List.of(new Stmt.Declare(chosen, code)), chosen.read());
        }
        boolean typesLambda = in.tree.isPoly(tree)
                && !in.operands.isSaved(argument)
                && !in.tree.suspends(argument)
                && in.types.isExact(in.tree.type(tree))
                && Javac.descendants(tree).stream()
                        .anyMatch(
                                inner -> inner instanceof LambdaExpressionTree || inner instanceof MemberReferenceTree);
        return typesLambda ? Api.as(in.types.upward(in.tree.type(tree)), code) : code;
    }

    /** Gives an erased call its type back. Its type arguments may have been inferred as others, so it is made raw first. */
    Code restored(ExpressionTree tree, Code call) {
        TypeMirror type = in.tree.type(tree);
        boolean isInferred = !in.tree.isDiscarded(tree)
                && !in.javac.types().isSameType(type, in.javac.types().erasure(type))
                && (tree instanceof NewClassTree
                        || (!in.tree.method(tree).getTypeParameters().isEmpty()
                                && in.tree.method(tree).getReturnType().getKind() != TypeKind.TYPEVAR));
        return in.values.retyped(tree, isInferred ? call.cast(in.types.erased(type)) : call);
    }

    /** Refuses a call of a constructor whose overload could change, where the call cannot be written otherwise. */
    void requireSameOverload(Tree tree, Invocation call) {
        if (mayChangeOverload(call, Javac.owner(call.method()).asType())) {
            throw in.refusal(
                    Problem.UNSUPPORTED,
                    tree,
                    "Another constructor of " + Javac.owner(call.method()).getSimpleName()
                            + " could take the lambda in this call once it has moved. Assign the lambda to a variable first.");
        }
    }
}
