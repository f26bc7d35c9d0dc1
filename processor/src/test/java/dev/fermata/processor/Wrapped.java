package dev.fermata.processor;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** The processor behind a proxy of its environment, as an IDE runs it; or behind one that hides javac altogether. */
@SupportedAnnotationTypes("dev.fermata.annotation.*")
final class Wrapped extends AbstractProcessor {
    private final Processor processor = new FermataProcessor();
    private final boolean holdsDelegate;

    Wrapped(boolean holdsDelegate) {
        this.holdsDelegate = holdsDelegate;
    }

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        Object held = holdsDelegate ? environment : List.of(environment);
        InvocationHandler handler = (proxy, method, arguments) ->
                method.invoke(held instanceof List<?> hidden ? hidden.get(0) : held, arguments);
        processor.init((ProcessingEnvironment) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ProcessingEnvironment.class}, handler));
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        processor.process(annotations, round);
        return false;
    }
}
