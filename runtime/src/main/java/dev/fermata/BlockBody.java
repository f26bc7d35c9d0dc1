package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/** A block as a body. It is a class because the first lambda of a JVM costs tens of milliseconds. */
final class BlockBody implements Body {
    private final Block<?, ?> block;

    BlockBody(Block<?, ?> block) {
        this.block = requireNonNull(block, "block");
    }

    @Override
    public @Nullable Object run(Continuation<@Nullable Object> completion) throws Throwable {
        return block.get(completion);
    }
}
