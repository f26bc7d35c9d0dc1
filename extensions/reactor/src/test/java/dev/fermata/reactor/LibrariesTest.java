package dev.fermata.reactor;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.together;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.yieldNow;
import static dev.fermata.reactor.Reactive.context;
import static dev.fermata.reactor.Reactive.mono;
import static dev.fermata.reactor.Reactive.reactorContext;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import io.micrometer.context.ContextRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.logging.log4j.CloseableThreadContext;
import org.apache.logging.log4j.ThreadContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.MDC;

/** The thread-locals of each library that the runtime knows, used in that library's own idiom. */
class LibrariesTest {
    private static final ThreadLocal<String> REGISTERED = new ThreadLocal<>();
    private static final ContextKey<String> OPEN_TELEMETRY = ContextKey.named("user");
    private static final io.grpc.Context.Key<String> GRPC = io.grpc.Context.key("user");
    private static final ObservationRegistry OBSERVATIONS = ObservationRegistry.create();

    /** What a handler of observations keeps on the thread, as a tracer does. */
    private static final ThreadLocal<Deque<String>> HANDLED = ThreadLocal.withInitial(ArrayDeque::new);

    static {
        OBSERVATIONS.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return true;
            }

            @Override
            public void onScopeOpened(Observation.Context context) {
                HANDLED.get().push(context.getName());
            }

            @Override
            public void onScopeClosed(Observation.Context context) {
                HANDLED.get().pop();
            }
        });
    }

    record Library(String name, Function<String, AutoCloseable> enter, Supplier<String> current) {
        @Override
        public String toString() {
            return name;
        }
    }

    private final ExecutorService other = Executors.newSingleThreadExecutor();
    private final List<String> seen = new CopyOnWriteArrayList<>();

    @BeforeEach
    void register() {
        ContextRegistry.getInstance().registerThreadLocalAccessor("registered", REGISTERED);
    }

    @AfterEach
    void unregister() {
        ContextRegistry.getInstance().removeThreadLocalAccessor("registered");
        other.shutdown();
    }

    @SuppressWarnings("MustBeClosedChecker") // Whoever enters closes.
    static Stream<Library> libraries() {
        return Stream.of(
                new Library(
                        "Micrometer's handlers",
                        user -> Observation.start(user, OBSERVATIONS).openScope(),
                        () -> HANDLED.get().peek()),
                new Library(
                        "SLF4J",
                        user -> {
                            String before = MDC.get("user");
                            MDC.put("user", user);
                            return () -> MDC.put("user", before);
                        },
                        () -> MDC.get("user")),
                new Library(
                        "Log4j's map",
                        user -> CloseableThreadContext.put("user", user),
                        () -> ThreadContext.get("user")),
                new Library(
                        "Log4j's stack",
                        CloseableThreadContext::push,
                        () -> ThreadContext.getDepth() == 0 ? null : ThreadContext.peek()),
                new Library(
                        "OpenTelemetry",
                        user -> Context.current().with(OPEN_TELEMETRY, user).makeCurrent(),
                        () -> Context.current().get(OPEN_TELEMETRY)),
                new Library(
                        "gRPC",
                        user -> {
                            io.grpc.Context own = io.grpc.Context.current().withValue(GRPC, user);
                            io.grpc.Context before = own.attach();
                            return () -> own.detach(before);
                        },
                        GRPC::get),
                new Library(
                        "Micrometer's registry",
                        user -> {
                            String before = REGISTERED.get();
                            REGISTERED.set(user);
                            return () -> REGISTERED.set(before);
                        },
                        REGISTERED::get),
                new Library(
                        "Micrometer's observations",
                        user -> Observation.start(user, OBSERVATIONS).openScope(),
                        () -> {
                            Observation current = OBSERVATIONS.getCurrentObservation();
                            return current == null ? null : current.getContext().getName();
                        }));
    }

    @Suspend
    @SuppressWarnings("try")
    void handle(Library library, String user) throws Exception {
        seen.add(user + " begins as " + library.current().get());
        try (AutoCloseable entered = library.enter().apply(user)) {
            yieldNow();
            String elsewhere =
                    withContext(Dispatchers.from(other), () -> library.current().get());
            seen.add(user + " as " + elsewhere + " and " + library.current().get());
        }
        yieldNow();
        seen.add(user + " ends as " + library.current().get());
    }

    @Suspend
    void serve(Library library) {
        together(() -> handle(library, "a"), () -> handle(library, "b"));
    }

    @ParameterizedTest
    @MethodSource("libraries")
    @SuppressWarnings("try")
    void eachRequestHasItsOwnAndEachThreadIsLeftAsItWas(Library library) throws Exception {
        try (AutoCloseable entered = library.enter().apply("caller")) {
            runBlocking(LibrariesTestCoroutines.serve(this, library));
            assertEquals("caller", library.current().get());
        }
        assertNull(library.current().get());
        assertNull(other.submit(library.current()::get).get());
        assertEquals(
                List.of(
                        "a as a and a",
                        "a begins as caller",
                        "a ends as caller",
                        "b as b and b",
                        "b begins as caller",
                        "b ends as caller"),
                seen.stream().sorted().toList());
    }

    private void look() {
        seen.add(REGISTERED.get() + " " + MDC.get("user"));
    }

    @Suspend
    @SuppressWarnings("fermata:thread-local")
    void subscribed() {
        look();
        REGISTERED.set("changed");
        withContext(context(reactorContext().put("unrelated", 1)), () -> delay(1));
        look();
        withContext(context(reactorContext().put("registered", "inner")), () -> {
            MDC.put("user", "put inside");
            delay(1);
            look();
        });
        look();
    }

    @Test
    @SuppressWarnings("try")
    void aMonoStartsFromReactorsContextAndNeverFromItsThread() {
        try (MDC.MDCCloseable other = MDC.putCloseable("user", "another request")) {
            mono(LibrariesTestCoroutines.subscribed(this))
                    .contextWrite(context -> context.put("registered", "first"))
                    .block();
            look();
        }
        assertEquals(
                List.of("first null", "changed null", "inner put inside", "changed put inside", "null another request"),
                seen);
    }
}
