package dev.fermata.internal.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class FailureTreeTest {
    private final Exception first = new IOException("first");
    private final FailureTree tree = new FailureTree(first);

    @Test
    void aFailureIsAttachedOnce() {
        Exception later = new IllegalStateException();
        List.of(later, first, later).forEach(tree::add);
        assertEquals(List.of(later), List.of(first.getSuppressed()));
    }

    @Test
    void aCancellationNoLongerLeadsBack() {
        Exception later = new IllegalStateException(Cancellation.copyOf(Cancellation.because("failed", first), null));
        tree.add(later);
        assertSame(later, first.getSuppressed()[0]);
        assertNull(later.getCause().getCause());
    }

    @Test
    void aWrapperOfTheFirstIsShownWithoutIt() {
        Exception wrapper = new IllegalStateException("outer", new IllegalArgumentException("inner", first));
        tree.add(wrapper);
        Throwable shown = first.getSuppressed()[0];
        assertEquals("java.lang.IllegalStateException: outer", shown.getMessage());
        assertEquals(List.of(wrapper.getStackTrace()), List.of(shown.getStackTrace()));
        assertEquals(
                "java.lang.IllegalArgumentException: inner", shown.getCause().getMessage());
        assertNull(shown.getCause().getCause());
    }
}
