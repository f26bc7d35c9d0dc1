package dev.fermata.spring.web;

import static java.util.Objects.requireNonNull;

import dev.fermata.spring.release.SpringInternals;
import io.micrometer.context.ContextRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import org.springframework.context.i18n.LocaleContextThreadLocalAccessor;
import org.springframework.web.context.request.AbstractRequestAttributes;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.context.request.async.WebAsyncUtils;

/** Spring ends a request's scope with its first dispatch. This gives it one that lasts until the answer has been sent. */
final class RequestScope {
    private static final String KEY = RequestScope.class.getName();

    private RequestScope() {}

    /** Spring's own accessor hands on a copy, in which no bean can be created. */
    static void register() {
        ContextRegistry.getInstance()
                .<RequestAttributes>registerThreadLocalAccessor(
                        KEY,
                        RequestContextHolder::getRequestAttributes,
                        RequestContextHolder::setRequestAttributes,
                        RequestContextHolder::resetRequestAttributes)
                .registerThreadLocalAccessor(new LocaleContextThreadLocalAccessor());
    }

    static RequestAttributes extend(NativeWebRequest request) {
        ServletRequestAttributes lasting = new ServletRequestAttributes(
                requireNonNull(request.getNativeRequest(HttpServletRequest.class)),
                request.getNativeResponse(HttpServletResponse.class));
        if (RequestContextHolder.getRequestAttributes() instanceof AbstractRequestAttributes first) {
            Map<?, ?> callbacks = (Map<?, ?>) SpringInternals.DESTRUCTION_CALLBACKS.read(first);
            callbacks.forEach((name, callback) -> lasting.registerDestructionCallback(
                    (String) name, (Runnable) callback, RequestAttributes.SCOPE_REQUEST));
            callbacks.clear();
        }
        requireNonNull(WebAsyncUtils.getAsyncManager(request).getAsyncWebRequest())
                .addCompletionHandler(lasting::requestCompleted);
        return lasting;
    }
}
