package dev.fermata.temporal.stored;

import org.jspecify.annotations.Nullable;

/** The result of a run that has finished, with the {@link Shape} in which it was stored. */
public record Answer(String shape, @Nullable Object value) {}
