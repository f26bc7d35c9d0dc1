package dev.fermata.it.modes;

import static dev.fermata.Coroutines.*;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.*;

import dev.fermata.*;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.SuperMethodCall;
import net.bytebuddy.matcher.ElementMatchers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** Behind a proxy that no handler knows, the method itself runs. */
@ExtendWith(FermataExtension.class)
@Timeout(60)
class ProxiesTest {
    private static final CoroutineLocal<String> USER = new CoroutineLocal<>();

    public interface Service {
        @Suspend
        String slow(long millis);

        @Suspend
        Flow<String> later();

        @Suspend
        boolean keepsItsThreadInAScope();

        @Generator
        void count(Emitter<Integer> out);

        @Suspend
        default void failFromAFuture() {
            await(CompletableFuture.failedFuture(new IOException("offline")));
        }
    }

    static final class Real implements Service {
        @Override
        @Suspend
        public String slow(long millis) {
            String user = USER.get();
            USER.set("changed");
            return coroutineScope(scope -> scope.async(() -> {
                        delay(millis);
                        return user + " " + millis;
                    })
                    .await());
        }

        @Override
        @Suspend
        public Flow<String> later() {
            return Flow.of(1L, 2L).map(millis -> {
                delay(millis);
                return "after " + millis;
            });
        }

        @Override
        @Suspend
        public boolean keepsItsThreadInAScope() {
            Thread[] threads = {Thread.currentThread(), null};
            withTimeout(Duration.ofSeconds(1), () -> {
                threads[1] = Thread.currentThread();
            });
            return threads[0] == threads[1];
        }

        @Override
        @Generator
        public void count(Emitter<Integer> out) {
            for (int i = 0; i < 3; i++) {
                delay(1);
                out.emit(i);
            }
        }
    }

    private final List<String> seen = new ArrayList<>();

    private final Service service = (Service) Proxy.newProxyInstance(
            Service.class.getClassLoader(), new Class<?>[] {Service.class}, (proxy, method, arguments) -> {
                try {
                    Object result = method.invoke(new Real(), arguments);
                    seen.add(String.valueOf(result));
                    return result;
                } catch (InvocationTargetException e) {
                    seen.add(e.getCause() instanceof CancellationException ? "cancelled" : "failed");
                    throw e.getCause();
                }
            });

    @Test
    @Suspend
    void orderTimeAndCancellationAreAsForAMachine(VirtualTime time) {
        USER.set("ada");
        together(() -> service.slow(100), () -> service.slow(90));
        assertNull(withTimeoutOrNull(Duration.ofMillis(10), () -> service.slow(500)));

        assertEquals(List.of("ada 90", "ada 100", "cancelled"), seen);
        assertEquals(Duration.ofMillis(110), time.now());
        assertEquals("changed", USER.get());
    }

    @Test
    @Suspend
    void aLambdaFromSuchACallWorksAfterIt() {
        assertEquals(List.of("after 1", "after 2"), service.later().toList());
    }

    @Test
    @Suspend
    void whatAdviceBindsToTheThreadIsThereInAScope() {
        assertTrue(service.keepsItsThreadInAScope());
    }

    @Test
    @Suspend
    void aGeneratorEmitsThroughIt() {
        assertEquals(
                List.of(0, 1),
                ProxiesTest_ServiceCoroutines.count(service).take(2).toList());
        assertEquals(List.of("cancelled"), seen);
    }

    @Test
    @Suspend
    @MachinesOnly("As written, nothing stands between the caller and the proxy")
    void aCheckedExceptionFromAFutureArrivesUnwrapped() {
        assertFails(IOException.class, () -> service.failFromAFuture());
    }

    public static class Slow {
        @Suspend
        public int one() {
            delay(1);
            return 1;
        }
    }

    @Test
    @Suspend
    void aSubclassIsKnownForAProxyWhateverItsName() throws ReflectiveOperationException {
        Slow proxy = new ByteBuddy()
                .subclass(Slow.class)
                .name("shop.AuditedSlow")
                .method(ElementMatchers.named("one"))
                .intercept(SuperMethodCall.INSTANCE)
                .make()
                .load(Slow.class.getClassLoader())
                .getLoaded()
                .getConstructor()
                .newInstance();
        assertEquals(1, proxy.one());
    }

    interface Here {
        @Suspend
        Thread thread();
    }

    @Test
    @Suspend
    @MachinesOnly("Thread identity")
    void aPlainOverrideStaysAPlainCall() {
        service.slow(1);
        Here plain = new Here() {
            @Override
            public Thread thread() {
                return Thread.currentThread();
            }
        };
        Here lambda = () -> Thread.currentThread();
        assertSame(Thread.currentThread(), plain.thread());
        assertSame(Thread.currentThread(), lambda.thread());
    }
}
