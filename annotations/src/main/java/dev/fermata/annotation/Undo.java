package dev.fermata.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a suspending method that takes back what a {@link Step} did. If the run fails or is cancelled, each step that
 * finished is undone once, the latest in the source first, out of the reach of cancellation. {@link Step} has an example.
 *
 * <p>Its parameters take, by name, what the step could take, and the step's result. Nothing is stored, so a process
 * that dies undoes nothing.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Undo {
    /** The name of the step, or of its method. Of several steps with that name, it means the last one above the undo. */
    String value();
}
