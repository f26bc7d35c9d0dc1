package dev.fermata.temporal.stored;

import java.util.List;

/** Why a run has failed. With no failure of a step, it was cancelled and then an undo failed. */
public record Ending(List<Failed> steps, List<Failed> undos) {
    /** {@code name} is that of the method. */
    public record Failed(String name, Fault fault) {}
}
