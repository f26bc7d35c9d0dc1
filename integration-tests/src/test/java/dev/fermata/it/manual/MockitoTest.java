package dev.fermata.it.manual;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.fermata.Channel;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.core.MissingStateMachineError;
import dev.fermata.it.modes.AsWrittenOnly;
import dev.fermata.it.modes.MachinesOnly;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
@SuppressWarnings("DirectInvocationOnMock") // What such a call does is what is tested.
class MockitoTest {
    static class Bank {
        @Suspend
        int rate() {
            delay(100);
            return 2;
        }

        @Suspend
        int convert(int amount) {
            delay(100);
            return amount * rate();
        }
    }

    static final class Vault {
        @Suspend
        int count() {
            delay(100);
            return 1;
        }
    }

    @Test
    @Suspend
    void anInterfaceMockAnswersAtOnce() {
        Prices prices = mock(Prices.class);
        when(prices.of("tea")).thenReturn(3);
        assertEquals(3, new Till(prices).total(List.of("tea")));
        verify(prices).of("tea");
    }

    @Test
    @Suspend
    void aClassMockAnswersAsStubbedAndARealObjectBesideItStaysReal() {
        Bank bank = mock(Bank.class);
        when(bank.convert(5)).thenReturn(7);

        assertEquals(List.of(7, 0, 10), List.of(bank.convert(5), bank.rate(), new Bank().convert(5)));
        verify(bank).convert(5);
    }

    @Test
    @SuppressWarnings("fermata:plain-call")
    void aPlainTestStubsByAPlainCall() {
        Bank bank = mock(Bank.class);
        when(bank.rate()).thenReturn(7);

        assertEquals(7, runBlocking(MockitoTest_BankCoroutines.rate(bank)));
        verify(bank).rate();
    }

    @Test
    @Suspend
    void aFinalClassIsMocked() {
        Vault vault = mock(Vault.class);
        when(vault.count()).thenReturn(7);

        assertEquals(7, vault.count());
        verify(vault).count();
    }

    static final class Wire {
        @Suspend
        int read() {
            return AsWritten.callTwin(c -> read(c));
        }

        Object read(Continuation<? super Integer> completion) {
            return 1;
        }
    }

    @Test
    @Suspend
    @SuppressWarnings("unchecked")
    void soIsAMethodWhoseTwinIsWrittenByHand() {
        Wire wire = mock(Wire.class);
        Channel<String> channel = mock(Channel.class);
        when(wire.read()).thenReturn(7);
        when(channel.receive()).thenReturn("stubbed");
        channel.send("sent");

        assertEquals("7 stubbed", wire.read() + " " + channel.receive());
        verify(channel).send("sent");
    }

    @Test
    @Suspend
    @AsWrittenOnly
    void aSpysRealMethodSuspends(VirtualTime time) {
        Bank bank = spy(new Bank());
        doReturn(3).when(bank).rate();

        assertEquals(15, bank.convert(5));
        assertEquals(Duration.ofMillis(100), time.now());
        verify(bank).rate();
    }

    @Test
    @Suspend
    @MachinesOnly("Both work")
    void withoutTheModeASpyFailsWithTheCure() {
        LinkageError error = assertFails(
                MissingStateMachineError.class, () -> spy(new Bank()).convert(5));
        assertTrue(error.getMessage().endsWith("Run the test with -Dfermata.asWritten=true."), error::getMessage);
    }
}
