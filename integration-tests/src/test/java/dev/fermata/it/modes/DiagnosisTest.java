package dev.fermata.it.modes;

import static dev.fermata.Coroutines.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.MissingStateMachineError;
import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The error for a primitive that is reached without its machine. It is the same in both modes. */
@SuppressWarnings("fermata:plain-call")
class DiagnosisTest {
    private static final String OPENING =
            "Coroutines.delay was reached without its state machine. DiagnosisTest$Shop.order ran as written, and was called ";

    public interface Orders {
        @Suspend
        void order();
    }

    static final class Shop implements Orders {
        @Override
        @Suspend
        public void order() {
            pay();
        }

        @Suspend
        void pay() {
            delay(1);
        }
    }

    private static String messageOf(Executable call) {
        Throwable thrown = assertThrows(Throwable.class, call);
        while (!(thrown instanceof MissingStateMachineError)) {
            thrown = thrown.getCause();
        }
        return thrown.getMessage();
    }

    private static void plainly() {
        new Shop().order();
    }

    private static void reflectively() throws ReflectiveOperationException {
        Orders.class.getMethod("order").invoke(new Shop());
    }

    @Test
    void aPlainOrReflectiveCallerIsToldTheEntryPoint() {
        String cure = ". Start its entry point instead, as in runBlocking(DiagnosisTest_ShopCoroutines.order(...)).";

        assertEquals(OPENING + "by the plain method DiagnosisTest.plainly" + cure, messageOf(DiagnosisTest::plainly));
        assertEquals(
                OPENING + "through reflection, by DiagnosisTest.reflectively" + cure,
                messageOf(DiagnosisTest::reflectively));
    }

    @Test
    void aProxyIsNamed() {
        Orders proxy = (Orders) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Orders.class},
                (self, method, arguments) -> method.invoke(new Shop()));

        assertEquals(
                OPENING + "through the proxy " + proxy.getClass().getName()
                        + ", by plain code or by a class that Fermata does not know for a proxy. Call it from suspending"
                        + " code or through its entry point, or on the object behind the proxy.",
                messageOf(() -> proxy.order()));
    }
}
