package dev.fermata.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * States what the {@linkplain Step steps} of a type take and give, so that every mistake in their wiring is a compile
 * error. Without it both are inferred, and the same steps run in the same way.
 *
 * <pre>{@code
 * @Steps(inputs = {"id", "password"}, result = "user")
 * interface SignIn {
 *     @Step("user") String logIn(String id, String password);
 *     @Step void audit(String user);
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Steps {
    /** The parameters of {@code run}, after the object that has the steps. Each has the type with which steps take it. */
    String[] inputs() default {};

    /** The name of the step whose result {@code run} gives; the last step if empty. */
    String result() default "";

    /**
     * Whether a run can be stored, so that {@code fermata-temporal} finishes or undoes it after a crash. What the steps take and
     * give must then be of types that come back whole. The companion gains {@code wiring()} and {@code inputs(...)}, and each
     * step has a key. {@code run} still runs them in this process.
     */
    boolean durable() default false;
}
