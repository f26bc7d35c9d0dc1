package dev.fermata.temporal.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultTest {
    static final class Carrying extends Exception {
        private static final long serialVersionUID = 1;
        final Serializable load;

        Carrying(Serializable load) {
            super("carried");
            this.load = load;
        }
    }

    private static Throwable rebuilt(Throwable thrown, ClassLoader loader) {
        return Fault.of(thrown).rebuild(loader, (fault, reason, cause) -> new Error(fault.message(), cause));
    }

    private static Throwable rebuilt(Throwable thrown) {
        return rebuilt(thrown, FaultTest.class.getClassLoader());
    }

    @Test
    void eachLinkIsRebuiltByItself() {
        IOException thrown = new IOException("outer", new Carrying(LocalDate.EPOCH));
        thrown.addSuppressed(new ArithmeticException("beside"));
        assertEquals(LocalDate.EPOCH, ((Carrying) rebuilt(thrown).getCause()).load);

        Throwable elsewhere = rebuilt(thrown, ClassLoader.getPlatformClassLoader());
        assertEquals(
                "java.io.IOException: outer, java.lang.Error: carried, java.lang.ArithmeticException: beside",
                elsewhere + ", " + elsewhere.getCause() + ", " + elsewhere.getSuppressed()[0]);
        assertEquals(
                List.of(thrown.getStackTrace()).toString(),
                List.of(elsewhere.getStackTrace()).toString());
    }

    @Test
    void whatIsLargeCircularOrOfAnotherKindGetsAStandIn() {
        assertEquals(Error.class, rebuilt(new Carrying(new byte[100_000])).getClass());
        assertEquals(Error.class, rebuilt(new Carrying(new java.io.File("any"))).getClass());
        IOException one = new IOException("one");
        one.initCause(new IOException("two", one));
        assertEquals("java.lang.Error: one", rebuilt(one).getCause().getCause().toString());
    }

    @Test
    void causesAndSuppressedExceptionsKeepTheirPlaces() {
        Carrying unstorable = new Carrying(new ArrayList<>(List.of(new Object())));
        unstorable.addSuppressed(new IOException("rollback"));
        assertNull(rebuilt(unstorable).getCause());
        assertEquals("rollback", rebuilt(unstorable).getSuppressed()[0].getMessage());

        IOException shared = new IOException("shared");
        IOException many = new IOException("many", shared);
        for (int i = 0; i < 100; i++) {
            many.addSuppressed(new IOException("later", shared));
        }
        Throwable back = rebuilt(many);
        assertEquals(
                many + " 100 " + shared,
                back + " " + back.getSuppressed().length + " " + back.getSuppressed()[0].getCause());
    }
}
