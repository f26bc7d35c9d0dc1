package dev.fermata.demo.netty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
class RemindersTest {
    private final Watched handler = new Watched();
    private final LineServer server = new LineServer(handler);

    /** The real handler, with a record of where it ran and how it ended. */
    static final class Watched implements Handler {
        final Set<Thread> threads = ConcurrentHashMap.newKeySet();
        final AtomicInteger offLoop = new AtomicInteger();
        final AtomicInteger running = new AtomicInteger();
        final Semaphore cancelled = new Semaphore(0);

        @Override
        @Suspend
        public void serve(Connection client) throws IOException {
            note(client, 1);
            try {
                new Reminders().serve(client);
            } catch (CancellationException e) {
                cancelled.release();
                throw e;
            } finally {
                note(client, -1);
            }
        }

        private void note(Connection client, int change) {
            threads.add(Thread.currentThread());
            offLoop.addAndGet(client.isOnEventLoop() ? 0 : 1);
            running.addAndGet(change);
        }
    }

    @AfterEach
    void everyHandlerHasEndedOnItsEventLoop() {
        server.close();
        assertEquals(0, handler.running.get());
        assertEquals(0, handler.offLoop.get());
    }

    @Test
    void holdsAConversation() throws IOException {
        try (Client client = new Client(server.port())) {
            assertEquals("Remind you of what?", client.hear());
            client.say("thé");
            assertEquals("In how many seconds?", client.hear());
            client.say("soon");
            assertEquals("Give a whole number below a billion.", client.hear());
            client.say("1\r");
            assertEquals("Stay on the line.", client.hear());
            assertEquals("Remember: thé", client.hear());
            assertNull(client.hear());
        }
        assertEquals(0, handler.cancelled.availablePermits());
    }

    @Test
    void aDisconnectCancelsOnlyItsOwnHandler() throws Exception {
        try (Client staying = new Client(server.port())) {
            staying.hear();
            try (Client leaving = new Client(server.port())) {
                leaving.hear();
            }
            handler.cancelled.acquire();
            staying.say("tea");
            assertEquals("In how many seconds?", staying.hear());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "\n"})
    void aClientThatSendsTooMuchIsDropped(String unit) throws Exception {
        try (Client client = new Client(server.port())) {
            client.say("tea\n3600");
            client.hear();
            client.hear();
            assertEquals("Stay on the line.", client.hear());
            client.say(unit.repeat(2000));
            assertTrue(handler.cancelled.tryAcquire(60, TimeUnit.SECONDS));
        }
    }

    @Test
    void holdsTenThousandConnectionsOnTwoThreads() throws Exception {
        int count = 10_000;
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system) {
            count = (int)
                    Math.min(count, system.getMaxFileDescriptorCount() - system.getOpenFileDescriptorCount() - 200);
        }
        System.out.println("Opening " + count + " connections"
                + (count < 10_000 ? "; the limit on open files allows no more" : ""));
        Process crowd = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Client.class.getName(),
                        "" + server.port(),
                        "" + count)
                .redirectErrorStream(true)
                .start();
        try {
            assertEquals("" + count, crowd.inputReader(UTF_8).readLine());
            assertEquals(count, handler.running.get());
            assertEquals(0, handler.cancelled.availablePermits());
            crowd.getOutputStream().close();
            handler.cancelled.acquire(count);
            assertEquals(LineServer.THREADS, handler.threads.size());
        } finally {
            crowd.destroy();
        }
    }
}
