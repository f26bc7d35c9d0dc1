package dev.fermata.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that may suspend: it gives its thread up while it waits, and goes on later.
 *
 * <p>Only suspending code may call it. For a method {@code m} of {@code Foo} the processor writes the entry point
 * {@code FooCoroutines.m}, which is what plain Java calls.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Suspend {}
