package dev.fermata.processor.read.expression;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.link.PlainCalls;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Calls of methods that do not suspend, though their arguments may. */
final class Calls {
    private final Reading in;
    private final Erasure erasure;

    Calls(Reading in, Erasure erasure) {
        this.in = in;
        this.erasure = erasure;
    }

    @Nullable
    Code invocation(MethodInvocationTree tree) {
        Invocation call = Invocation.of(in.tree, tree);
        ExecutableElement method = call.method();
        Tree select = tree.getMethodSelect();
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            erasure.requireSameOverload(tree, call);
            return select instanceof IdentifierTree && Javac.isKeyword(select, "super")
                    ? Syntax.Enclosed.of(in.receivers.outerOfSuperclass(tree), in.splicer.splice(tree))
                    : null;
        }
        ExpressionTree qualifier = select instanceof MemberSelectTree s ? s.getExpression() : null;
        boolean hidden = in.receivers.isHidden(method, select);
        boolean viaAccessor = hidden || (qualifier != null && in.receivers.isLostSuper(qualifier));
        TypeMirror searched = qualifier != null
                ? in.tree.type(qualifier)
                : in.receivers.holder(select, method).asType();
        if (erasure.losesCapture(tree, call, qualifier)
                || (viaAccessor ? in.types.escapesBounds(searched) : erasure.mayChangeOverload(call, searched))) {
            return erased(tree, call, hidden);
        }
        if (viaAccessor) {
            return throughAccessor(tree, method, hidden);
        }
        return in.operands.of(tree).stream().anyMatch(in.widened::is)
                        && !in.types.intersection(in.tree.type(tree)).isEmpty()
                ? in.values.retyped(tree, in.splicer.splice(tree))
                : null;
    }

    private Code erased(MethodInvocationTree tree, Invocation call, boolean hidden) {
        PlainCalls plainCalls = in.link.plainCalls();
        Receiver receiver = in.receivers.of(tree.getMethodSelect(), call.method(), in.values::of);
        if ((receiver.kind() == Receiver.Kind.INSTANCE || receiver.kind() == Receiver.Kind.SUPER)
                && !TypeReader.isAnonymous(receiver.type())) {
            receiver = receiver.with(receiver.object().cast(in.types.erased(receiver.objectType())));
        }
        List<Code> arguments = erasure.arguments(call, plainCalls.seenType(call.method(), receiver, hidden));
        in.cursor.moveTo(tree);
        return erasure.restored(tree, plainCalls.call(call.method(), receiver, hidden, List.of(), arguments));
    }

    private Code throughAccessor(MethodInvocationTree tree, ExecutableElement method, boolean hidden) {
        Receiver receiver = in.receivers.of(tree.getMethodSelect(), method, in.values::of);
        List<Code> arguments = tree.getArguments().stream().map(in.values::of).toList();
        in.cursor.moveTo(tree);
        List<Code> typeArguments = typeArguments(receiver, method, tree.getTypeArguments());
        Code call = in.link.plainCalls().call(method, receiver, hidden, typeArguments, arguments);
        // An accessor is generic in the class's type variables, so its call could take a type from its context.
        boolean retyped = (typeArguments.isEmpty() && !tree.getTypeArguments().isEmpty())
                || (method.getReturnType().getKind() == TypeKind.TYPEVAR
                        && !in.tree.isPoly(tree)
                        && in.tree.type(tree).getKind() == TypeKind.DECLARED);
        return retyped ? in.values.retyped(tree, call) : call;
    }

    /** Explicit type arguments for an accessor, which first takes those of a class; none if those are unknown. */
    private List<Code> typeArguments(Receiver receiver, ExecutableElement method, List<? extends Tree> written) {
        if (written.isEmpty()) {
            return List.of();
        }
        List<Type> ofClass = List.of();
        if (receiver.kind() != Receiver.Kind.STATIC) {
            TypeMirror type = receiver.objectType();
            if (type.getKind() != TypeKind.DECLARED
                    || !Javac.element(type).equals(in.link.accessors().rights(method, receiver))
                    || Javac.isRaw(type)) {
                return List.of();
            }
            ofClass = ((Type.Named) in.types.upward(type)).allArguments();
        }
        return ofClass.stream().anyMatch(Type.Wildcard.class::isInstance)
                ? List.of()
                : Stream.concat(
                                ofClass.stream().map(Type::use),
                                written.stream().map(in::code))
                        .toList();
    }
}
