package dev.fermata.processor.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The tokens of one source file (JLS 3). Offsets are javac's, in the file as it was saved. Unicode escapes are read
 * first, as javac reads them, so one may spell a quote, a slash or a line break. An operator is a token for each of its
 * characters, since a tree may end inside {@code >>}.
 */
public final class Tokens {
    private static final int TAB = 4;
    private static final String TEXT_BLOCK_QUOTES = "\"\"\"";
    private static final String TEXT_BLOCK_INDENT = " ".repeat(8);
    private static final Pattern LINE_BREAK = Pattern.compile("[ \\t]*(?:\\r\\n?|\\n)([ \\t]*)(?=([\\r\\n])?)");

    private static final Pattern LINE_END = Pattern.compile("\\r\\n?|\\n");

    public enum Kind {
        WORD,
        SYMBOL,
        QUOTED,
        TEXT_BLOCK,
        LINE_COMMENT,
        BLOCK_COMMENT,
        SPACE
    }

    /** {@code text} has its escapes read, and a word is without the characters that Java ignores. */
    public record Token(Kind kind, int start, int end, String text) {
        public boolean isComment() {
            return kind == Kind.LINE_COMMENT || kind == Kind.BLOCK_COMMENT;
        }
    }

    private final String saved;
    private final int[] lineStarts;
    private final List<Token> tokens = new ArrayList<>();

    public Tokens(String saved) {
        this.saved = saved;
        this.lineStarts =
                LINE_END.matcher(saved).results().mapToInt(MatchResult::end).toArray();
        int[] offsets = new int[saved.length() + 1];
        String text = unescape(saved, offsets);
        for (int start = 0; start < text.length(); ) {
            Kind kind = kindAt(text, start);
            int end = endOf(kind, text, start);
            String token = text.substring(start, end);
            tokens.add(new Token(kind, offsets[start], offsets[end], kind == Kind.WORD ? significant(token) : token));
            start = end;
        }
    }

    /** The tokens that lie wholly between two offsets. */
    public List<Token> between(int start, int end) {
        int first = indexAt(start);
        int last = indexAt(end);
        last -= last > first && tokens.get(last - 1).end() > end ? 1 : 0;
        return tokens.subList(first, Math.max(first, last));
    }

    /** The text between two boundaries of tokens, with its later lines indented by {@code indent} fewer columns. */
    public Text cut(int start, int end, int indent) {
        StringBuilder out = new StringBuilder();
        int position = start;
        int words = 0;
        boolean hasFinally = false;
        boolean hasLoop = false;
        Kind last = Kind.SPACE;
        for (Token token : between(start, end)) {
            if (token.start() != position) {
                break;
            }
            // Literals and comments keep their escapes, which the author chose for the reader.
            out.append(
                    switch (token.kind()) {
                        case WORD, SYMBOL -> token.text();
                        case SPACE -> outdent(token.text().replace('\f', ' '), indent);
                        case TEXT_BLOCK -> textBlock(token.text());
                        case QUOTED, LINE_COMMENT -> saved.substring(token.start(), token.end());
                        case BLOCK_COMMENT -> outdent(saved.substring(token.start(), token.end()), indent);
                    });
            position = token.end();
            last = token.kind();
            words += last == Kind.WORD || last == Kind.QUOTED || last == Kind.TEXT_BLOCK ? 1 : 0;
            hasFinally |= token.text().equals("finally");
            hasLoop |= token.text().equals("for") || token.text().equals("while");
        }
        if (position != end) {
            throw new IllegalArgumentException("The text from " + start + " to " + end + " is not whole tokens");
        }
        return new Text(out.toString(), lineAt(start), words, hasFinally, hasLoop, last == Kind.LINE_COMMENT);
    }

    /** The width of some spaces and tabs at the start of a line. */
    public static int width(CharSequence blanks) {
        return blanks.chars().reduce(0, (column, c) -> c == '\t' ? column + TAB - column % TAB : column + 1);
    }

    private int lineAt(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found < 0 ? -found : found + 2;
    }

    /** The index of the first token that starts at or after {@code offset}. */
    private int indexAt(int offset) {
        int found = Collections.binarySearch(
                tokens, new Token(Kind.SPACE, offset, offset, ""), Comparator.comparingInt(Token::start));
        return found < 0 ? -found - 1 : found;
    }

    private static String outdent(String text, int indent) {
        return text.equals(" ")
                ? text
                : LINE_BREAK
                        .matcher(text)
                        .replaceAll(line -> "\n"
                                + " ".repeat(line.group(2) != null ? 0 : Math.max(0, width(line.group(1)) - indent)));
    }

    /** Makes the incidental indentation uniform, so that the printer may add its own. */
    private static String textBlock(String token) {
        String content = token.replaceFirst("[^\\r\\n]*+(\\r\\n?|\\n)", "").stripIndent();
        return content.lines()
                .map(line -> line.isEmpty() ? line : TEXT_BLOCK_INDENT + line)
                .collect(Collectors.joining("\n", TEXT_BLOCK_QUOTES + "\n", ""));
    }

    /** JLS 3.3. Fills {@code offsets} with where each character of the result was saved. */
    private static String unescape(String saved, int[] offsets) {
        StringBuilder text = new StringBuilder(saved.length());
        boolean afterBackslash = false;
        boolean afterEscape = false;
        for (int i = 0; i < saved.length(); ) {
            offsets[text.length()] = i;
            char c = saved.charAt(i++);
            boolean isEscape = c == '\\' && (!afterBackslash || afterEscape) && saved.startsWith("u", i);
            if (isEscape) {
                while (saved.charAt(i) == 'u') {
                    i++;
                }
                c = (char) Integer.parseInt(saved, i, i + 4, 16);
                i += 4;
            }
            text.append(c);
            afterBackslash = c == '\\' && !afterBackslash;
            afterEscape = isEscape;
        }
        offsets[text.length()] = saved.length();
        return text.toString();
    }

    private static Kind kindAt(String text, int start) {
        int c = text.codePointAt(start);
        if (c == '/' && text.startsWith("//", start)) {
            return Kind.LINE_COMMENT;
        } else if (c == '/' && text.startsWith("/*", start)) {
            return Kind.BLOCK_COMMENT;
        } else if (c == '"' || c == '\'') {
            return text.startsWith(TEXT_BLOCK_QUOTES, start) ? Kind.TEXT_BLOCK : Kind.QUOTED;
        }
        return isSpace(c) ? Kind.SPACE : Character.isJavaIdentifierPart(c) ? Kind.WORD : Kind.SYMBOL;
    }

    private static int endOf(Kind kind, String text, int start) {
        return switch (kind) {
            case SYMBOL -> start + 1;
            case WORD -> skip(text, start, Character::isJavaIdentifierPart);
            case SPACE -> skip(text, start, Tokens::isSpace);
            case LINE_COMMENT -> skip(text, start, c -> c != '\n' && c != '\r');
            case BLOCK_COMMENT -> after("*/", text, start + 2, false);
            case QUOTED -> after(text.substring(start, start + 1), text, start + 1, true);
            case TEXT_BLOCK -> after(TEXT_BLOCK_QUOTES, text, start + TEXT_BLOCK_QUOTES.length(), true);
        };
    }

    private static int skip(String text, int start, IntPredicate test) {
        int end = start;
        while (end < text.length() && test.test(text.codePointAt(end))) {
            end = text.offsetByCodePoints(end, 1);
        }
        return end;
    }

    private static int after(String closer, String text, int start, boolean hasEscapes) {
        int end = start;
        while (end < text.length() && !text.startsWith(closer, end)) {
            end += hasEscapes && text.charAt(end) == '\\' ? 2 : 1;
        }
        return Math.min(text.length(), end + closer.length());
    }

    private static boolean isSpace(int c) {
        return c == ' ' || c == '\t' || c == '\f' || c == '\n' || c == '\r';
    }

    private static String significant(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (Character.isIdentifierIgnorable(word.codePointAt(i))) {
                return word.replaceAll("\\p{javaIdentifierIgnorable}", "");
            }
        }
        return word;
    }
}
