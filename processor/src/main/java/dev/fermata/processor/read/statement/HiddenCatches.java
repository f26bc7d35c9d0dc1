package dev.fermata.processor.read.statement;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnionTypeTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Ladder;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.scope.Splicer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Exceptions of a {@linkplain HiddenTypes hidden class}. No clause can catch a stand-in, and no accessor declares one. So
 * a {@code try} that has to do with one catches everything and sorts it by tests, and each is thrown unseen by javac.
 */
final class HiddenCatches {
    private final Reading in;
    private final HiddenTypes hidden;
    private final Jumps jumps;

    HiddenCatches(Reading in, Jumps jumps) {
        this.in = in;
        this.hidden = in.types.hidden();
        this.jumps = jumps;
    }

    /** Whether javac may see other exceptions in this statement than it did. */
    boolean areSorted(TryTree tree) {
        if (!in.types.hasStandIns()
                || (tree.getCatches().isEmpty() && tree.getResources().isEmpty())) {
            return false;
        }
        Stream<Tree> guarded = Stream.<Tree>concat(tree.getResources().stream(), Stream.of(tree.getBlock()))
                .flatMap(part -> Javac.descendants(part).stream());
        return isSortedItself(tree) || (!tree.getCatches().isEmpty() && guarded.anyMatch(this::hidesAnException));
    }

    private boolean isSortedItself(TryTree tree) {
        return tree.getResources().stream().map(in.tree::type).anyMatch(hidden::erasesToOne)
                || tree.getCatches().stream().anyMatch(clause -> hidden.areIn(in.tree.type(clause.getParameter())));
    }

    private boolean hidesAnException(Tree tree) {
        if (tree instanceof MethodInvocationTree || tree instanceof NewClassTree) {
            ExecutableElement method = in.tree.method(tree);
            return Invocation.instantiated(in.tree, tree).getThrownTypes().stream()
                            .anyMatch(this::isHiddenAndChecked)
                    || (in.link.accessors().isHidden(method)
                            && method.getThrownTypes().stream().anyMatch(type -> type.getKind() == TypeKind.TYPEVAR));
        }
        return tree instanceof ThrowTree t
                ? isHiddenAndChecked(in.tree.type(t.getExpression()))
                : tree instanceof TryTree inner && isSortedItself(inner);
    }

    private boolean isHiddenAndChecked(TypeMirror exception) {
        return hidden.areIn(exception) && !in.javac.isUnchecked(exception);
    }

    /** Whether javac would ask for a {@code throws} clause that the author's method did not need. */
    boolean isUndeclared(ThrowTree tree) {
        if (!in.types.hasStandIns()) {
            return false;
        }
        ExpressionTree value = Javac.unparenthesized(tree.getExpression());
        Tree declaration = value instanceof IdentifierTree ? in.tree.declarationOf(in.tree.element(value)) : null;
        return isHiddenAndChecked(in.tree.type(value))
                || (declaration != null
                        && in.tree.parent(declaration) instanceof CatchTree clause
                        && (areSorted((TryTree) in.tree.parent(clause))
                                || Javac.descendants(in.tree.parent(clause)).stream()
                                        .anyMatch(this::hidesAnException)));
    }

    /** A statement in copied text; null if its own text does. */
    @Nullable
    Code inPlace(TryTree tree) {
        if (!areSorted(tree)) {
            return null;
        }
        Stmt.Catch all = clause(tree, block -> List.of(jumps.plain(in.code(block), block)));
        List<? extends CatchTree> clauses = tree.getCatches();
        int start = in.text.end(tree.getBlock());
        int end = clauses.isEmpty() ? start : in.text.end(clauses.get(clauses.size() - 1));
        Code code = new Syntax.CatchAll(all.variable().use(Var.Access.DECLARE), new Mark.Inline(all.body(), true));
        return in.splicer.spliceReplacing(tree, List.of(new Splicer.Replacement(start, end, clauses, code)));
    }

    /** The one clause that stands for all; {@code reader} reads a handler. */
    Stmt.Catch clause(TryTree tree, Function<BlockTree, List<Stmt>> reader) {
        Var caught = new Var("caught", Type.THROWABLE);
        Ladder ladder = new Ladder();
        for (CatchTree clause : tree.getCatches()) {
            Tree written = clause.getParameter().getType();
            List<? extends Tree> types =
                    written instanceof UnionTypeTree union ? union.getTypeAlternatives() : List.of(written);
            Code test = types.stream()
                    .map(type -> in.link.classes().of(in.tree.type(type)).call("isInstance", caught.read()))
                    .reduce((one, other) -> one.with(Operator.CONDITIONAL_OR, other))
                    .orElseThrow();
            Var variable = in.variables.declaredBy(clause.getParameter());
            List<Stmt> handler = new ArrayList<>(
                    List.of(new Stmt.Declare(variable, caught.read().cast(variable.type()))));
            handler.addAll(reader.apply(clause.getBlock()));
            ladder.add(test, false, handler);
        }
        return new Stmt.Catch(Type.THROWABLE.use(), caught, ladder.otherwise(List.of(Api.rethrow(caught))));
    }
}
