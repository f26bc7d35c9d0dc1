package dev.fermata.spring.web;

import java.util.List;
import org.springframework.context.ApplicationContext;
import org.springframework.core.task.TaskDecorator;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.ServletInvocableHandlerMethod;

/**
 * MVC's handler adapter, for handlers that suspend or return a {@code Block} or a {@code Flow}. It takes the place of Spring's by
 * itself. If your application has a subclass of {@link RequestMappingHandlerAdapter}, let that extend this class.
 */
public class SuspendingHandlerAdapter extends RequestMappingHandlerAdapter {
    private List<TaskDecorator> decorators = List.of();

    /** For subclasses. */
    public SuspendingHandlerAdapter() {}

    @Override
    public void afterPropertiesSet() {
        super.afterPropertiesSet();
        ApplicationContext beans = getApplicationContext();
        if (beans != null) {
            decorators =
                    beans.getBeanProvider(TaskDecorator.class).orderedStream().toList();
        }
    }

    @Override
    protected final ServletInvocableHandlerMethod createInvocableHandlerMethod(HandlerMethod handler) {
        return new MvcHandler(handler, decorators);
    }
}
