package dev.fermata.processor.shadow;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import javax.tools.ToolProvider;

/**
 * Lombok changes trees and leaves the text alone. This compares a file's trees with a fresh parse of its text, and
 * writes the changes to declarations into the served text.
 */
public final class LombokChanges {
    /** A member that Lombok adds has the position of what asked for it, so only all of these tell members apart. */
    private record Identity(Tree.Kind kind, String name, int start, int end) {}

    private final SourceText changedText;
    private final SourceText writtenText;
    private final ServedText served;

    private LombokChanges(SourceText changedText, SourceText writtenText, ServedText served) {
        this.changedText = changedText;
        this.writtenText = writtenText;
        this.served = served;
    }

    public static boolean arePossible(Javac javac) {
        return javac.elements().getTypeElement("lombok.Lombok") != null;
    }

    static void apply(Javac javac, CompilationUnitTree changed, ServedText served) {
        JavacTask parser = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(
                        Writer.nullWriter(),
                        null,
                        ignored -> {},
                        List.of("-proc:none"),
                        null,
                        List.of(ServedFile.source("Unit", "Unit.java", () -> 0, () -> SourceText.contentOf(changed))));
        CompilationUnitTree written;
        try {
            written = parser.parse().iterator().next();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        LombokChanges changes =
                new LombokChanges(new SourceText(javac, changed), new SourceText(Javac.of(parser), written), served);
        changes.compare(changed.getTypeDecls(), written.getTypeDecls());
        changes.spellOutVals(written);
    }

    /** Serves the changes to the members that the author wrote, and gives those that were added. */
    private List<Tree> compare(List<? extends Tree> changed, List<? extends Tree> written) {
        Map<Identity, Tree> authors = new HashMap<>();
        written.forEach(member -> authors.put(identity(member, writtenText), member));
        List<Tree> added = new ArrayList<>();
        for (Tree member : changed) {
            Tree original = authors.get(identity(member, changedText));
            if (original == null) {
                added.add(member);
            } else if (member instanceof ClassTree type) {
                addModifiers(original, type.getModifiers(), ((ClassTree) original).getModifiers());
                addMembers(type, compare(type.getMembers(), ((ClassTree) original).getMembers()));
            } else if (member instanceof MethodTree method) {
                addModifiers(original, method.getModifiers(), ((MethodTree) original).getModifiers());
                allowSneakyThrows((MethodTree) original);
            } else if (member instanceof VariableTree field) {
                addModifiers(original, field.getModifiers(), ((VariableTree) original).getModifiers());
                ExpressionTree initializer = ((VariableTree) original).getInitializer();
                // @Builder.Default takes the initializer away, so the field must not look like a constant.
                if (initializer != null && field.getInitializer() == null && !(initializer instanceof NewArrayTree)) {
                    served.insert(writtenText.start(initializer), "null != null ? null : ");
                }
            }
        }
        return added;
    }

    private static Identity identity(Tree member, SourceText text) {
        CharSequence name = member instanceof ClassTree type
                ? type.getSimpleName()
                : member instanceof MethodTree method
                        ? method.getName()
                        : member instanceof VariableTree field ? field.getName() : "";
        return new Identity(member.getKind(), name.toString(), text.start(member), text.end(member));
    }

    private void addModifiers(Tree declaration, ModifiersTree changed, ModifiersTree written) {
        String added = changed.getFlags().stream()
                .filter(modifier -> !written.getFlags().contains(modifier))
                .map(modifier -> modifier + " ")
                .collect(Collectors.joining());
        if (!added.isEmpty()) {
            served.insert(writtenText.start(declaration), added);
        }
    }

    private void addMembers(ClassTree type, List<Tree> added) {
        // What has no end is a constructor that javac supplies, and will supply again.
        String members = added.stream()
                .filter(changedText::isWritten)
                .map(member -> ";" + member.toString().replace("<init>", type.getSimpleName()) + ";")
                .collect(Collectors.joining());
        if (!members.isEmpty()) {
            served.insert(changedText.end(type) - 1, members.replaceAll("[\\r\\n]\\s*", " "));
        }
    }

    private void allowSneakyThrows(MethodTree method) {
        BlockTree body = method.getBody();
        if (body != null
                && !body.getStatements().isEmpty()
                && method.getModifiers().getAnnotations().stream()
                        .anyMatch(annotation ->
                                annotation.getAnnotationType().toString().matches("(lombok\\.)?SneakyThrows"))) {
            served.insert(writtenText.start(body) + 1, " try {");
            served.insert(
                    writtenText.end(body) - 1,
                    "} catch (java.lang.Throwable sneaky$) { throw dev.fermata.linkage.Frames.rethrow(sneaky$); } ");
        }
    }

    private void spellOutVals(CompilationUnitTree written) {
        boolean isImported = written.getImports().stream()
                .anyMatch(declaration ->
                        declaration.getQualifiedIdentifier().toString().matches("lombok\\.(val|\\*)"));
        for (Tree tree : Javac.descendants(written)) {
            if (tree instanceof VariableTree variable
                    && String.valueOf(variable.getType()).matches(isImported ? "(lombok\\.)?val" : "lombok\\.val")) {
                served.overwrite(writtenText.start(variable.getType()), writtenText.end(variable.getType()), "var");
                if (!variable.getModifiers().getFlags().contains(Modifier.FINAL)) {
                    served.insert(writtenText.start(variable), "final ");
                }
            }
        }
    }
}
