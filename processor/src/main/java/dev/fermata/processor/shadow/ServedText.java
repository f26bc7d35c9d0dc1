package dev.fermata.processor.shadow;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import javax.lang.model.element.Element;

/** The text of a source file as the shadow sees it: every line where it was, but only the wanted bodies. */
final class ServedText {
    private static final String NOTHING = "throw null;";

    private final Javac javac;
    private final CompilationUnitTree unit;
    private final StringBuilder text;
    private final NavigableMap<Integer, String> insertions = new TreeMap<>();

    ServedText(Javac javac, CompilationUnitTree unit) {
        this.javac = javac;
        this.unit = unit;
        this.text = new StringBuilder(SourceText.contentOf(unit));
    }

    /** Blanks the bodies of the methods that {@code keep} rejects, so that the shadow spends no time on them. */
    void dropBodies(Predicate<Element> keep) {
        dropBodies(new TreePath(unit), unit.getTypeDecls(), keep);
    }

    /** Sets the words, with no line break, that go before the character at {@code offset} of the original. */
    void insert(int offset, String words) {
        insertions.put(offset, words);
    }

    /** Puts {@code words} at {@code start} of the original, and spaces from there to {@code end}. */
    void overwrite(int start, int end, String words) {
        for (int i = start; i < end; i++) {
            if (text.charAt(i) != '\r' && text.charAt(i) != '\n') {
                text.setCharAt(i, ' ');
            }
        }
        text.replace(start, start + words.length(), words);
    }

    /** Puts spaces from {@code start} to {@code end} of the original, and takes back what was inserted there. */
    void erase(int start, int end) {
        overwrite(start, end, "");
        insertions.subMap(start, true, end, true).clear();
    }

    /** Where an offset of the original lies in this text. */
    long offsetOf(long original) {
        long offset = original;
        for (String words : insertions.headMap((int) original).values()) {
            offset += words.length();
        }
        return offset;
    }

    String content() {
        StringBuilder content = new StringBuilder(text);
        insertions.descendingMap().forEach(content::insert);
        return content.toString();
    }

    private void dropBodies(TreePath parent, List<? extends Tree> members, Predicate<Element> keep) {
        for (Tree member : members) {
            TreePath path = new TreePath(parent, member);
            if (member instanceof ClassTree type) {
                dropBodies(path, type.getMembers(), keep);
            } else if (member instanceof MethodTree method
                    && method.getBody() != null
                    && method.getReturnType() != null) {
                SourcePositions positions = javac.trees().getSourcePositions();
                int start = (int) positions.getStartPosition(unit, method.getBody());
                int end = (int) positions.getEndPosition(unit, method.getBody());
                // A method that another processor added has no text.
                if (start >= 0
                        && end > start
                        && text.charAt(start) == '{'
                        && text.charAt(end - 1) == '}'
                        && !keep.test(javac.trees().getElement(path))) {
                    drop(start + 1, end - 1);
                }
            }
        }
    }

    private void drop(int start, int end) {
        erase(start, end);
        int room = text.substring(start, end).indexOf(" ".repeat(NOTHING.length()));
        if (room >= 0) {
            overwrite(start + room, start + room + NOTHING.length(), NOTHING);
        } else {
            insert(start, NOTHING);
        }
    }
}
