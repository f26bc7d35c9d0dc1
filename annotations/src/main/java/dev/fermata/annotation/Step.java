package dev.fermata.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an abstract suspending method as one step of a straight line, which the companion's {@code run} performs in
 * source order.
 *
 * <p>A parameter named after an earlier step takes that step's result. Any other becomes a parameter of {@code run}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Step {
    /** The name by which later steps take the result; the method's name if empty. */
    String value() default "";
}
