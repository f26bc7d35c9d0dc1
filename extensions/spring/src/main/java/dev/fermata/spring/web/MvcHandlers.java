package dev.fermata.spring.web;

import dev.fermata.Block;
import dev.fermata.flow.Flow;
import dev.fermata.linkage.Twins;
import java.util.List;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpEntity;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Puts a {@link SuspendingHandlerAdapter} in the place of MVC's own, and refuses an application that needs one and has another. */
public final class MvcHandlers implements BeanPostProcessor, SmartInitializingSingleton {
    private static final String ADAPTER = "requestMappingHandlerAdapter";

    private final ListableBeanFactory beans;

    /**
     * For the auto-configuration. Request-scoped beans and the locale must follow a handler's children to their threads.
     *
     * @param beans those of the application
     */
    public MvcHandlers(ListableBeanFactory beans) {
        this.beans = beans;
        RequestScope.register();
    }

    /** The one hook that Boot offers for this takes a bean that the application may need for itself. */
    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean.getClass() != RequestMappingHandlerAdapter.class) {
            return bean;
        }
        SuspendingHandlerAdapter adapter = new SuspendingHandlerAdapter();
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

    @Override
    public void afterSingletonsInstantiated() {
        if (!beans.containsBean(ADAPTER) || beans.getBean(ADAPTER) instanceof SuspendingHandlerAdapter) {
            return;
        }
        beans.getBeansOfType(RequestMappingHandlerMapping.class).values().stream()
                .flatMap(mapping -> mapping.getHandlerMethods().values().stream())
                .filter(MvcHandlers::needsAdapter)
                .findFirst()
                .ifPresent(handler -> {
                    throw new IllegalStateException("The application's own RequestMappingHandlerAdapter cannot run "
                            + handler + ". Let "
                            + ClassUtils.getUserClass(beans.getBean(ADAPTER)).getName() + " extend "
                            + SuspendingHandlerAdapter.class.getName() + ".");
                });
    }

    private static boolean needsAdapter(HandlerMethod handler) {
        ResolvableType result = ResolvableType.forMethodParameter(handler.getReturnType());
        Class<?> body = (HttpEntity.class.isAssignableFrom(result.toClass()) ? result.getGeneric() : result).toClass();
        return Twins.suspends(handler.getMethod()) || body == Block.class || body == Flow.class;
    }
}
