package dev.fermata.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that may suspend: it gives its thread up while it waits, and goes on later.
 *
 * <pre>{@code
 * @Suspend
 * static String greet(String name) {
 *     String greeting = "Hello, " + name;
 *     delay(100);
 *     return greeting + "!";
 * }
 *
 * System.out.println(runBlocking(GreeterCoroutines.greet("Ada")));
 * }</pre>
 *
 * Only suspending code may call it. For a method {@code m} of {@code Foo} the processor writes the entry point
 * {@code FooCoroutines.m}, which is what plain Java calls.
 *
 * <p>The method runs on its caller's dispatcher. If its coroutine is cancelled, the next cancellable wait, such as
 * {@code delay} or {@code await}, throws {@code CancellationException}; code between such waits is not stopped.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Suspend {}
