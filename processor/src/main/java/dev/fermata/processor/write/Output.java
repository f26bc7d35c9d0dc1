package dev.fermata.processor.write;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.processor.code.Text;
import dev.fermata.processor.code.Tokens;
import dev.fermata.processor.model.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Text in the making. It keeps the pieces that it is given apart, so that no two of their tokens become one. */
final class Output {
    private static final String INDENT = "    ";

    /** The pairs of characters that begin an operator or a comment. */
    private static final Set<String> FUSING = Set.of(
            "++", "--", "//", "/*", "&&", "||", "<<", ">>", "==", "<=", ">=", "!=", "->", "::", "+=", "-=", "*=", "/=",
            "%=", "&=", "|=", "^=");

    private record Edge(int offset, String mark) {}

    private final StringBuilder text = new StringBuilder();
    private final List<Edge> edges = new ArrayList<>();
    private int depth;
    private boolean inLineComment;

    /** The author's method that the text stands for; null if it stands for none, and so gets no marks. */
    private final @Nullable String method;

    /** The place that the current line stands for: the first that was named on it, or else that of the line before. */
    private int line;

    private @Nullable String step;
    private boolean isPlaced;

    Output(Body.@Nullable Origin origin) {
        this.method = origin == null ? null : origin.method();
        this.line = origin == null ? 0 : origin.line();
    }

    void place(int authorsLine, @Nullable String otherMethod) {
        if (!isPlaced) {
            isPlaced = true;
            line = authorsLine;
            step = otherMethod;
        }
    }

    /** Adds whole tokens, and the space between them. */
    void add(String piece) {
        add(piece, 0);
    }

    /** {@code firstLine} is 0 for text of ours. */
    private void add(String piece, int firstLine) {
        int authorsLine = firstLine;
        if (piece.isEmpty()) {
            return;
        }
        if (inLineComment && piece.charAt(0) != '\n') {
            endLine();
        } else if (!text.isEmpty() && fuse(text.codePointBefore(text.length()), piece.codePointAt(0))) {
            text.append(' ');
        }
        inLineComment = false;
        for (int i = 0; i < piece.length(); i++) {
            char c = piece.charAt(i);
            if (c == '\n') {
                endLine();
                authorsLine++;
                continue;
            }
            if (isAtLineStart()) {
                text.append(INDENT.repeat(depth));
            }
            if (firstLine != 0 && c != ' ') {
                place(authorsLine, null);
            }
            // An editor may end a line at these, though Java does not.
            if (c == LineMarks.MARK || c == Spans.MARK || c == 0x85 || c == 0x2028 || c == 0x2029) {
                text.append(Literals.unicodeEscape(c));
            } else {
                text.append(c);
            }
        }
    }

    void add(Text authors) {
        add(authors.characters(), authors.line());
        inLineComment |= authors.endsLine();
    }

    /** Here two of these brackets may touch. */
    void closeTypeArguments() {
        text.append('>');
    }

    void edge(int meaning, boolean opens) {
        edges.add(new Edge(text.length(), Spans.mark(meaning, opens)));
    }

    void addLineComment(String note) {
        add("// " + note);
        inLineComment = true;
    }

    boolean isInLineComment() {
        return inLineComment;
    }

    void indented(Runnable printing) {
        depth++;
        printing.run();
        depth--;
    }

    /** Prints an expression after {@code yield}, where javac takes {@code (a, b)} for the arguments of a call. */
    void yielded(Runnable printing) {
        int start = text.length();
        printing.run();
        if (startsWithList(text.substring(start))) {
            // A comma of type arguments further on must not end up just inside the first parenthesis either.
            text.insert(start, "((");
            edges.replaceAll(edge -> edge.offset() < start ? edge : new Edge(edge.offset() + 2, edge.mark()));
            add("))");
        }
    }

    private static boolean startsWithList(String expression) {
        int depth = 0;
        for (Tokens.Token token : new Tokens(expression).between(0, expression.length())) {
            if (token.kind() != Tokens.Kind.SPACE && !token.isComment()) {
                depth += token.text().equals("(") ? 1 : token.text().equals(")") ? -1 : 0;
                if (depth == 0 || (depth == 1 && token.text().equals(","))) {
                    return depth == 1;
                }
            }
        }
        return false;
    }

    private void endLine() {
        text.append(mark()).append('\n');
        isPlaced = false;
    }

    private String mark() {
        return method == null || isAtLineStart() ? "" : LineMarks.note(line, requireNonNullElse(step, method));
    }

    private boolean isAtLineStart() {
        return text.isEmpty() || text.charAt(text.length() - 1) == '\n';
    }

    private static boolean fuse(int last, int first) {
        return Character.isJavaIdentifierPart(last)
                ? Character.isJavaIdentifierPart(first)
                : FUSING.contains(Character.toString(last) + Character.toString(first));
    }

    @Override
    public String toString() {
        StringBuilder marked = new StringBuilder();
        int copied = 0;
        for (Edge edge : edges) {
            marked.append(text, copied, edge.offset()).append(edge.mark());
            copied = edge.offset();
        }
        return marked.append(text, copied, text.length()) + mark();
    }
}
