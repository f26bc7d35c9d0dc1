package dev.fermata.temporal.stored;

import io.temporal.common.converter.DataConverter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The first argument of each workflow and activity is the version of the rest. */
public final class Format {
    public static final int VERSION = 1;

    /** Temporal takes 2 MB in one message, which must hold all the arguments of a step, or of a group. */
    private static final int MOST_BYTES_OF_A_VALUE = 128 * 1024;

    /** Readers of JSON have a limit of their own. */
    private static final int DEEPEST = 100;

    /** The type of the failure with which a worker hands back a step that it has not begun, since it does not fit. */
    public static final String MISFIT = "NoSuchStep";

    /** The type of the failure with which a run ends. Its detail is an {@link Ending}. */
    public static final String RUN_FAILED = "StepsFailed";

    /**
     * Once a cancellation has been asked for, Temporal's SDK ends a workflow as cancelled, whatever that returns or throws. An
     * {@link Answer} is then in the memo of this name.
     */
    public static final String ANSWER_MEMO = "answer";

    /** The same for an {@link Ending}. */
    public static final String ENDING_MEMO = "failures";

    private Format() {}

    /**
     * What is stored for {@code value}.
     *
     * @throws IllegalArgumentException if it is too large, or would not come back as it is
     */
    public static @Nullable Object store(DataConverter converter, String what, Shape shape, @Nullable Object value) {
        Object stored;
        try {
            stored = shape.store(value);
        } catch (StackOverflowError deep) {
            throw tooDeep(what);
        }
        if (!isWithin(stored, DEEPEST)) {
            throw tooDeep(what);
        }
        int bytes = converter.toPayload(stored).orElseThrow().getSerializedSize();
        if (bytes > MOST_BYTES_OF_A_VALUE) {
            throw new IllegalArgumentException(what + " takes " + bytes + " bytes when stored, and the limit is "
                    + MOST_BYTES_OF_A_VALUE + ". Keep it elsewhere, and pass on a reference to it.");
        }
        Object loaded = shape.load(stored);
        if (!Objects.equals(loaded, value) && !Objects.equals(shape.store(loaded), stored)) {
            throw new IllegalArgumentException(
                    what + " would come back changed. A record is made again from its fields, so its"
                            + " constructor must leave a value alone that it has seen before.");
        }
        return stored;
    }

    private static IllegalArgumentException tooDeep(String what) {
        return new IllegalArgumentException(what + " is nested more than " + DEEPEST + " deep. Use a list.");
    }

    private static boolean isWithin(@Nullable Object stored, int levels) {
        Collection<?> parts =
                stored instanceof Map<?, ?> map ? map.values() : stored instanceof List<?> list ? list : List.of();
        return parts.stream().allMatch(part -> levels > 0 && isWithin(part, levels - 1));
    }
}
