package dev.fermata.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code void} method that emits elements through its one {@code Yielder} or {@code Emitter} parameter. Its entry
 * point takes the other parameters.
 *
 * <pre>{@code
 * @Generator
 * static void squares(int count, Yielder<Integer> out) {
 *     for (int n = 1; n <= count; n++) out.emit(n * n);
 * }
 *
 * for (int square : NumbersCoroutines.squares(3)) System.out.println(square);
 * }</pre>
 *
 * With a {@code Yielder}, the entry point gives a lazy {@code Sequence}, which plain code can loop over. The method may
 * suspend only by emitting, or by handing the yielder to another generator.
 *
 * <p>With an {@code Emitter}, from {@code fermata-flow}, the entry point gives a {@code Flow}, and the method may suspend
 * on anything.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Generator {}
