package dev.fermata.demo.swing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.RootScope;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Needs no display: the event thread and these components work without one. */
@Timeout(60)
class CountWordsTest {
    private final RootScope scope = CoroutineScope.open(Dispatchers.from(SwingUtilities::invokeLater));
    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    private final CountDownLatch diskMayAnswer = new CountDownLatch(1);

    @TempDir
    Path folder;

    @AfterEach
    void closeScope() {
        scope.close();
    }

    private void note(Object event) {
        events.add((SwingUtilities.isEventDispatchThread() ? "on: " : "off: ") + event);
    }

    private String read(Path file) throws IOException {
        note("read");
        try {
            diskMayAnswer.await();
        } catch (InterruptedException e) {
            note("interrupted");
            throw new InterruptedIOException();
        }
        return Files.readString(file);
    }

    private void clickTwice(Path file) throws Exception {
        SwingUtilities.invokeAndWait(() -> {
            JLabel status = new JLabel();
            JButton button = new JButton(new CountWords(scope, this::read, new JTextField(file.toString()), status));
            status.addPropertyChangeListener("text", change -> note(change.getNewValue()));
            button.addPropertyChangeListener("enabled", change -> note("enabled " + change.getNewValue()));
            button.doClick(0);
            button.doClick(0);
        });
        expect("on: enabled false", "on: Reading " + file, "off: read");
    }

    private void expect(String... expected) throws InterruptedException {
        for (String event : expected) {
            assertEquals(event, events.take());
        }
    }

    @Test
    void leavesTheEventThreadFreeAndReturnsToIt() throws Exception {
        clickTwice(Files.writeString(folder.resolve("poem"), "a held\nnote "));
        SwingUtilities.invokeAndWait(() -> note("repaint"));
        diskMayAnswer.countDown();
        expect("on: repaint", "on: 3 words", "on: enabled true");
    }

    @Test
    void aFailureIsCaughtOnTheEventThread() throws Exception {
        Path missing = folder.resolve("missing");
        clickTwice(missing);
        diskMayAnswer.countDown();
        expect("on: Cannot read it: java.nio.file.NoSuchFileException: " + missing, "on: enabled true");
    }

    @Test
    void cancellingInterruptsTheRead() throws Exception {
        clickTwice(folder.resolve("poem"));
        scope.close();
        assertEquals(List.of("off: interrupted", "on: enabled true"), List.copyOf(events));
    }
}
