package dev.fermata.it;

import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.fermata.annotation.Suspend;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A call site changes as it gets to know its receivers, which must not show. */
class CallSitesTest {
    /** More than a class needs to be given a guard. */
    private static final int OFTEN = 300;

    interface Named {
        @Suspend
        String name();
    }

    static class Waits implements Named {
        @Override
        @Suspend
        public String name() {
            yieldNow();
            return "waits";
        }
    }

    static class Inherits extends Waits {}

    static class Extends extends Waits {
        @Override
        @Suspend
        public String name() {
            return super.name() + " more";
        }
    }

    static class Answers extends Waits {
        @Override
        public String name() {
            return "answers";
        }
    }

    record Constant(String name) implements Named {}

    @Suspend
    static List<String> namesOf(List<Named> receivers) {
        List<String> names = new ArrayList<>();
        for (Named receiver : receivers) {
            names.add(receiver.name());
        }
        return names;
    }

    @Suspend
    @SuppressWarnings("UnnecessaryMethodReference") // It is a class of its own.
    static List<Named> lambdas() {
        return List.of(() -> new Waits().name() + " 1", () -> new Waits().name() + " 2", new Extends()::name);
    }

    @Test
    void moreClassesThanThereAreGuardsEachReachTheirOwnMethod() {
        List<Named> receivers = new ArrayList<>(runBlocking(CallSitesTestCoroutines.lambdas()));
        receivers.addAll(List.of(new Waits(), new Inherits(), new Extends(), new Answers(), new Constant("record")));
        receivers.add(() -> "plain");
        receivers.add((Named) Proxy.newProxyInstance(
                Named.class.getClassLoader(), new Class<?>[] {Named.class}, (proxy, method, arguments) -> "proxy"));

        List<List<String>> answers = IntStream.range(0, OFTEN)
                .parallel()
                .mapToObj(i -> runBlocking(CallSitesTestCoroutines.namesOf(receivers)))
                .distinct()
                .toList();

        assertEquals(
                List.of(List.of(
                        "waits 1",
                        "waits 2",
                        "waits more",
                        "waits",
                        "waits",
                        "waits more",
                        "answers",
                        "record",
                        "plain",
                        "proxy")),
                answers);
        assertThrows(
                NullPointerException.class,
                () -> runBlocking(CallSitesTestCoroutines.namesOf(Collections.singletonList(null))));
    }

    static class Clock {
        @Suspend
        String time() {
            yieldNow();
            return "real";
        }
    }

    @Test
    @SuppressWarnings("fermata:plain-call")
    void aMockIsNotTakenForTheRealObjectsOfItsClass() {
        Clock mock = mock(Clock.class);
        when(mock.time()).thenReturn("stubbed");

        for (int i = 0; i < OFTEN; i++) {
            assertEquals("real", runBlocking(CallSitesTest_ClockCoroutines.time(new Clock())));
            assertEquals("stubbed", runBlocking(CallSitesTest_ClockCoroutines.time(mock)));
        }
    }
}
