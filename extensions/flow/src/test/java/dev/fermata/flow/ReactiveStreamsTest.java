package dev.fermata.flow;

import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.runBlocking;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.annotation.Generator;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow.Publisher;
import java.util.concurrent.Flow.Subscriber;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowPublisherVerification;
import org.reactivestreams.tck.flow.FlowSubscriberBlackboxVerification;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;

/** Both directions, under the official TCK and in what that leaves open. */
class ReactiveStreamsTest extends Script {
    private static TestEnvironment environment() {
        return new TestEnvironment(5_000, 60, 5_000);
    }

    @Generator
    static void count(long elements, Emitter<Long> out) {
        for (long i = 0; i < elements; i++) {
            out.emit(i);
        }
    }

    public static class Publishers extends FlowPublisherVerification<Long> {
        public Publishers() {
            super(environment(), 1_000);
        }

        @Override
        public Publisher<Long> createFlowPublisher(long elements) {
            return ReactiveStreamsTestCoroutines.count(elements).toPublisher();
        }

        @Override
        public Publisher<Long> createFailedFlowPublisher() {
            return Flow.of(1L)
                    .<Long>map(n -> {
                        throw new IllegalStateException();
                    })
                    .toPublisher();
        }
    }

    public static class Subscribers extends FlowSubscriberBlackboxVerification<Integer> {
        public Subscribers() {
            super(environment());
        }

        @Override
        public Subscriber<Integer> createFlowSubscriber() {
            CompletableFuture<Subscriber<? super Integer>> made = new CompletableFuture<>();
            Publisher<Integer> publisher = made::complete;
            CompletableFuture<?> unused = future(FlowCoroutines.toList(Flow.from(publisher)));
            @SuppressWarnings("unchecked")
            Subscriber<Integer> subscriber = (Subscriber<Integer>) made.join();
            return subscriber;
        }

        @Override
        public Integer createElement(int element) {
            return element;
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Publishers.class, Subscribers.class})
    @Tag("machines")
    @Tag("slow")
    @Tag("tck")
    void theTckPasses(Class<?> verification) {
        TestListenerAdapter results = new TestListenerAdapter();
        TestNG run = new TestNG(false);
        run.setTestClasses(new Class<?>[] {verification});
        run.setVerbose(0);
        run.addListener(results);
        run.run();
        assertEquals(
                List.of(),
                results.getFailedTests().stream()
                        .map(ReactiveStreamsTest::describe)
                        .toList());
        assertEquals(
                List.of(),
                results.getSkippedTests().stream()
                        .filter(skipped -> !skipped.getName().startsWith("untested_"))
                        .map(ReactiveStreamsTest::describe)
                        .toList());
        assertTrue(results.getPassedTests().size() > 10);
    }

    private static String describe(ITestResult result) {
        return result.getName() + ": " + result.getThrowable();
    }

    @Test
    void demandAndCancellationCrossBothWays() {
        VirtualTime time = new VirtualTime();
        Flow<Integer> source = numbers("p", 100).onDiscard(Integer.class, n -> log.add("discarded " + n));
        Flow<Integer> across = Flow.from(source.toPublisher(time));
        assertEquals(List.of(1, 2), time.run(FlowCoroutines.toList(across.take(2))));
        time.advanceBy(ofSeconds(1));
        assertEquals(List.of("p1", "p2", "p3", "discarded 3", "p closed"), log);
    }

    @Test
    void aFailureAndANullCross() {
        Flow<Integer> failing = Flow.from(at(1, -2).toPublisher());
        assertThrows(IOException.class, () -> runBlocking(FlowCoroutines.collect(failing, n -> log.add("" + n))));
        assertEquals(List.of("1"), log);
        Flow<String> nulls = Flow.from(Flow.of("a", null).toPublisher());
        assertThrows(NullPointerException.class, () -> runBlocking(FlowCoroutines.toList(nulls)));
    }
}
