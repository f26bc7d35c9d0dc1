package dev.fermata.linkage;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** On the entry point of a step or an undo: the names of its parameters, which a class file does not otherwise keep. */
@Target(ElementType.METHOD)
public @interface StepParameters {
    /** The names in their order, without the receiver. */
    String[] value();
}
