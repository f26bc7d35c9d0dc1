package dev.fermata.spring.web;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.RootScope;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.flow.Flow;
import dev.fermata.linkage.Twins;
import dev.fermata.reactor.Reactive;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.http.ResponseEntity;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.ServletWebRequest;
import org.springframework.web.context.request.async.DeferredResult;
import org.springframework.web.context.request.async.WebAsyncManager;
import org.springframework.web.context.request.async.WebAsyncUtils;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.ServletInvocableHandlerMethod;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import reactor.util.context.Context;

/**
 * Runs the suspending handlers of MVC, on {@code Dispatchers.BLOCKING}. The first dispatch of a request resolves the arguments
 * and starts the coroutine. In the second, the handler seems to return or throw at once, so Spring treats it as a plain one.
 */
public final class MvcHandlers implements BeanPostProcessor {
    private static final String ENDED = MvcHandlers.class.getName() + ".ended";

    /** For the auto-configuration. Request-scoped beans and the locale must follow a handler to its threads. */
    public MvcHandlers() {
        RequestScope.register();
    }

    /** The one hook that Boot offers for this takes a bean that the application may need for itself. */
    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean.getClass() != RequestMappingHandlerAdapter.class) {
            return bean;
        }
        Adapter adapter = new Adapter();
        ReflectionUtils.shallowCopyFieldState(bean, adapter);
        // That leaves out the final fields, of which the lists hold settings, such as the message converters.
        ReflectionUtils.doWithFields(
                bean.getClass(),
                list -> {
                    ReflectionUtils.makeAccessible(list);
                    @SuppressWarnings("unchecked")
                    List<Object> own = (List<Object>) list.get(adapter);
                    own.addAll((List<?>) list.get(bean));
                },
                field -> field.getType() == List.class && !ReflectionUtils.COPYABLE_FIELDS.matches(field));
        return adapter;
    }

    private record Ended(Result<?> outcome, Invocation call, ModelAndViewContainer model) {}

    private static final class Adapter extends RequestMappingHandlerAdapter {
        @Override
        protected @Nullable ModelAndView invokeHandlerMethod(
                HttpServletRequest request, HttpServletResponse response, HandlerMethod handler) throws Exception {
            WebAsyncManager async = WebAsyncUtils.getAsyncManager(request);
            if (async.getConcurrentResult() instanceof Ended ended) {
                async.clearConcurrentResult();
                request.setAttribute(ENDED, ended);
            }
            return super.invokeHandlerMethod(request, response, handler);
        }

        @Override
        protected ServletInvocableHandlerMethod createInvocableHandlerMethod(HandlerMethod handler) {
            return Twins.suspends(handler.getMethod()) ? new Suspending(handler) : new Plain(handler);
        }
    }

    /** Gives a {@code Block} or a {@code Flow} the dispatcher and the thread-locals that a suspending handler has. */
    private static class Plain extends ServletInvocableHandlerMethod {
        Plain(HandlerMethod handler) {
            super(handler);
        }

        @Override
        public @Nullable Object invokeForRequest(
                NativeWebRequest request, @Nullable ModelAndViewContainer model, @Nullable Object... provided)
                throws Exception {
            Object value = super.invokeForRequest(request, model, provided);
            if (value instanceof ResponseEntity<?> entity && isWork(entity.getBody())) {
                return new ResponseEntity<>(
                        publisherOf(entity.getBody(), request), entity.getHeaders(), entity.getStatusCode());
            }
            return isWork(value) ? publisherOf(value, request) : value;
        }

        private static boolean isWork(@Nullable Object value) {
            return value instanceof Flow<?> || (value instanceof Block<?, ?> && !(value instanceof Invocation));
        }

        private static Object publisherOf(@Nullable Object work, NativeWebRequest request) {
            Context context = RequestScope.extend(request);
            return work instanceof Flow<?> flow
                    ? Reactive.flux(Dispatchers.BLOCKING, flow).contextWrite(context)
                    : Reactive.<Object>mono(Dispatchers.BLOCKING, (Block<?, ?>) requireNonNull(work))
                            .contextWrite(context);
        }
    }

    private static final class Suspending extends Plain {
        private @Nullable Ended ended;

        Suspending(HandlerMethod handler) {
            super(handler);
        }

        @Override
        public void invokeAndHandle(
                ServletWebRequest request, ModelAndViewContainer model, @Nullable Object... provided) throws Exception {
            if (!(request.getRequest().getAttribute(ENDED) instanceof Ended earlier)) {
                start(request, model);
                return;
            }
            request.getRequest().removeAttribute(ENDED);
            ended = earlier;
            model.addAllAttributes(earlier.model().getDefaultModel());
            model.setRequestHandled(earlier.model().isRequestHandled());
            if (earlier.model().getSessionStatus().isComplete()) {
                model.getSessionStatus().setComplete();
            }
            earlier.model().setRedirectModelScenario(true);
            if (earlier.model().getModel() instanceof RedirectAttributes) {
                model.setRedirectModel(earlier.model().getModel());
            }
            super.invokeAndHandle(request, model, provided);
        }

        @Override
        protected @Nullable Object[] getMethodArgumentValues(
                NativeWebRequest request, @Nullable ModelAndViewContainer model, @Nullable Object... provided)
                throws Exception {
            return ended == null ? super.getMethodArgumentValues(request, model, provided) : ended.call().arguments;
        }

        @Override
        public boolean shouldValidateArguments() {
            return ended == null && super.shouldValidateArguments();
        }

        @Override
        public boolean shouldValidateReturnValue() {
            return ended != null && super.shouldValidateReturnValue();
        }

        @Override
        protected @Nullable Object doInvoke(@Nullable Object... arguments) {
            return ended == null
                    ? new Invocation(getBean(), getBridgedMethod(), arguments)
                    : ended.outcome().getOrThrow();
        }

        private void start(ServletWebRequest request, ModelAndViewContainer model) throws Exception {
            Invocation call = (Invocation) requireNonNull(invokeForRequest(request, model));
            RootScope scope =
                    CoroutineScope.open(Dispatchers.BLOCKING.plus(Reactive.context(RequestScope.extend(request))));
            Deferred<@Nullable Object, Throwable> task = scope.async(CoroutineContext.EMPTY, CoroutineStart.LAZY, call);
            DeferredResult<Ended> answer = new DeferredResult<>();
            answer.onCompletion(task::cancel);
            WebAsyncUtils.getAsyncManager(request).startDeferredResultProcessing(answer, model);
            CompletableFuture<?> unused = task.asFuture().whenComplete((value, failure) -> {
                Result<?> outcome = failure == null ? Result.<@Nullable Object>success(value) : Result.failure(failure);
                boolean isHeard = answer.setResult(new Ended(outcome, call, model));
                if (!isHeard && failure != null && !(failure instanceof CancellationException)) {
                    logger.error("After its request had ended, " + this + " failed", failure);
                }
            });
        }
    }
}
