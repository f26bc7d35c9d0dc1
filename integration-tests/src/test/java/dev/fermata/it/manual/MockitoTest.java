package dev.fermata.it.manual;

import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;
import static org.mockito.Mockito.withSettings;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.mockito.MockMakers;

class MockitoTest {
    @Test
    @SuppressWarnings("fermata:plain-call")
    void anInterfaceMockAnswersAtOnce() {
        Prices prices = mock(Prices.class);
        when(prices.of("tea")).thenReturn(3);
        assertEquals(3, runBlocking(TillCoroutines.total(new Till(prices), List.of("tea"))));
        verify(prices).of("tea");
    }

    @Test
    @SuppressWarnings("fermata:plain-call")
    void aClassIsMockedByASubclass() {
        Till till = mock(Till.class, withSettings().mockMaker(MockMakers.SUBCLASS));
        when(till.total(List.of("tea"))).thenReturn(7);
        assertEquals(7, runBlocking(TillCoroutines.total(till, List.of("tea"))));
        verify(till).total(List.of("tea"));
    }

    @Test
    @SuppressWarnings("fermata:plain-call")
    void anInlineMockOfAClassIsBypassedAsTheManualWarns() {
        Till till = mock(Till.class);
        when(till.total(List.of())).thenReturn(7);
        assertEquals(0, runBlocking(TillCoroutines.total(till, List.of())));
    }
}
