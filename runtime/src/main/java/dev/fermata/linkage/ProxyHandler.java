package dev.fermata.linkage;

import dev.fermata.core.Continuation;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Takes the suspending calls that are made on one framework's proxies. A proxy intercepts the method as written, which a
 * machine never calls, so without a handler such a call runs as written, on a thread of its own. Register an
 * implementation with {@link java.util.ServiceLoader}, as {@code fermata-spring} does.
 */
public interface ProxyHandler {
    /**
     * Whether this handles the instances of {@code type}. It is asked once for each class.
     *
     * @param type the class of a receiver
     * @return true to get every suspending call on it, and to have those of final and private methods refused
     */
    boolean claims(Class<?> type);

    /**
     * Makes a call, as a twin does: it returns, throws, or suspends and resumes {@code completion}.
     *
     * @param proxy the receiver
     * @param method the declaration that the caller named, which the proxy may override
     * @param arguments the arguments, with primitives boxed
     * @param completion the caller
     * @return the boxed result, or {@code COROUTINE_SUSPENDED}
     * @throws Throwable what the call throws
     */
    @Nullable
    Object call(Object proxy, Method method, @Nullable Object[] arguments, Continuation<@Nullable Object> completion)
            throws Throwable;
}
