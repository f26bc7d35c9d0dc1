package dev.fermata.processor.query;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text of one source file, and where its trees lie in it. */
public final class SourceText {
    private static final int TAB = 4;
    private static final String LETTER = "(?:\\p{javaJavaIdentifierPart}|\\\\u+\\p{XDigit}{4})";
    private static final Pattern ESCAPE = Pattern.compile("\\\\u+(\\p{XDigit}{4})");
    private static final Pattern LINE_BREAK = Pattern.compile("(?:\\r\\n?|\\n)([ \\t]*)");
    private static final Pattern COMMENT = Pattern.compile("//[^\\r\\n]*|(?s:/\\*.*?\\*/)");
    private static final Pattern TEXT_BLOCK = Pattern.compile("(?s:\"\"\"(?:[^\"\\\\]|\\\\.|\"(?!\"\"))*+\"\"\")");
    private static final Pattern TOKEN = Pattern.compile(COMMENT.pattern() + "|" + TEXT_BLOCK.pattern()
            + "|\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'|("
            + LETTER + "++)");

    /** Java keeps these in a line, while the writer's library would break the line at them. */
    private static final Pattern FALSE_BREAK = Pattern.compile("[\\x0B\\f\\x85\\u2028\\u2029]");

    private final String text;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;

    /** A range of characters. */
    public record Span(int start, int end) {}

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

    public String fileName() {
        return unit.getSourceFile().getName().replaceFirst("(?s).*[/\\\\]", "");
    }

    public int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree);
    }

    public int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    public int line(int offset) {
        return (int) unit.getLineMap().getLineNumber(offset);
    }

    /** False for the trees that javac makes up, such as the type of a {@code var} or a default constructor. */
    public boolean isWritten(Tree tree) {
        int start = start(tree);
        return start >= 0
                && end(tree) > start
                && (!(tree instanceof IdentifierTree identifier)
                        || identifier.getName().contentEquals(decode(raw(tree))));
    }

    public String raw(Tree tree) {
        return raw(start(tree), end(tree));
    }

    public String raw(int start, int end) {
        return text.substring(start, end);
    }

    /** The text with plain line breaks, and later lines indented by spaces, {@code indent} fewer than they were. */
    public String slice(int start, int end, int indent) {
        String lines = LINE_BREAK
                .matcher(raw(start, end))
                .replaceAll(m -> "\n" + " ".repeat(Math.max(0, width(m.group(1)) - indent)));
        return keepLines(lines.replaceAll(" +\n", "\n"));
    }

    public static boolean isOneTextBlock(String code) {
        return TEXT_BLOCK.matcher(code).matches();
    }

    public static String keepLines(String code) {
        return FALSE_BREAK
                .matcher(code)
                .replaceAll(m -> Matcher.quoteReplacement(
                        String.format("\\u%04x", (int) m.group().charAt(0))));
    }

    /** The indentation of the line on which {@code offset} lies. */
    public int indentAt(int offset) {
        int start = (int) unit.getLineMap().getStartPosition(line(offset));
        int end = start;
        while (end < offset && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return width(raw(start, end));
    }

    /** The comments in a range that holds no literal. */
    public List<Span> comments(int start, int end) {
        return COMMENT.matcher(text)
                .region(start, end)
                .results()
                .map(m -> new Span(m.start(), m.end()))
                .toList();
    }

    /** Where a declaration spells the name of its variable, or null. No tree has that position. */
    public @Nullable Span nameOf(VariableTree variable) {
        Tree initializer = variable.getInitializer();
        int end = initializer != null && isWritten(initializer) ? start(initializer) : end(variable);
        Span last = null;
        for (Matcher token = TOKEN.matcher(text).region(start(variable), end); token.find(); ) {
            if (token.group(1) != null && variable.getName().contentEquals(decode(token.group(1)))) {
                last = new Span(token.start(), token.end());
            }
        }
        return last;
    }

    /** The identifiers in a tree. */
    public Set<String> words(Tree tree) {
        return TOKEN.matcher(text)
                .region(Math.max(0, start(tree)), end(tree))
                .results()
                .filter(token -> token.group(1) != null)
                .map(token -> decode(token.group()))
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** The characters beyond ASCII that stand in the file unescaped. */
    public Set<Integer> literalCharacters() {
        return text.chars().filter(c -> c >= 128).boxed().collect(Collectors.toSet());
    }

    public Finding finding(Problem problem, Tree tree, String message) {
        return new Finding(problem, message, start(tree), end(tree), false);
    }

    private static String decode(String word) {
        return word.indexOf('\\') < 0
                ? word
                : ESCAPE.matcher(word)
                        .replaceAll(m ->
                                Matcher.quoteReplacement(Character.toString((char) Integer.parseInt(m.group(1), 16))));
    }

    private static int width(String blanks) {
        return blanks.chars().reduce(0, (column, c) -> c == '\t' ? column + TAB - column % TAB : column + 1);
    }
}
