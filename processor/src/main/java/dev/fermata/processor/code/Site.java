package dev.fermata.processor.code;

import org.jspecify.annotations.Nullable;

/**
 * A suspending call in the user's source: its line, and its text shortened to fit a comment.
 *
 * @param step the method that a trace should name for a frame that waits here, in place of the frame's own
 */
public record Site(int line, String text, @Nullable String step) {
    public Site(int line, String text) {
        this(line, text, null);
    }
}
