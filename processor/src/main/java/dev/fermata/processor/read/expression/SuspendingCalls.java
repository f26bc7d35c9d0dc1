package dev.fermata.processor.read.expression;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Tokens;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.link.TwinCalls;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;

/** Calls of suspending methods. */
public final class SuspendingCalls {
    private static final int LONGEST_SITE = 60;

    private final Reading in;

    SuspendingCalls(Reading in) {
        this.in = in;
    }

    Code invocation(MethodInvocationTree tree) {
        ExecutableElement method = in.tree.method(tree);
        TwinCalls twinCalls = in.link.twinCalls();
        Receiver receiver =
                in.receivers.of(tree.getMethodSelect(), method, value -> in.values.marked(value, Mark.Saving.VALUE));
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
                new TwinCalls.Request(method, receiver, arguments, instantiated, result, site(in.text, tree, method)));
    }

    /** Where a call or method reference stands. Its text is kept only if it is short, and safe in a line comment. */
    public static Site site(SourceText source, Tree tree, ExecutableElement method) {
        boolean isShort = source.end(tree) - source.start(tree) <= LONGEST_SITE;
        List<Tokens.Token> tokens = isShort ? source.tokens(tree) : List.of();
        String text = tokens.stream().map(Tokens.Token::text).collect(Collectors.joining());
        boolean fits = isShort
                && tokens.stream().noneMatch(Tokens.Token::isComment)
                && text.chars().noneMatch(c -> c < ' ' || c == '\\');
        int position =
                tree instanceof MethodInvocationTree call ? source.end(call.getMethodSelect()) : source.start(tree);
        return new Site(source.line(position), fits ? text : method.getSimpleName() + "(...)");
    }
}
