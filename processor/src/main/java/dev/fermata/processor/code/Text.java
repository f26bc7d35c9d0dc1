package dev.fermata.processor.code;

/**
 * A run of whole tokens from the author's file, which only {@link Tokens} can cut. Its line breaks are {@code \n}, and
 * its later lines are indented relative to its statement.
 */
public final class Text implements Copied.Piece {
    private final String characters;
    private final int line;
    private final int words;
    private final boolean hasFinally;
    private final boolean hasLoop;
    private final boolean endsLine;

    Text(String characters, int line, int words, boolean hasFinally, boolean hasLoop, boolean endsLine) {
        this.characters = characters;
        this.line = line;
        this.words = words;
        this.hasFinally = hasFinally;
        this.hasLoop = hasLoop;
        this.endsLine = endsLine;
    }

    /** For the printer. */
    public String characters() {
        return characters;
    }

    /** The line of the author's file on which it begins. */
    public int line() {
        return line;
    }

    /** How many names, keywords and literals it has. */
    public int words() {
        return words;
    }

    public boolean hasFinally() {
        return hasFinally;
    }

    public boolean hasLoop() {
        return hasLoop;
    }

    /** Whether its last token is a comment that runs to the end of the line. */
    public boolean endsLine() {
        return endsLine;
    }
}
