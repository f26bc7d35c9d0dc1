package dev.fermata.processor.shadow;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import dev.fermata.processor.query.Javac;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/**
 * Blanks what no suspending body can read, in a file that the shadow needs only for its signatures. javac loads each class
 * that a source names, so through constructors, private members and imports it would load most of the project.
 */
final class Unread {
    /** What javac says of the rest of such a file, now that constructors are gone. */
    static final Pattern ECHO = Pattern.compile(
            "compiler\\.err\\.(cant\\.apply|var\\.(might\\.not\\.have\\.been|not)\\.initialized|unreported\\.exception).*");

    /** The names that occur in the files with suspending methods. */
    private final Set<Name> read = new HashSet<>();

    private final SourcePositions positions;

    Unread(Javac javac, Collection<CompilationUnitTree> hosts) {
        this.positions = javac.trees().getSourcePositions();
        for (CompilationUnitTree host : hosts) {
            Javac.descendants(host).forEach(tree -> addName(tree, read));
        }
    }

    /** For a text whose methods have lost their bodies. */
    void blank(CompilationUnitTree unit, ServedText text) {
        List<Tree> blanked = new ArrayList<>();
        Map<Tree, Name> doubtful = new HashMap<>();
        Set<Name> needed = new HashSet<>();
        unit.getTypeDecls().forEach(type -> sort(unit, type, blanked, doubtful, needed));
        for (boolean hasGrown = true; hasGrown; ) {
            List<Tree> kept = doubtful.keySet().stream()
                    .filter(member -> needed.contains(doubtful.get(member)))
                    .toList();
            kept.forEach(member -> addNames(member, needed));
            kept.forEach(doubtful::remove);
            hasGrown = !kept.isEmpty();
        }
        blanked.addAll(doubtful.keySet());
        for (ImportTree declaration : unit.getImports()) {
            if (declaration.getQualifiedIdentifier() instanceof MemberSelectTree name
                    && !name.getIdentifier().contentEquals("*")
                    && !needed.contains(name.getIdentifier())) {
                blanked.add(declaration);
            }
        }
        for (Tree tree : blanked) {
            int start = (int) positions.getStartPosition(unit, tree);
            int end = (int) positions.getEndPosition(unit, tree);
            // What javac or another processor has added has no text.
            if (start >= 0 && end > start) {
                text.erase(start, end);
            }
        }
    }

    private void sort(
            CompilationUnitTree unit, Tree tree, List<Tree> blanked, Map<Tree, Name> doubtful, Set<Name> needed) {
        if (!(tree instanceof ClassTree type) || tree.getKind() != Tree.Kind.CLASS) {
            addNames(tree, needed);
            return;
        }
        Stream.of(
                        List.of(type.getModifiers()),
                        type.getTypeParameters(),
                        Stream.ofNullable(type.getExtendsClause()).toList(),
                        type.getImplementsClause(),
                        type.getPermitsClause())
                .flatMap(List::stream)
                .forEach(part -> addNames(part, needed));
        boolean hasSupertype =
                type.getExtendsClause() != null || !type.getImplementsClause().isEmpty();
        // Variables that are declared together begin together, and cannot be blanked one by one.
        Map<Long, Long> starts = type.getMembers().stream()
                .collect(Collectors.groupingBy(
                        member -> positions.getStartPosition(unit, member), Collectors.counting()));
        for (Tree member : type.getMembers()) {
            if (member instanceof MethodTree method
                    && method.getReturnType() == null
                    && !read.contains(type.getSimpleName())) {
                blanked.add(member);
            } else if (member instanceof MethodTree method
                    && method.getReturnType() != null
                    && method.getModifiers().getFlags().contains(Modifier.PRIVATE)
                    && method.getModifiers().getAnnotations().isEmpty()) {
                doubtful.put(member, method.getName());
            } else if (member instanceof VariableTree field
                    && field.getModifiers().getFlags().contains(Modifier.PRIVATE)
                    && !field.getModifiers().getFlags().contains(Modifier.STATIC)
                    // It may hide a field of a supertype, which a body would then find in its place.
                    && !(hasSupertype && read.contains(field.getName()))
                    && starts.getOrDefault(positions.getStartPosition(unit, member), 0L) == 1) {
                doubtful.put(member, field.getName());
            } else {
                sort(unit, member, blanked, doubtful, needed);
            }
        }
    }

    /** Of a member's method only the signature is left. A class inside an expression keeps all. */
    private static void addNames(Tree tree, Set<Name> names) {
        if (tree instanceof ClassTree type) {
            type.getMembers().forEach(member -> addNames(member, names));
        }
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree inner, @Nullable Void unused) {
                boolean isLeftOut = tree instanceof MethodTree method
                        ? method.getReturnType() != null && inner == method.getBody()
                        : tree instanceof ClassTree type && type.getMembers().contains(inner);
                if (inner != null && !isLeftOut) {
                    addName(inner, names);
                    super.scan(inner, null);
                }
                return null;
            }
        }.scan(tree, null);
    }

    private static void addName(Tree tree, Set<Name> names) {
        if (tree instanceof IdentifierTree name) {
            names.add(name.getName());
        } else if (tree instanceof MemberSelectTree select) {
            names.add(select.getIdentifier());
        } else if (tree instanceof MemberReferenceTree reference) {
            names.add(reference.getName());
        } else if (tree instanceof ClassTree type) {
            names.add(type.getSimpleName());
        }
    }
}
