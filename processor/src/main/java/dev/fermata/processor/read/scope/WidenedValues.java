package dev.fermata.processor.read.scope;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.Operands;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.query.Javac;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the values whose type has an intersection or anonymous class as an argument, which a variable of ours lost. */
public final class WidenedValues {
    private final BodyTree body;
    private final TypeReader types;
    private final Operands operands;
    private @Nullable Boolean any;

    WidenedValues(BodyTree body, TypeReader types, Operands operands) {
        this.body = body;
        this.types = types;
        this.operands = operands;
    }

    public boolean any() {
        if (any == null) {
            any = body.all().stream()
                    .anyMatch(tree -> (tree instanceof IdentifierTree || tree instanceof MethodInvocationTree)
                            && is((ExpressionTree) tree));
        }
        return any;
    }

    public boolean is(ExpressionTree tree) {
        TypeMirror type = body.type(tree);
        if (!TypeReader.mentions(
                type, t -> t != type && (t.getKind() == TypeKind.INTERSECTION || TypeReader.isAnonymous(t)))) {
            return false;
        }
        return operands.isSaved(tree)
                || body.suspends(tree)
                || Javac.descendants(tree).stream()
                        .filter(inner -> inner instanceof IdentifierTree && body.isLocal(inner))
                        .map(inner -> body.declarationOf(body.element(inner)))
                        .anyMatch(declaration -> declaration != null
                                && body.hasSplitScope(declaration)
                                && !types.isExact(body.type(declaration)));
    }
}
