package dev.fermata.processor.read.statement;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Text;
import dev.fermata.processor.code.Tokens;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads lists of statements, with the comments and blank lines among them. */
final class Blocks {
    private final Reading in;
    private final Function<StatementTree, List<Stmt>> reader;

    Blocks(Reading in, Function<StatementTree, List<Stmt>> reader) {
        this.in = in;
        this.reader = reader;
    }

    List<Stmt> statement(StatementTree tree) {
        return in.cursor.inStatement(tree, () -> reader.apply(tree));
    }

    /** The statements of a block, to stand directly in the list around them. */
    List<Stmt> block(BlockTree block) {
        return list(block.getStatements(), in.text.start(block), in.text.end(block), in.tree.suspends(block));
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

    /** The statements between two offsets; {@code split} if a suspension may fall in the scope of their variables. */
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
            out.addAll(
                    statement instanceof VariableTree && !split
                            ? List.of(declaredTogether(statements.subList(first, i + 1)))
                            : statement(statement));
        }
        comments(position, end, false, out);
        return out;
    }

    private Stmt declaredTogether(List<? extends StatementTree> variables) {
        int start = in.text.start(variables.get(0));
        int end = in.text.end(variables.get(variables.size() - 1));
        return in.cursor.inStatement(
                variables.get(0), () -> new Stmt.Plain(in.splicer.range(start, end, variables), true));
    }

    private void comments(int start, int end, boolean beforeStatement, List<Stmt> out) {
        int position = start;
        for (Tokens.Token token : in.text.tokens().between(start, end)) {
            if (token.isComment()) {
                int gap = in.text.line(token.start()) - in.text.line(position);
                if (gap > 1 && !out.isEmpty()) {
                    out.add(Stmt.Comment.blankLine());
                }
                Text comment = in.text.tokens().cut(token.start(), token.end(), in.text.indentAt(token.start()));
                out.add(new Stmt.Comment(comment, "", gap == 0 && !out.isEmpty()));
                position = token.end();
            }
        }
        if (beforeStatement && !out.isEmpty() && in.text.line(end) - in.text.line(position) > 1) {
            out.add(Stmt.Comment.blankLine());
        }
    }
}
