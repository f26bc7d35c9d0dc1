package dev.fermata.processor.check;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.fermata.processor.code.Meaning;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.Meanings;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compares a companion, once javac has attributed it, with the methods that it was made from. javac types each
 * expression again there, and might come to another answer.
 */
public final class MachineCheck {
    /** The code between two offsets of the companion, and the meaning of the tree that it stands for. */
    public record Site(int start, int end, Meaning meaning, TreePath original) {}

    private MachineCheck() {}

    static void run(Javac javac, TreePath companion, List<Site> sites, Sink sink) {
        CompilationUnitTree unit = companion.getCompilationUnit();
        SourcePositions positions = javac.trees().getSourcePositions();
        HiddenTypes hidden = new HiddenTypes(javac, Objects.toString(unit.getPackageName(), ""));
        Meanings quick = new Meanings(javac, hidden, false);
        Meanings thorough = new Meanings(javac, hidden, true);
        Map<Long, List<Site>> byEnd = sites.stream().collect(Collectors.groupingBy(site -> (long) site.end()));
        Set<Tree> reported = new HashSet<>();
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                List<Site> ending =
                        tree instanceof ExpressionTree ? byEnd.get(positions.getEndPosition(unit, tree)) : null;
                for (Site site : ending == null ? List.<Site>of() : ending) {
                    if (site.start() == positions.getStartPosition(unit, tree)) {
                        compare(site, new TreePath(getCurrentPath(), tree));
                    }
                }
                return super.scan(tree, null);
            }

            private void compare(Site site, TreePath path) {
                Meaning found = quick.of(path);
                if (found != null
                        && !site.meaning().isKeptBy(found)
                        && !site.meaning().isKeptBy(requireNonNull(thorough.of(path)))
                        && reported.add(site.original().getLeaf())) {
                    sink.report(Problem.DIFFERS, site.original(), message(site.meaning(), found));
                }
            }
        }.scan(companion, null);
    }

    private static String message(Meaning written, Meaning found) {
        return "This must " + written.text() + ", but in the state machine it would " + found.text()
                + ", since javac gives a value in it another type there."
                + " Declare a variable of the type that you mean for each operand, and use those; or move this to a plain method.";
    }
}
