package dev.fermata.processor.read.closure;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.scope.Splicer;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.type.DeclaredType;
import org.jspecify.annotations.Nullable;

/**
 * The casts that the JVM makes when a generic interface calls a lambda or a method whose parameter has a
 * {@linkplain HiddenTypes hidden class}. A stand-in checks only its bound, and a {@code TreeMap}, for one, counts on more.
 */
public final class ParameterCasts {
    private final Reading in;

    public ParameterCasts(Reading in) {
        this.in = in;
    }

    List<Stmt> of(List<? extends VariableTree> parameters) {
        return parameters.stream()
                .filter(parameter -> in.types.hasStandIns() && in.types.hidden().erasesToOne(in.tree.type(parameter)))
                .filter(parameter -> !parameter.getName().isEmpty())
                .<Stmt>map(parameter -> new Stmt.Evaluate(in.link
                        .classes()
                        .of(in.tree.type(parameter))
                        .call("cast", in.variables.declaredBy(parameter).read())))
                .toList();
    }

    /** The body of a lambda, or of a method that overrides, with the casts first; null if it needs none. */
    public @Nullable Code body(BlockTree block) {
        Tree function = in.tree.parent(block);
        List<Stmt> casts = function instanceof LambdaExpressionTree lambda
                ? of(lambda.getParameters())
                : function instanceof MethodTree method && function != in.tree.root() && method.getReturnType() != null
                        ? of(method.getParameters())
                        : List.of();
        return casts.isEmpty()
                ? null
                : in.splicer.spliceAdding(block, in.text.afterBrace(block), new Mark.Inline(casts, false));
    }

    /** The text of a lambda that does not suspend. */
    Code lambda(LambdaExpressionTree tree) {
        List<Stmt> body = new ArrayList<>(
                tree.getBody() instanceof ExpressionTree && !beginsWithCast(tree)
                        ? of(tree.getParameters())
                        : List.of());
        if (body.isEmpty()) {
            return in.splicer.splice(tree);
        }
        Tree value = tree.getBody();
        Code code = in.code(value);
        body.add(
                in.tree.isDiscarded(value)
                        ? new Stmt.Evaluate(code)
                        : new Stmt.Plain(new Syntax.Returned(code), false));
        return in.splicer.spliceReplacing(
                tree,
                List.of(new Splicer.Replacement(
                        in.text.start(value), in.text.end(value), List.of(value), new Mark.Inline(body, true))));
    }

    /** Whether the first thing that the lambda does is to hand its only parameter to an accessor of that very class. */
    private boolean beginsWithCast(LambdaExpressionTree tree) {
        Tree first = tree.getBody();
        while (first instanceof BinaryTree
                || first instanceof MethodInvocationTree
                || first instanceof MemberSelectTree) {
            first = first instanceof MethodInvocationTree call
                    ? call.getMethodSelect()
                    : Javac.children(first).get(0);
        }
        Element member = in.tree.parent(first) instanceof MemberSelectTree select ? in.tree.element(select) : null;
        return tree.getParameters().size() == 1
                && in.tree.declarationOf(in.tree.element(first))
                        == tree.getParameters().get(0)
                && member != null
                && in.tree.type(first) instanceof DeclaredType type
                && type.asElement().equals(member.getEnclosingElement());
    }
}
