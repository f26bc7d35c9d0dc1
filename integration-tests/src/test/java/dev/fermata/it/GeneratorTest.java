package dev.fermata.it;

import static dev.fermata.Coroutines.delay;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Sequence;
import dev.fermata.SequenceIterator;
import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.it.modes.MachinesOnly;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(FermataExtension.class)
class GeneratorTest {
    private final List<String> log = new ArrayList<>();

    @Generator
    static void descend(int from, int to, Yielder<Integer> out) {
        if (from < to) {
            out.emit(from);
            descend(from + 1, to, out);
            if (from == 0) {
                out.emit(null);
            }
        }
    }

    @Test
    void isLazyRepeatableAndTakesNulls() {
        Sequence<Integer> numbers = GeneratorTestCoroutines.descend(0, 2);
        assertEquals(Arrays.asList(0, 1, null), numbers.stream().toList());
        assertEquals(Arrays.asList(0, 1, null), numbers.stream().toList());
        assertEquals(
                List.of(1, 2),
                GeneratorTestCoroutines.descend(1, Integer.MAX_VALUE).stream()
                        .limit(2)
                        .toList());
    }

    @Test
    @MachinesOnly("Recursion uses the stack")
    void recursesDeeplyOnASmallStack() throws Exception {
        assertEquals(
                200_001L,
                Programs.onSmallStack(() ->
                        GeneratorTestCoroutines.descend(0, 200_000).stream().count()));
    }

    @Generator
    void outer(Yielder<String> out) throws Exception {
        try (AutoCloseable resource = () -> log.add("resource")) {
            inner(out);
            log.add("went on with " + resource);
        }
    }

    @Generator
    private void inner(Yielder<? super String> out) {
        try {
            out.emit("a");
            out.emit("b");
        } catch (RuntimeException e) {
            log.add("caught");
        } finally {
            log.add("finally");
        }
    }

    @Test
    void closingEarlyUnwindsOnceInnermostFirst() {
        SequenceIterator<String> cursor = GeneratorTestCoroutines.outer(this).iterator();
        assertEquals("a", cursor.next());
        cursor.close();
        cursor.close();
        assertFalse(cursor.hasNext());
        try (Stream<String> stream = GeneratorTestCoroutines.outer(this).stream()) {
            assertEquals(Optional.of("a"), stream.findFirst());
        }
        GeneratorTestCoroutines.outer(this).iterator().close();
        assertEquals(List.of("finally", "resource", "finally", "resource"), log);
    }

    @Generator
    static void failing(IOException failure, Yielder<String> out) throws IOException {
        try (Closeable resource = () -> {
            throw failure;
        }) {
            out.emit(resource == null ? "" : "a");
        }
    }

    @Test
    void aFailureArrivesUnwrappedAndEndsTheSequence() {
        IOException failure = new IOException();
        Iterator<String> iterator = GeneratorTestCoroutines.failing(failure).iterator();
        assertTrue(iterator.hasNext());
        assertTrue(iterator.hasNext());
        assertEquals("a", iterator.next());
        assertSame(failure, assertThrows(IOException.class, iterator::hasNext));
        assertFalse(iterator.hasNext());
        assertThrows(NoSuchElementException.class, iterator::next);

        SequenceIterator<String> closed =
                GeneratorTestCoroutines.failing(failure).iterator();
        closed.next();
        assertSame(failure, assertThrows(IOException.class, closed::close));
    }

    @Generator
    static void calling(Consumer<Yielder<String>> callback, Yielder<String> out) {
        callback.accept(out);
        out.emit("a");
    }

    @Generator
    static void emittingInto(Yielder<String> out, List<Yielder<String>> foreign) {
        foreign.get(0).emit("b");
    }

    @Test
    void misuseIsAClearError() {
        List<Iterator<String>> own = new ArrayList<>();
        own.add(GeneratorTestCoroutines.calling(out -> own.get(0).next()).iterator());
        assertEquals(
                "The generator is running; it cannot use its own iterator",
                assertThrows(IllegalStateException.class, own.get(0)::next).getMessage());

        List<Yielder<String>> escaped = new ArrayList<>();
        GeneratorTestCoroutines.calling(escaped::add).iterator().next();
        Iterator<String> thief = GeneratorTestCoroutines.emittingInto(escaped).iterator();
        assertTrue(assertThrows(IllegalStateException.class, thief::next)
                .getMessage()
                .contains("has escaped"));
    }

    record Cursor(int at) {}

    static class Rows {
        @Generator
        void cursor(Cursor from, Yielder<Cursor> out) {
            out.emit(from);
        }
    }

    static class MoreRows extends Rows {
        @Override
        @Generator
        void cursor(Cursor from, Yielder<Cursor> out) {
            super.cursor(from, out);
            out.emit(new Cursor(from.at() + 1));
        }
    }

    @Test
    void theEntryPointOfAnOverridableGeneratorReachesTheOverride() {
        assertEquals(
                List.of(new Cursor(1)),
                GeneratorTest_RowsCoroutines.cursor(new Rows(), new Cursor(1)).stream()
                        .toList());
        assertEquals(
                List.of(new Cursor(1), new Cursor(2)),
                GeneratorTest_RowsCoroutines.cursor(new MoreRows(), new Cursor(1)).stream()
                        .toList());
    }

    @Generator
    static void holds(int depth, Yielder<WeakReference<Object>> out) {
        Object big = new Object();
        if (depth == 0) {
            out.emit(new WeakReference<>(big));
        } else {
            holds(0, out);
        }
        out.emit(new WeakReference<>(big));
        if (depth > 0) {
            holds(0, out);
        }
        assertNotNull(big);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void anIteratorThatHasEndedHoldsNoLocals(int depth) {
        Iterator<WeakReference<Object>> iterator =
                GeneratorTestCoroutines.holds(depth).iterator();
        List<WeakReference<Object>> locals = new ArrayList<>();
        iterator.forEachRemaining(locals::add);
        assertTrue(locals.stream().allMatch(Programs::isCollected));
        assertFalse(iterator.hasNext());
    }

    @Generator
    static void squares(Yielder<Integer> out) {
        for (int n : GeneratorTestCoroutines.descend(1, 4)) {
            out.emit(n * n);
        }
    }

    @Test
    @Suspend
    void suspendingCodeLoopsOverAGeneratorOfItsOwnClass(VirtualTime time) {
        for (int square : GeneratorTestCoroutines.squares()) {
            delay(square);
        }
        assertEquals(Duration.ofMillis(14), time.now());
    }

    @Generator
    void guardedNumbers(Yielder<Integer> out) {
        try {
            descend(1, 9, out);
        } finally {
            log.add("closed");
        }
    }

    @Generator
    void doubledNumbers(Yielder<Integer> out) {
        for (int n : GeneratorTestCoroutines.guardedNumbers(this)) {
            out.emit(2 * n);
        }
    }

    @Test
    @MachinesOnly("Only a machine can tell when its loop is left")
    void aLoopThatIsLeftAtASuspensionClosesItsGenerator() {
        try (SequenceIterator<Integer> doubled =
                GeneratorTestCoroutines.doubledNumbers(this).iterator()) {
            assertEquals(2, doubled.next());
        }
        assertEquals(List.of("closed"), log);
    }
}
