package dev.fermata.processor.query;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import dev.fermata.processor.code.Tokens;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text of one source file, and where its trees lie in it. */
public final class SourceText {
    private final String text;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private @Nullable Tokens tokens;

    public SourceText(Javac javac, CompilationUnitTree unit) {
        this.text = contentOf(unit);
        this.unit = unit;
        this.positions = javac.trees().getSourcePositions();
    }

    public static String contentOf(CompilationUnitTree unit) {
        try {
            return unit.getSourceFile().getCharContent(true).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Tokens tokens() {
        if (tokens == null) {
            tokens = new Tokens(text);
        }
        return tokens;
    }

    public List<Tokens.Token> tokens(Tree tree) {
        return tokens().between(start(tree), end(tree));
    }

    public String fileName() {
        return nameOf(unit);
    }

    public static String nameOf(CompilationUnitTree unit) {
        return unit.getSourceFile().getName().replaceFirst("(?s).*[/\\\\]", "");
    }

    public int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    public int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    /** Where the body of {@code block} begins, after its brace. */
    public int afterBrace(BlockTree block) {
        return tokens(block).get(0).end();
    }

    /** Where the closing brace of {@code tree} begins. */
    public int closingBrace(Tree tree) {
        List<Tokens.Token> all = tokens(tree);
        return all.get(all.size() - 1).start();
    }

    public int line(int offset) {
        return (int) unit.getLineMap().getLineNumber(offset);
    }

    /** False for the trees that javac makes up, such as the type of a {@code var} or a default constructor. */
    public boolean isWritten(Tree tree) {
        int start = start(tree);
        if (start < 0 || end(tree) <= start) {
            return false;
        }
        if (tree instanceof IdentifierTree identifier) {
            List<Tokens.Token> spelt = tokens(tree);
            return spelt.size() == 1
                    && identifier.getName().contentEquals(spelt.get(0).text());
        }
        return true;
    }

    /** The indentation of the line on which {@code offset} lies. */
    public int indentAt(int offset) {
        int start = (int) unit.getLineMap().getStartPosition(line(offset));
        int end = start;
        while (end < offset && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return Tokens.width(text.substring(start, end));
    }

    /** Where a declaration spells the name of its variable, or null. No tree has that position. */
    public Tokens.@Nullable Token nameOf(VariableTree variable) {
        Tree initializer = variable.getInitializer();
        int end = initializer != null && isWritten(initializer) ? start(initializer) : end(variable);
        Tokens.Token last = null;
        for (Tokens.Token token : tokens().between(start(variable), end)) {
            if (token.kind() == Tokens.Kind.WORD && variable.getName().contentEquals(token.text())) {
                last = token;
            }
        }
        return last;
    }

    /** The identifiers in a tree. */
    public Set<String> words(Tree tree) {
        return tokens(tree).stream()
                .filter(token -> token.kind() == Tokens.Kind.WORD)
                .map(Tokens.Token::text)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** The code points beyond ASCII that stand in the file unescaped. */
    public Set<Integer> literalCharacters() {
        return text.codePoints().filter(c -> c >= 128).boxed().collect(Collectors.toSet());
    }

    public Finding finding(Problem problem, Tree tree, String message) {
        return new Finding(problem, message, start(tree), end(tree), false);
    }
}
