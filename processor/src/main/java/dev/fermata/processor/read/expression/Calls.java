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
import dev.fermata.processor.facts.TypeParts;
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
        if (method.getSimpleName().contentEquals("lookup")
                && Javac.isNamed(Javac.owner(method).asType(), "java.lang.invoke.MethodHandles")
                && in.tree.enclosingClasses(tree).get(0).equals(in.scope.host)) {
            return in.scope.link().call("lookup");
        }
        ExpressionTree qualifier = select instanceof MemberSelectTree s ? s.getExpression() : null;
        boolean hidden = in.receivers.isHidden(method, select);
        boolean viaAccessor = hidden || (qualifier != null && in.receivers.isLostSuper(qualifier));
        TypeMirror searched = qualifier != null
                ? in.tree.type(qualifier)
                : in.receivers.holder(select, method).asType();
        if (viaAccessor) {
            Receiver receiver = in.receivers.of(select, method, value -> new Syntax.Nothing());
            if (in.link.accessors().isErased(method, receiver)) {
                return erasure.throughAccessor(tree, in.receivers.of(select, method, in.values::of));
            }
        }
        if (erasure.losesCapture(tree, call, qualifier)
                || erasure.takesWidenedArray(call)
                || (viaAccessor ? in.types.escapesBounds(searched) : erasure.mayChangeOverload(call, searched))) {
            return erased(tree, call, hidden);
        }
        if (viaAccessor || erasure.infersOtherArray(tree, call)) {
            return rebuilt(tree, call, hidden, viaAccessor);
        }
        return in.widened.widens(tree) ? in.values.retyped(tree, in.splicer.splice(tree)) : null;
    }

    private Code erased(MethodInvocationTree tree, Invocation call, boolean hidden) {
        PlainCalls plainCalls = in.link.plainCalls();
        Receiver receiver = in.receivers.of(tree.getMethodSelect(), call.method(), in.values::of);
        if ((receiver.kind() == Receiver.Kind.INSTANCE || receiver.kind() == Receiver.Kind.SUPER)
                && !TypeParts.isAnonymous(receiver.type())) {
            receiver = receiver.with(receiver.object().cast(in.types.erased(receiver.objectType())));
        }
        List<Code> arguments = erasure.arguments(call, plainCalls.seenType(call.method(), receiver, hidden));
        in.cursor.moveTo(tree);
        Code code = plainCalls.call(call.method(), receiver, hidden, List.of(), arguments);
        boolean viaAccessor = hidden || receiver.kind() == Receiver.Kind.SUPER;
        return erasure.restored(tree, in.splicer.checked(tree, code, viaAccessor, erasure.gathers(call)));
    }

    private Code rebuilt(MethodInvocationTree tree, Invocation call, boolean hidden, boolean viaAccessor) {
        ExecutableElement method = call.method();
        Receiver receiver = in.receivers.of(tree.getMethodSelect(), method, in.values::of);
        List<Code> typeArguments = viaAccessor
                ? typeArguments(receiver, method, tree.getTypeArguments())
                : tree.getTypeArguments().stream().map(in::code).toList();
        boolean losesArguments =
                typeArguments.isEmpty() && !tree.getTypeArguments().isEmpty();
        boolean gathers = erasure.infersOtherArray(tree, call) || (losesArguments && call.infersArray());
        List<Code> arguments = erasure.gathered(
                tree, tree.getArguments().stream().map(in.values::of).toList(), gathers);
        in.cursor.moveTo(tree);
        Code code = in.link.plainCalls().call(method, receiver, hidden, typeArguments, arguments);
        code = in.splicer.checked(tree, code, viaAccessor, gathers);
        // An accessor is generic in the class's type variables, so its call could take a type from its context.
        boolean retyped = losesArguments
                || (method.getReturnType().getKind() == TypeKind.TYPEVAR
                        && !in.tree.isPoly(tree)
                        && in.tree.type(tree).getKind() == TypeKind.DECLARED);
        return retyped ? in.values.retyped(tree, code) : code;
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
