package dev.fermata.processor.report;

import java.util.Locale;

/**
 * The stable code of each message; docs/errors.md has a section for each. A code is never reused, so
 * {@code fermata:enclosing-instance} and {@code fermata:not-javac} stay taken.
 */
public enum Problem {
    PLAIN_CALL,
    MONITOR,
    LOCK,
    THREAD_LOCAL,
    OVERRIDES_PLAIN,
    MAIN,
    HIDDEN_CLASS,
    UNNAMEABLE_TYPE,
    LOCAL_MEMBER,
    GENERATOR,
    EACH,
    STEPS,
    COLLISION,
    DISCARDED_BLOCK,
    UNSTARTED_BLOCK,
    TWIN_MISMATCH,
    NO_COMPANION,
    NO_RUNTIME,
    TOO_LARGE,
    UNSUPPORTED,
    AGENT,
    LOST_TRANSACTION,
    DIFFERS,
    UNCLOSED_GENERATOR,
    INTERNAL,
    // The rest are warnings.
    BLOCKING_CALL,
    SWALLOWED_CANCELLATION,
    CANCELLABLE_FINALLY,
    DETACHED,
    STEP_WIRING,
    SPRING,
    LOST_CONTEXT;

    /** The code as messages and {@code @SuppressWarnings} spell it. */
    public String code() {
        if (this == LOST_TRANSACTION) {
            return LOST_CONTEXT.code(); // The same mistake, which here is an error.
        }
        return "fermata:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean isWarning() {
        return compareTo(BLOCKING_CALL) >= 0;
    }

    /** {@code text} behind this problem's code. */
    public String message(String text) {
        return "[" + code() + "] " + text;
    }
}
