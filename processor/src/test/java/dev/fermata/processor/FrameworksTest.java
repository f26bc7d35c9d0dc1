package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileObject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The warnings about Spring and Reactor, whose types the processor knows by name alone. */
class FrameworksTest {
    private static JavaFileObject declare(String name, String declaration) {
        return JavaFileObjects.forSourceString(name, "package " + name.replaceFirst("\\.\\w+$", "; ") + declaration);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @Transactional @Suspend void m() {}                                                    | false | spring
            @Transactional @Suspend void m() {}                                                    | true  |
            @Transactional @interface Own {} @Own @Suspend void m() {}                             | false | spring
            @Transactional void m() {}                                                             | false |
            @Suspend void m(Mono<String> x) { await(x.toFuture()); }                               | true  | lost-context
            @Transactional Object m(Block<String, ?> b) { return future(b); }                      | true  | lost-context
            @Transactional static class In { Object m(Block<String, ?> b) { return future(b); } }  | true  | lost-context
            Object m(Block<String, ?> b) { return Mono.fromFuture(() -> future(b)); }              | true  | lost-context
            Object m(Block<String, ?> b) { return future(b); }                                     | true  |
            """)
    void whatWouldGoWrongInSilenceDrawsAWarning(String members, boolean hasExtension, String code) {
        List<JavaFileObject> files = new ArrayList<>(List.of(
                Sources.type(
                        "Foo",
                        members.replace("@Transactional", "@org.springframework.transaction.annotation.Transactional")
                                .replace("Mono", "reactor.core.publisher.Mono")),
                declare(
                        "org.springframework.transaction.annotation.Transactional",
                        "public @interface Transactional {}"),
                declare(
                        "reactor.core.publisher.Mono",
                        "public interface Mono<T> { java.util.concurrent.CompletableFuture<T> toFuture();"
                                + " static Object fromFuture(java.util.function.Supplier<?> s) { return s; } }")));
        if (hasExtension) {
            files.add(
                    declare("dev.fermata.spring.FermataAutoConfiguration", "public class FermataAutoConfiguration {}"));
        }
        assertEquals(
                code == null ? List.of() : List.of("2 fermata:" + code),
                Sources.verdicts(Sources.compile(files.toArray(JavaFileObject[]::new))));
    }

    @ParameterizedTest
    @CsvSource({"delay(1); manager.commit(open);, true", "manager.commit(open); delay(1);, false"})
    void aTransactionThatIsBegunByHandMustEndBeforeASuspension(String rest, boolean isRefused) {
        String manager = "org.springframework.transaction.PlatformTransactionManager";
        assertEquals(
                isRefused ? List.of("2 fermata:thread-local") : List.of(),
                Sources.verdicts(
                        Sources.compile(
                                Sources.type(
                                        "Foo",
                                        "@Suspend void m(" + manager
                                                + " manager) { Object open = manager.getTransaction(); " + rest + " }"),
                                declare(
                                        manager,
                                        "public interface PlatformTransactionManager { Object getTransaction(); void commit(Object o); }"))));
    }

    @ParameterizedTest
    @CsvSource({"@org.springframework.transaction.annotation.Transactional, 1", "'', 0"})
    void aLostContextIsAnErrorWhereATransactionIsAtStake(String annotation, int errors) {
        Compilation compilation = Sources.compile(
                Sources.type(
                        "Foo",
                        annotation
                                + " @Suspend void m(reactor.core.publisher.Mono<String> x) { await(x.toFuture()); }"),
                declare(
                        "org.springframework.transaction.annotation.Transactional",
                        "public @interface Transactional {}"),
                declare("dev.fermata.spring.FermataAutoConfiguration", "public class FermataAutoConfiguration {}"),
                declare(
                        "reactor.core.publisher.Mono",
                        "public interface Mono<T> { java.util.concurrent.CompletableFuture<T> toFuture(); }"));
        assertEquals(List.of("2 fermata:lost-context"), Sources.verdicts(compilation));
        assertEquals(errors, compilation.errors().size());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @WithSpan @Suspend void m() {}                                     | agent
            @WithSpan @Suspend @SuppressWarnings("fermata:agent") void m() {}  |
            @WithSpan void m() {}                                              |
            interface Api { @feign.RequestLine @Suspend String get(); }        | blocking-call
            interface Api { @feign.RequestLine String get(); }                 |
            """)
    void whatNeedsAnAgentOrBlocksInItsProxyIsNamed(String members, String code) {
        String withSpan = "io.opentelemetry.instrumentation.annotations.WithSpan";
        assertEquals(
                code == null ? List.of() : List.of("2 fermata:" + code),
                Sources.verdicts(Sources.compile(
                        Sources.type("Foo", members.replace("WithSpan", withSpan)),
                        declare(withSpan, "public @interface WithSpan {}"),
                        declare("feign.RequestLine", "public @interface RequestLine {}"))));
    }
}
