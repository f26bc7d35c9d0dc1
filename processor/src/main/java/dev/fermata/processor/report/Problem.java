package dev.fermata.processor.report;

import java.util.Locale;

/**
 * The stable code of each message; docs/errors.md has a section for each. A code is never reused, so
 * {@code fermata:enclosing-instance} stays taken.
 */
public enum Problem {
    PLAIN_CALL,
    MONITOR,
    OVERRIDES_PLAIN,
    MAIN,
    HIDDEN_CLASS,
    UNNAMEABLE_TYPE,
    LOCAL_MEMBER,
    GENERATOR,
    STEPS,
    COLLISION,
    DISCARDED_BLOCK,
    TWIN_MISMATCH,
    NO_COMPANION,
    TOO_LARGE,
    UNSUPPORTED,
    NOT_JAVAC,
    INTERNAL,
    BLOCKING_CALL,
    SWALLOWED_CANCELLATION,
    UNSTARTED_BLOCK,
    DETACHED;

    /** The code as messages and {@code @SuppressWarnings} spell it. */
    public String code() {
        return "fermata:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isWarning() {
        return this == BLOCKING_CALL || this == SWALLOWED_CANCELLATION || this == UNSTARTED_BLOCK || this == DETACHED;
    }

    /** {@code text} behind this problem's code. */
    public String message(String text) {
        return "[" + code() + "] " + text;
    }
}
