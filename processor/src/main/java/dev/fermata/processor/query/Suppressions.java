package dev.fermata.processor.query;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Reads {@code @SuppressWarnings}. */
public final class Suppressions {
    private Suppressions() {}

    /** The keys on the declarations around {@code path}, its own included. */
    public static Set<String> around(Javac javac, TreePath path) {
        Set<String> keys = new HashSet<>();
        for (TreePath level = path; level != null; level = level.getParentPath()) {
            Tree tree = level.getLeaf();
            if (tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree) {
                keys.addAll(on(javac.trees().getElement(level)));
            }
        }
        return keys;
    }

    public static List<String> on(@Nullable Element element) {
        return element == null
                ? List.of()
                : Suspending.strings(Suspending.annotation(element, "java.lang.SuppressWarnings"), "value");
    }
}
