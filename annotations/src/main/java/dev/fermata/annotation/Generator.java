package dev.fermata.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code void} method that emits elements through its one {@code Yielder} parameter.
 *
 * <p>It may suspend only by emitting, or by handing the yielder to another generator. Its entry point takes the other
 * parameters and gives a lazy {@code Sequence}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Generator {}
