package dev.fermata.reactor;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.reactor.Reactive.mono;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.fermata.Dispatchers;
import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

/** An MDC that comes from a thread element, or from Reactor's context. */
class MdcTest {
    record Mdc(Map<String, String> values) implements ThreadContextElement {
        static final CoroutineContext.Key<Mdc> KEY = new CoroutineContext.Key<>("MDC");

        @Override
        public CoroutineContext.Key<Mdc> key() {
            return KEY;
        }

        @Override
        public Registration install(CoroutineContext context) {
            Map<String, String> before = MDC.getCopyOfContextMap();
            MDC.setContextMap(values);
            return () -> MDC.setContextMap(before == null ? Map.of() : before);
        }
    }

    /** What a child on another thread would log as its request. */
    @Suspend
    static String work() {
        delay(1);
        return withContext(
                Dispatchers.DEFAULT,
                () -> coroutineScope(scope ->
                        scope.async(() -> String.valueOf(MDC.get("request"))).await()));
    }

    @Suspend
    static String handle(String id) {
        String inside = withContext(new Mdc(Map.of("request", id)), () -> work());
        return inside + ", then " + work();
    }

    @Test
    void anElementCarriesIt() {
        assertEquals("7, then null", runBlocking(MdcTestCoroutines.handle("7")));
        assertNull(MDC.get("request"));
    }

    @Test
    void reactorsContextCarriesIt() {
        ContextRegistry.getInstance().registerThreadLocalAccessor(new Slf4jThreadLocalAccessor());
        try {
            MDC.put("request", "8");
            assertEquals("8", mono(MdcTestCoroutines.work()).contextCapture().block());
            MDC.clear();
            assertEquals("null", mono(MdcTestCoroutines.work()).contextCapture().block());
        } finally {
            MDC.clear();
            ContextRegistry.getInstance().removeThreadLocalAccessor(Slf4jThreadLocalAccessor.KEY);
        }
    }
}
