package dev.fermata.spring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.TestContextAnnotationUtils;

/** Adds the extension to every test slice, such as {@code @WebMvcTest}. Each switches off the auto-configurations that it does not list. */
final class TestSlices implements ContextCustomizerFactory {
    private static final String SLICE = "org.springframework.boot.test.autoconfigure.OverrideAutoConfiguration";

    @Override
    public @Nullable ContextCustomizer createContextCustomizer(
            Class<?> test, List<ContextConfigurationAttributes> attributes) {
        return MergedAnnotations.search(MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
                        .withEnclosingClasses(TestContextAnnotationUtils::searchEnclosingClass)
                        .from(test)
                        .isPresent(SLICE)
                ? new AddExtension()
                : null;
    }

    /** All are equal, so that tests can share their contexts. */
    private record AddExtension() implements ContextCustomizer {
        @Override
        public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration merged) {
            if (context instanceof BeanDefinitionRegistry beans) {
                new AnnotatedBeanDefinitionReader(beans)
                        .registerBean(FermataAutoConfiguration.class, FermataAutoConfiguration.class.getName());
            }
        }
    }
}
