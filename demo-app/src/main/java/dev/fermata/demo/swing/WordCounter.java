package dev.fermata.demo.swing;

import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.RootScope;
import java.awt.GridLayout;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.nio.file.Files;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;

/** A window around {@link CountWords}. Closing it cancels a count that is under way. */
public final class WordCounter {
    private WordCounter() {}

    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(WordCounter::show);
    }

    private static void show() {
        RootScope scope = CoroutineScope.open(Dispatchers.from(SwingUtilities::invokeLater));
        JTextField file = new JTextField("README.md", 40);
        JLabel status = new JLabel(" ");
        JFrame window = new JFrame("Word counter");
        window.setLayout(new GridLayout(0, 1));
        window.add(file);
        window.add(new JButton(new CountWords(scope, Files::readString, file, status)));
        window.add(status);
        window.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
        window.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosed(WindowEvent event) {
                scope.job().cancel(); // Closing the scope would wait, on the thread that the clean-up needs.
            }
        });
        window.pack();
        window.setVisible(true);
    }
}
