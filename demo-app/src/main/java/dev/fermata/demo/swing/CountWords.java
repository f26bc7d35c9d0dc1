package dev.fermata.demo.swing;

import static dev.fermata.Coroutines.withContext;

import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import java.awt.event.ActionEvent;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.swing.AbstractAction;
import javax.swing.JLabel;
import javax.swing.JTextField;

/** Counts the words of a file, while the window goes on answering. */
@SuppressWarnings("serial") // Swing makes every action serializable; this one is never stored.
final class CountWords extends AbstractAction {
    private static final Pattern WORD = Pattern.compile("\\S+");

    /** A call that blocks, such as {@code Files::readString}. */
    interface Disk {
        String read(Path file) throws IOException;
    }

    private final CoroutineScope scope;
    private final Disk disk;
    private final JTextField file;
    private final JLabel status;

    /** {@code scope} must dispatch to the event thread. */
    CountWords(CoroutineScope scope, Disk disk, JTextField file, JLabel status) {
        super("Count words");
        this.scope = scope;
        this.disk = disk;
        this.file = file;
        this.status = status;
    }

    @Override
    public void actionPerformed(ActionEvent event) {
        // Without a dispatch, the action is disabled before a second click can arrive.
        scope.launch(
                CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, CountWordsCoroutines.count(this, file.getText()));
    }

    @Suspend
    void count(String name) {
        setEnabled(false);
        status.setText("Reading " + name);
        try {
            long words = withContext(
                    Dispatchers.BLOCKING,
                    () -> WORD.matcher(disk.read(Path.of(name))).results().count());
            status.setText(words + " words");
        } catch (IOException | InvalidPathException e) {
            status.setText("Cannot read it: " + e);
        } finally {
            setEnabled(true);
        }
    }
}
