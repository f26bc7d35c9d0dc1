package dev.fermata.it.manual;

import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class RetryTest {
    @Test
    @Suspend
    void triesThreeTimes(VirtualTime time) {
        Login offline = new RemoteLogin((id, password, onUser, onError) -> {
            onError.accept(new IOException("offline"));
            return () -> {};
        });
        assertFails(IOException.class, () -> offline.loginUser("ada", "secret"));
        assertEquals(Duration.ofMillis(300), time.now());
    }
}
