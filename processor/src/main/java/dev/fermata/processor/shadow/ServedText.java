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
import java.util.function.Predicate;
import javax.lang.model.element.Element;

/** The text of a source file as the shadow sees it: every offset and line as it was, but only the wanted bodies. */
final class ServedText {
    private static final String NOTHING = "throw null;";

    private ServedText() {}

    /** Blanks the bodies of the methods that {@code keep} rejects, so that the shadow spends no time on them. */
    static String of(Javac javac, CompilationUnitTree unit, Predicate<Element> keep) {
        StringBuilder text = new StringBuilder(SourceText.contentOf(unit));
        blank(javac, new TreePath(unit), unit.getTypeDecls(), keep, text);
        return text.toString();
    }

    private static void blank(
            Javac javac, TreePath parent, List<? extends Tree> members, Predicate<Element> keep, StringBuilder text) {
        SourcePositions positions = javac.trees().getSourcePositions();
        for (Tree member : members) {
            TreePath path = new TreePath(parent, member);
            if (member instanceof ClassTree type) {
                blank(javac, path, type.getMembers(), keep, text);
            } else if (member instanceof MethodTree method
                    && method.getBody() != null
                    && method.getReturnType() != null) {
                int start = (int) positions.getStartPosition(path.getCompilationUnit(), method.getBody());
                int end = (int) positions.getEndPosition(path.getCompilationUnit(), method.getBody());
                // A method that another processor added has no text.
                if (start >= 0
                        && end > start
                        && text.charAt(start) == '{'
                        && text.charAt(end - 1) == '}'
                        && !keep.test(javac.trees().getElement(path))) {
                    String blanks = text.substring(start + 1, end - 1)
                            .replaceAll("[^\\r\\n\\x{10000}-\\x{10FFFF}]", " ")
                            .replaceAll("[^\\r\\n ]", "  ");
                    String room = " ".repeat(NOTHING.length());
                    if (blanks.contains(room)) {
                        text.replace(start + 1, end - 1, blanks.replaceFirst(room, NOTHING));
                    }
                }
            }
        }
    }
}
