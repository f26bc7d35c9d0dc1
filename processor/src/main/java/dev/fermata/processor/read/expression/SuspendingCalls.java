package dev.fermata.processor.read.expression;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.link.TwinCalls;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;

/** Calls of suspending methods. */
public final class SuspendingCalls {
    private final Reading in;

    SuspendingCalls(Reading in) {
        this.in = in;
    }

    Code invocation(MethodInvocationTree tree) {
        ExecutableElement method = in.tree.method(tree);
        if (Suspending.isEach(method)) {
            // The loop waits, and each() itself never does.
            return in.receivers
                    .of(tree.getMethodSelect(), method, in.values::of)
                    .object()
                    .call("each");
        }
        if (!in.tree.suspends(tree)) {
            return Api.imported(Api.COROUTINES, method.getSimpleName().toString(), Mark.Slot.CONTINUATION);
        }
        TwinCalls twinCalls = in.link.twinCalls();
        Receiver receiver = in.receivers.of(tree.getMethodSelect(), method, this::receiver);
        if (receiver.kind() == Receiver.Kind.LOCAL) {
            throw new IllegalStateException("A suspension inside a local class");
        }
        boolean retyped = twinCalls.retypesArguments(method, receiver);
        List<TwinCalls.Argument> arguments = new ArrayList<>();
        for (ExpressionTree argument : tree.getArguments()) {
            Mark.Saving saving = retyped && in.tree.isPoly(argument) ? Mark.Saving.TYPED : in.operands.saving(argument);
            arguments.add(new TwinCalls.Argument(in.values.marked(argument, saving), in.tree.type(argument)));
        }
        in.cursor.moveTo(tree);
        Var result = method.getReturnType().getKind() == TypeKind.VOID ? null : in.variables.temporary(tree);
        ExecutableType instantiated = (ExecutableType) in.tree.type(tree.getMethodSelect());
        return twinCalls.call(
                new TwinCalls.Request(method, receiver, arguments, instantiated, result, site(in.text, tree)));
    }

    /** As the twin's argument, a choice would take its type from the parameter, which a receiver never does. */
    private Code receiver(ExpressionTree value) {
        ExpressionTree inner = Javac.unparenthesized(value);
        boolean isChoice = inner instanceof ConditionalExpressionTree || inner instanceof SwitchExpressionTree;
        return in.values.marked(value, isChoice ? Mark.Saving.TYPED : Mark.Saving.VALUE);
    }

    /** Where a call or method reference stands. */
    public static Site site(SourceText source, Tree tree) {
        return new Site(source.line(
                tree instanceof MethodInvocationTree call ? source.end(call.getMethodSelect()) : source.start(tree)));
    }
}
