package dev.fermata.it.manual;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.Job;
import dev.fermata.SuspendCloseable;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
@SuppressWarnings("try")
class CleanUpTest {
    private record Upload(String file) {}

    private final List<String> log = new ArrayList<>();

    static final class Connection implements SuspendCloseable<IOException> {
        @Override
        @Suspend
        public void cleanUp() throws IOException {
            delay(10);
            throw new IOException("no goodbye");
        }
    }

    @Suspend
    private Upload begin(String file) {
        delay(10);
        return new Upload(file);
    }

    @Suspend
    private void sendParts(Upload upload) {
        log.add("sending " + upload.file());
        awaitCancellation();
    }

    @Suspend
    private void abort(Upload upload) throws IOException {
        delay(10);
        log.add("aborted " + upload.file());
    }

    @Suspend
    void send(String file) throws IOException {
        Upload upload = begin(file);
        try (SuspendCloseable<IOException> aborting = () -> abort(upload)) {
            sendParts(upload);
        }
    }

    @Test
    @Suspend
    void aCancelledCoroutineClosesToTheEnd() {
        coroutineScope(scope -> {
            Job sending = scope.launch(() -> send("a"));
            delay(100);
            sending.cancelAndJoin();
        });
        assertEquals(List.of("sending a", "aborted a"), log);
    }

    @Test
    @Suspend
    void soDoesOneWhoseTimeIsUp() {
        assertFails(TimedOutException.class, () -> withTimeout(Duration.ofSeconds(1), () -> send("b")));
        assertEquals(List.of("sending b", "aborted b"), log);
    }

    @Test
    @Suspend
    void resourcesCloseInReverseAndLaterFailuresAreAttached() {
        SuspendCloseable<RuntimeException> last = () -> {
            delay(10);
            log.add("suspending");
        };
        IllegalStateException thrown = assertFails(IllegalStateException.class, () -> {
            try (AutoCloseable plain = () -> log.add("plain");
                    AutoCloseable connection = new Connection();
                    last) {
                throw new IllegalStateException("body");
            }
        });
        assertEquals(List.of("suspending", "plain"), log);
        assertEquals("no goodbye", thrown.getSuppressed()[0].getMessage());
    }

    @Test
    @Suspend
    void aFailureToCloseIsNotLostInACancellation() {
        IOException thrown = assertFails(
                IOException.class,
                () -> coroutineScope(scope -> {
                    Job job = scope.launch(() -> {
                        try (Connection connection = new Connection()) {
                            awaitCancellation();
                        }
                    });
                    delay(100);
                    job.cancel();
                }));
        assertEquals("no goodbye", thrown.getMessage());
    }
}
