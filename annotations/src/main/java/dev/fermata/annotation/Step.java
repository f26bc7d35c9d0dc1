package dev.fermata.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a suspending method, abstract or with a body, as one step of a process. The companion's {@code run} performs
 * the steps in source order, inherited ones first, and its {@code perform} shows them as plain Java. Once the run is
 * cancelled, no further step begins.
 *
 * <pre>{@code
 * interface Booking {
 *     @Step("seat") String reserve(int row);
 *     @Undo("seat") void release(String seat);
 *     @Step String pay(String seat, String card);
 * }
 *
 * String receipt = runBlocking(BookingCoroutines.run(booking, 7, card));
 * }</pre>
 *
 * A parameter takes the result of the earlier step of its name, or else the input of that name. {@link Steps} lists
 * the inputs; without it, each name that no earlier step gives becomes one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Step {
    /** The name by which later steps take the result. If empty, that of the step which this overrides, or else the method's. */
    String value() default "";

    /**
     * Starts this step together with the one just before it, which this must name, or with that step's group. The next
     * step waits for the whole group, and one failure cancels the rest.
     */
    String with() default "";
}
