package dev.fermata.processor.check;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The messages about Spring, Reactor, agents and clients: code that compiles, and that they would run wrongly without a word. */
final class Frameworks {
    private static final String MONO = "reactor.core.publisher.Mono";
    private static final String EXTENSION = "dev.fermata.spring.FermataAutoConfiguration";
    private static final Set<String> TRANSACTIONAL =
            Set.of("org.springframework.transaction.annotation.Transactional", "jakarta.transaction.Transactional");

    /** Their methods run an argument in a transaction. */
    private static final Set<String> RUN_IN_A_TRANSACTION = Set.of(
            "org.springframework.transaction.reactive.TransactionalOperator",
            "org.springframework.transaction.support.TransactionOperations",
            "org.springframework.transaction.support.TransactionTemplate");

    /** Each has an agent rewrite the method, unless one of {@link #INTERCEPTING} is there to apply it through a proxy. */
    private static final Set<String> NEED_AN_AGENT = Set.of(
            "io.opentelemetry.instrumentation.annotations.WithSpan",
            "com.newrelic.api.agent.Trace",
            "datadog.trace.api.Trace",
            "co.elastic.apm.api.CaptureSpan",
            "co.elastic.apm.api.CaptureTransaction",
            "co.elastic.apm.api.Traced");

    private static final Set<String> INTERCEPTING = Set.of(
            "io.quarkus.opentelemetry.runtime.QuarkusContextStorage",
            "io.opentelemetry.instrumentation.spring.autoconfigure.OpenTelemetryAutoConfiguration");

    /** Each marks an interface or a method whose proxy makes a request and waits for it. */
    private static final Set<String> BLOCKING_CLIENTS = Set.of(
            "feign.RequestLine",
            "org.springframework.cloud.openfeign.FeignClient",
            "org.eclipse.microprofile.rest.client.inject.RegisterRestClient");

    private final Javac javac;
    private final Sink sink;

    Frameworks(Javac javac, Sink sink) {
        this.javac = javac;
        this.sink = sink;
    }

    /** For a suspending method. */
    void method(ExecutableElement method, TreePath at) {
        annotationsOf(method)
                .filter(annotation -> NEED_AN_AGENT.contains(annotation.toString())
                        && !(annotation.getSimpleName().contentEquals("WithSpan")
                                && INTERCEPTING.stream()
                                        .anyMatch(name -> javac.elements().getTypeElement(name) != null)))
                .forEach(
                        annotation -> sink.report(
                                Problem.AGENT,
                                at,
                                "@" + annotation.getSimpleName()
                                        + " has an agent rewrite the method, and its state machine would run without that. Start the"
                                        + " span in the body, as in try (var scope = span.makeCurrent()) { ... } finally { span.end(); }."));
        Stream.concat(annotationsOf(method), annotationsOf(Javac.owner(method)))
                .filter(annotation ->
                        Javac.is(method, Modifier.ABSTRACT) && BLOCKING_CLIENTS.contains(annotation.toString()))
                .findFirst()
                .ifPresent(annotation -> sink.report(
                        Problem.BLOCKING_CALL,
                        at,
                        "The proxy of a @" + annotation.getSimpleName()
                                + " blocks, and with it every coroutine that shares the thread. Take @Suspend off, and call"
                                + " withContext(Dispatchers.BLOCKING, () -> client." + method.getSimpleName()
                                + "(...))."));
        annotationsOf(method)
                .filter(annotation ->
                        isSprings(annotation) || annotationsOf(annotation).anyMatch(this::isSprings))
                .findFirst()
                .filter(annotation -> javac.elements().getTypeElement(EXTENSION) == null)
                .ifPresent(annotation -> sink.report(
                        Problem.SPRING,
                        at,
                        "Spring cannot apply @" + annotation.getSimpleName()
                                + " to a suspending method by itself. Add the dependency dev.fermata:fermata-spring."));
    }

    private boolean isSprings(TypeElement annotation) {
        String name = javac.packageOf(annotation);
        return name.startsWith("org.springframework.") && !name.equals("org.springframework.lang");
    }

    /** For any call, in plain code too. */
    void call(ExecutableElement method, TreePath at) {
        if (is(method, Suspending.COROUTINES, "await")) {
            TreePath stage = new TreePath(
                    at, ((MethodInvocationTree) at.getLeaf()).getArguments().get(0));
            if (is(javac.trees().getElement(stage), MONO, "toFuture")) {
                sink.report(
                        lossAt(at),
                        at,
                        "toFuture subscribes without Reactor's context, so this work is outside the caller's transaction and security. Write awaitMono(x), from fermata-reactor, for await(x.toFuture()).");
            }
        } else if (is(method, Suspending.COROUTINES, "future")) {
            future(at);
        }
    }

    private void future(TreePath at) {
        Problem loss = lossAt(at);
        if (around(at)
                .filter(path -> path.getLeaf() instanceof MethodInvocationTree)
                .map(javac.trees()::getElement)
                .anyMatch(called -> is(called, MONO, "fromFuture") || is(called, MONO, "fromCompletionStage"))) {
            sink.report(
                    loss,
                    at,
                    "future starts the coroutine without Reactor's context, so it is outside the subscriber's transaction and security. Write mono(block), from fermata-reactor, for the whole Mono.");
        } else if (loss == Problem.LOST_TRANSACTION) {
            sink.report(
                    loss,
                    at,
                    "future starts the coroutine outside this method's transaction, so its writes are never rolled back. Make this method @Suspend, with fermata-spring, and call the work directly. If the work belongs outside, launch it in a scope.");
        }
    }

    /** {@code at} and what encloses it, up to its method. */
    private static Stream<TreePath> around(TreePath at) {
        return Stream.iterate(
                at, Objects::nonNull, path -> path.getLeaf() instanceof MethodTree ? null : path.getParentPath());
    }

    private Problem lossAt(TreePath at) {
        boolean isAtStake = around(at).anyMatch(path -> {
            Element element = path.getLeaf() instanceof MethodTree || path.getLeaf() instanceof MethodInvocationTree
                    ? javac.trees().getElement(path)
                    : null;
            return element instanceof ExecutableElement method
                    && (path.getLeaf() instanceof MethodTree
                            ? isTransactional(method)
                            : RUN_IN_A_TRANSACTION.contains(Javac.owner(method).toString()));
        });
        return isAtStake ? Problem.LOST_TRANSACTION : Problem.LOST_CONTEXT;
    }

    private static boolean isTransactional(ExecutableElement method) {
        return Stream.concat(annotationsOf(method), annotationsOf(Javac.owner(method)))
                .flatMap(annotation -> Stream.concat(Stream.of(annotation), annotationsOf(annotation)))
                .anyMatch(annotation ->
                        TRANSACTIONAL.contains(annotation.getQualifiedName().toString()));
    }

    private static Stream<TypeElement> annotationsOf(Element element) {
        return element.getAnnotationMirrors().stream().map(mirror -> Javac.element(mirror.getAnnotationType()));
    }

    private static boolean is(@Nullable Element element, String owner, String name) {
        return element instanceof ExecutableElement method
                && method.getSimpleName().contentEquals(name)
                && Javac.isNamed(Javac.owner(method).asType(), owner);
    }
}
