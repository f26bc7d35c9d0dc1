package dev.fermata;

import org.jspecify.annotations.Nullable;

/** A send to a closed channel, or a receive from one that was closed without a cause and is empty. */
public final class ChannelClosedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /**
     * For a channel that was closed with {@code cause}, or with none.
     *
     * @param cause the cause
     */
    public ChannelClosedException(@Nullable Throwable cause) {
        super("The channel is closed", cause);
    }
}
