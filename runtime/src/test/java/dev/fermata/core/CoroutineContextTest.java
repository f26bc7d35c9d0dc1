package dev.fermata.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.fermata.CoroutineName;
import dev.fermata.Dispatchers;
import org.junit.jupiter.api.Test;

class CoroutineContextTest {
    @Test
    void aContextIsAKeyedSet() {
        CoroutineContext context =
                new CoroutineName("a").plus(Dispatchers.DEFAULT).plus(new CoroutineName("b"));
        assertEquals(new CoroutineName("b"), context.get(CoroutineName.KEY));
        assertEquals(
                "Dispatchers.DEFAULT;CoroutineName[name=b];",
                context.fold("", (text, element) -> text + element + ";"));
        assertSame(Dispatchers.DEFAULT, context.minusKey(CoroutineName.KEY));
        assertSame(CoroutineContext.EMPTY, context.minusKey(CoroutineName.KEY).minusKey(ContinuationInterceptor.KEY));
        assertEquals(new CoroutineName("b").plus(Dispatchers.DEFAULT), context);
    }
}
