package dev.fermata.processor.code;

import org.jspecify.annotations.Nullable;

/**
 * The line of a suspending call in the user's source.
 *
 * @param step the method that a trace should name for a frame that waits here, in place of the frame's own
 */
public record Site(int line, @Nullable String step) {
    public Site(int line) {
        this(line, null);
    }
}
