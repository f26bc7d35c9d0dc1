package dev.fermata.spring.web;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.flow.Flow;
import dev.fermata.linkage.Twins;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.http.ResponseEntity;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.mvc.method.annotation.ServletInvocableHandlerMethod;

/** One call of a handler in MVC. One that suspends does so on its request's thread, so Spring takes it for a plain one. */
final class MvcHandler extends ServletInvocableHandlerMethod {
    private final List<TaskDecorator> decorators;

    MvcHandler(HandlerMethod handler, List<TaskDecorator> decorators) {
        super(handler);
        this.decorators = decorators;
    }

    @Override
    protected @Nullable Object doInvoke(@Nullable Object... arguments) throws Exception {
        if (!Twins.suspends(getMethod())) {
            return super.doInvoke(arguments);
        }
        return AsyncAnswer.onThisThread(
                CoroutineScope.open(Dispatchers.BLOCKING), new Invocation(getBean(), getBridgedMethod(), arguments));
    }

    @Override
    public @Nullable Object invokeForRequest(
            NativeWebRequest request, @Nullable ModelAndViewContainer model, @Nullable Object... provided)
            throws Exception {
        Object value = super.invokeForRequest(request, model, provided);
        ResponseEntity<?> entity = value instanceof ResponseEntity<?> given ? given : null;
        Object body = entity == null ? value : entity.getBody();
        if (body instanceof Flow<?> flow) {
            return new AsyncAnswer(request, entity).of(flow);
        }
        return body instanceof Block<?, ?> block ? new AsyncAnswer(request, entity).of(block, decorators) : value;
    }
}
