package dev.fermata.linkage;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** On the entry point of a generator that emits inside a {@code try} with resources or a {@code finally} block. */
@Target(ElementType.METHOD)
public @interface NeedsClosing {}
