package dev.fermata.it.modes;

import static dev.fermata.Coroutines.*;
import static dev.fermata.Coroutines.delay;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.it.MarkedLines;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A trace names the user's own lines. The same tests run as written, where the JVM's own trace shows what is right. */
class TracesTest {
    private final int[] none = {};

    private static String at(String method, String mark) throws IOException {
        return method + ":" + MarkedLines.find(TracesTest.class, mark);
    }

    /** The frames of the code under test, from the top, with lambdas and anonymous classes by the method that they run. */
    private static List<String> top(int count, Throwable failure) {
        return Stream.of(failure.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith(TracesTest.class.getName()))
                .filter(frame -> !frame.getMethodName().matches(".*(failure|eachFrame|soDo).*"))
                .limit(count)
                .map(frame -> "TracesTest.java".equals(frame.getFileName())
                        ? frame.getMethodName().replaceFirst("lambda\\$(\\w+)\\$\\d+", "$1") + ":"
                                + frame.getLineNumber()
                        : frame.toString())
                .toList();
    }

    private int first(int unused) {
        return none[unused]; // helper
    }

    @Suspend
    int fail(int way, boolean suspends) {
        if (suspends) {
            yieldNow();
        }
        if (way == 0) {
            throw new IllegalStateException(); // thrown
        }
        if (way == 1) {
            return first(way); // private
        }
        if (way == 2) {
            return Math.addExact(
                    way,
                    // It is on a later line than its statement.
                    first(0)); // later line
        }
        if (way == 3) {
            IntSupplier supplier = () -> none[0]; // in lambda
            return supplier.getAsInt(); // calls lambda
        }
        if (way == 4) {
            IntSupplier supplier = new IntSupplier() {
                @Override
                public int getAsInt() {
                    return none[0]; // in class
                }
            };
            return supplier.getAsInt(); // calls class
        }
        try {
            return fail(0, false); // inner call
        } catch (IllegalStateException e) {
            throw new IllegalArgumentException(e); // wrapped
        }
    }

    @Suspend
    int call(int way, boolean suspends) {
        return 1 + fail(way, suspends); // outer
    }

    private Throwable failure(int way, boolean suspends) {
        return assertThrows(RuntimeException.class, () -> runBlocking(TracesTestCoroutines.call(this, way, suspends)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachFrameShowsItsLine(boolean suspends) throws IOException {
        String outer = at("call", "outer");
        assertEquals(List.of(at("fail", "thrown"), outer), top(2, failure(0, suspends)));
        assertEquals(List.of(at("first", "helper"), at("fail", "private"), outer), top(3, failure(1, suspends)));
        assertEquals(List.of(at("first", "helper"), at("fail", "later line"), outer), top(3, failure(2, suspends)));
        assertEquals(List.of(at("fail", "in lambda"), at("fail", "calls lambda")), top(2, failure(3, suspends)));
        assertEquals(List.of(at("getAsInt", "in class"), at("fail", "calls class")), top(2, failure(4, suspends)));
        Throwable wrapped = failure(5, suspends);
        assertEquals(List.of(at("fail", "wrapped"), outer), top(2, wrapped));
        assertEquals(List.of(at("fail", "thrown"), at("fail", "inner call")), top(2, wrapped.getCause()));
    }

    @Generator
    void elements(Yielder<Integer> out) {
        out.emit(1);
        out.emit(none[0]); // generator
    }

    @Suspend
    void launches() {
        coroutineScope(scope -> {
            scope.launch(() -> none[0]++); // child
        });
    }

    @Suspend
    int awaits(CompletableFuture<Integer> future) {
        return 1 + await(future); // awaits
    }

    @Test
    void soDoAGeneratorAChildAndTheWaitForAFutureThatHadFailed() throws IOException {
        assertEquals(
                List.of(at("elements", "generator")),
                top(
                        1,
                        assertThrows(
                                RuntimeException.class,
                                () -> TracesTestCoroutines.elements(this).forEach(n -> {}))));
        assertEquals(
                List.of(at("launches", "child")),
                top(1, assertThrows(RuntimeException.class, () -> runBlocking(TracesTestCoroutines.launches(this)))));
        RuntimeException early = new IllegalStateException();
        early.setStackTrace(new StackTraceElement[0]);
        assertThrows(
                RuntimeException.class,
                () -> runBlocking(TracesTestCoroutines.awaits(this, CompletableFuture.failedFuture(early))));
        assertEquals(List.of(at("awaits", "awaits")), top(1, early));
    }

    static final class Traceless extends RuntimeException {
        private static final long serialVersionUID = 1;

        @Override
        public StackTraceElement[] getStackTrace() {
            throw new OutOfMemoryError();
        }
    }

    @Suspend
    static void failWithoutTrace() {
        delay(1);
        throw new Traceless();
    }

    @Suspend
    static String catchWithoutTrace() {
        try {
            failWithoutTrace();
            return "returned";
        } catch (Traceless e) {
            return "caught";
        }
    }

    @Test
    void aTraceThatCannotBeRepairedStopsNothing() {
        assertEquals("caught", runBlocking(TracesTestCoroutines.catchWithoutTrace()));
    }
}
