package dev.fermata.processor.read;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Reads statements. One that holds no suspension, or only in what it evaluates first and once, stays in one piece. */
final class Statements {
    private final Reading in;

    Statements(Reading in) {
        this.in = in;
    }

    /** The statements of a block, to stand directly in the list around them. */
    List<Stmt> block(BlockTree block) {
        return list(block.getStatements(), in.text.start(block) + 1, in.text.end(block) - 1, in.tree.suspends(block));
    }

    /**
     * Statements and the comments among them; {@code split} if a suspension may fall in the scope of their variables.
     */
    List<Stmt> list(List<? extends StatementTree> statements, int start, int end, boolean split) {
        List<Stmt> out = new ArrayList<>();
        int position = start;
        for (int i = 0; i < statements.size(); i++) {
            StatementTree statement = statements.get(i);
            comments(position, in.text.start(statement), true, out);
            int first = i;
            while (!split
                    && i + 1 < statements.size()
                    && in.text.start(statements.get(i + 1)) == in.text.start(statement)) {
                i++;
            }
            position = in.text.end(statements.get(i));
            if (statement instanceof VariableTree && !split) {
                int outer = indentTo(statement);
                out.add(new Stmt.Plain(
                        in.splicer.range(in.text.start(statement), position, statements.subList(first, i + 1)), true));
                in.indent = outer;
            } else {
                out.addAll(statement(statement));
            }
        }
        comments(position, end, false, out);
        return out;
    }

    private void comments(int start, int end, boolean beforeStatement, List<Stmt> out) {
        int position = start;
        for (SourceText.Span comment : start < end ? in.text.comments(start, end) : List.<SourceText.Span>of()) {
            int gap = in.text.line(comment.start()) - in.text.line(position);
            if (gap > 1 && !out.isEmpty()) {
                out.add(new Stmt.Comment("", false));
            }
            out.add(new Stmt.Comment(
                    in.text.slice(comment.start(), comment.end(), in.text.indentAt(comment.start())),
                    gap == 0 && !out.isEmpty()));
            position = comment.end();
        }
        if (beforeStatement && !out.isEmpty() && in.text.line(end) - in.text.line(position) > 1) {
            out.add(new Stmt.Comment("", false));
        }
    }

    /** The body of a branch or loop. */
    List<Stmt> body(@Nullable StatementTree statement) {
        return statement == null
                ? List.of()
                : statement instanceof BlockTree block ? block(block) : statement(statement);
    }

    /** A body that shares its list with other statements, and so must keep its variables to itself. */
    List<Stmt> scoped(StatementTree statement) {
        boolean declares = statement instanceof BlockTree block
                && !in.tree.suspends(block)
                && block.getStatements().stream().anyMatch(s -> s instanceof VariableTree || s instanceof ClassTree);
        return declares ? List.of(new Stmt.Block(null, body(statement))) : body(statement);
    }

    List<Stmt> statement(StatementTree tree) {
        int outer = indentTo(tree);
        in.at = tree;
        List<Stmt> read = read(tree);
        in.indent = outer;
        return read;
    }

    private int indentTo(Tree statement) {
        int outer = in.indent;
        in.indent = in.text.indentAt(in.text.start(statement));
        return outer;
    }

    private List<Stmt> read(StatementTree tree) {
        List<Stmt> jump = in.jumps.direct(tree);
        if (jump != null) {
            return jump;
        } else if (tree instanceof VariableTree t) {
            return declaration(t);
        } else if (tree instanceof ExpressionStatementTree t) {
            return List.of(evaluate(t.getExpression()));
        } else if (staysWhole(tree)) {
            Code code = in.code(tree);
            return code.equals(Code.EMPTY)
                    ? List.of()
                    : List.of(in.jumps.plain(code, completion -> completion.of(tree)));
        } else if (tree instanceof BlockTree t) {
            return block(t);
        } else if (tree instanceof IfTree t) {
            return List.of(new Stmt.If(
                    in.operators.condition(t.getCondition()), body(t.getThenStatement()), body(t.getElseStatement())));
        } else if (tree instanceof LabeledStatementTree t) {
            return in.loops.labelled(t);
        } else if (tree instanceof SwitchTree t) {
            return in.switches.statement(t);
        } else if (tree instanceof TryTree t) {
            return in.tries.read(t);
        } else if (tree instanceof AssertTree t) {
            Stmt check = new Stmt.If(
                    in.operators.negated(t.getCondition()),
                    List.of(new Stmt.Plain(assertionFailure(t), false)),
                    List.of());
            return List.of(new Stmt.If(assertionsEnabled(), List.of(check), List.of()));
        }
        return in.loops.read(tree);
    }

    boolean staysWhole(StatementTree tree) {
        if (!in.tree.suspends(tree)) {
            return true;
        } else if (tree instanceof IfTree t) {
            return !in.tree.suspends(t.getThenStatement()) && !in.tree.suspends(t.getElseStatement());
        } else if (tree instanceof SwitchTree t) {
            return !in.tree.anySuspends(t.getCases());
        } else if (tree instanceof EnhancedForLoopTree t) {
            return !in.tree.suspends(t.getStatement());
        } else if (tree instanceof LabeledStatementTree t) {
            return (t.getStatement() instanceof EnhancedForLoopTree || t.getStatement() instanceof SwitchTree)
                    && staysWhole(t.getStatement());
        }
        return !(tree instanceof BlockTree
                || tree instanceof TryTree
                || tree instanceof AssertTree
                || Loops.isLoop(tree));
    }

    List<Stmt> declaration(VariableTree tree) {
        ExpressionTree initializer = tree.getInitializer();
        Code value = initializer == null ? null : in.operators.standalone(initializer);
        Stmt declaration = new Stmt.Declare(in.variables.declaredBy(tree), prefix(tree), value);
        return Stream.concat(Stream.of(declaration), in.variables.generalCopy(tree).stream())
                .toList();
    }

    /**
     * The user's modifiers and type, unless part of the type follows the name or spilling could change a {@code var}.
     */
    private @Nullable Code prefix(VariableTree tree) {
        Tree type = tree.getType();
        if (type == null || !in.text.isWritten(type)) {
            return tree.getInitializer() == null || in.tree.suspends(tree.getInitializer()) ? null : Code.of("var");
        }
        SourceText.Span name = in.text.nameOf(tree);
        return name == null || in.text.end(type) > name.start()
                ? null
                : in.splicer.range(in.text.start(tree), in.text.end(type), List.of(tree.getModifiers(), type));
    }

    Stmt evaluate(ExpressionTree tree) {
        if (tree instanceof AssignmentTree assignment
                && assignment.getVariable() instanceof IdentifierTree target
                && in.variables.isLocal(in.tree.element(target))) {
            return new Stmt.Assign(in.variables.usedBy(target), in.code(assignment.getExpression()));
        }
        return new Stmt.Evaluate(in.code(tree));
    }

    /** Whether {@code tree} stands where Java wants a statement expression. */
    boolean isDiscarded(ExpressionTree tree) {
        Tree parent = in.tree.parent(tree);
        return parent instanceof ExpressionStatementTree
                || (parent instanceof LambdaExpressionTree
                        && in.lambdas.descriptor(parent).getReturnType().getKind() == TypeKind.VOID);
    }

    /** An {@code assert} would ask for the companion's assertion status, and the author set that of their own class. */
    Code plainAssert(AssertTree tree) {
        return Code.of(
                "{ if (",
                assertionsEnabled(),
                " && ",
                in.operators.negated(tree.getCondition()),
                ") ",
                assertionFailure(tree),
                " }");
    }

    private Code assertionFailure(AssertTree tree) {
        return Code.of(
                "throw new ",
                Type.Named.of("java.lang", "AssertionError"),
                "(",
                tree.getDetail() == null ? "" : in.code(tree.getDetail()),
                ");");
    }

    private Code assertionsEnabled() {
        List<TypeElement> nest = Javac.nest(in.shared.host);
        return in.shared.field(
                "assertions",
                "ASSERTIONS",
                Type.BOOLEAN,
                Code.of(in.types.raw(nest.get(nest.size() - 1)), ".class.desiredAssertionStatus()"));
    }
}
