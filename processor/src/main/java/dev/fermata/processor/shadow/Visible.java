package dev.fermata.processor.shadow;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.JavaFileObject;

/** All that the user's compilation can see in this round, as files for a shadow to read. */
public final class Visible {
    private final Javac outer;
    private final SearchPaths paths;
    private final Unread unread;
    private final Map<String, List<String>> sourcesByPackage;
    private final Map<String, Supplier<String>> outlines;
    private final Map<CompilationUnitTree, String> signaturesOnly = new HashMap<>();

    /**
     * @param sources the qualified names of the top-level types that javac was given, or that were generated
     * @param outlines the texts of companions that are yet to be written, by qualified name
     * @param hosts the files whose suspending bodies the shadow may be asked about
     */
    public Visible(
            Javac outer,
            Filer filer,
            Set<String> sources,
            Map<String, Supplier<String>> outlines,
            Collection<CompilationUnitTree> hosts) {
        this.outer = outer;
        this.unread = new Unread(outer, hosts);
        this.paths = new SearchPaths(outer, filer);
        this.outlines = outlines;
        this.sourcesByPackage = Stream.concat(outlines.keySet().stream(), sources.stream())
                .distinct()
                .collect(Collectors.groupingBy(name -> name.substring(0, Math.max(0, name.lastIndexOf('.')))));
    }

    /** The files of a package, without the classes in {@code withheld}, which the shadow is given directly. */
    List<JavaFileObject> list(String packageName, Set<String> withheld) throws IOException {
        List<JavaFileObject> files = new ArrayList<>();
        Set<String> sources = Set.copyOf(sourcesByPackage.getOrDefault(packageName, List.of()));
        sources.stream().filter(name -> !withheld.contains(name)).forEach(name -> files.add(source(name, () -> 0)));
        for (SearchPaths.Entry entry : paths.list(packageName)) {
            String name = entry.binaryName();
            // What an earlier build left of a class that is being compiled is out of date.
            if (!sources.contains(name) && !sources.contains(name.split("\\$", 2)[0])) {
                LongSupplier modified = () -> open(entry).getLastModified();
                files.add(
                        entry.isSource()
                                ? source(name, modified)
                                : ServedFile.compiled(name, modified, () -> bytes(entry)));
            }
        }
        return files;
    }

    boolean hasGrown() throws IOException {
        return paths.hasGrown();
    }

    /** The text of a file without the bodies of its methods, but for the suspending ones if it {@code isHost}. */
    ServedText text(CompilationUnitTree unit, boolean isHost) {
        ServedText text = new ServedText(outer, unit);
        if (LombokChanges.arePossible(outer)) {
            LombokChanges.apply(outer, unit, text);
        }
        text.dropBodies(method -> isHost && Suspending.is(method));
        if (!isHost && !LombokChanges.arePossible(outer)) {
            unread.blank(unit, text);
        }
        List<String> open = new ArrayList<>(List.of(Objects.toString(unit.getPackageName(), "")));
        unit.getImports().stream()
                .map(declaration -> declaration.getQualifiedIdentifier().toString())
                .filter(name -> name.endsWith(".*"))
                .forEach(name -> open.add(name.substring(0, name.length() - 2)));
        paths.mentions.addSource(text.content(), open);
        return text;
    }

    void mention(String generatedText) {
        paths.mentions.addSource(generatedText, List.of());
    }

    private ServedFile source(String name, LongSupplier modified) {
        return ServedFile.source(name, name + ".java", modified, () -> {
            Supplier<String> outline = outlines.get(name);
            if (outline != null) {
                String text = outline.get();
                mention(text);
                return text;
            }
            TypeElement type = outer.elements().getTypeElement(name);
            TreePath path = type == null ? null : outer.trees().getPath(type);
            return path == null
                    ? ""
                    : signaturesOnly.computeIfAbsent(
                            path.getCompilationUnit(), unit -> text(unit, false).content());
        });
    }

    private InputStream bytes(SearchPaths.Entry entry) throws IOException {
        try (InputStream in = open(entry).openInputStream()) {
            byte[] bytes = in.readAllBytes();
            paths.mentions.addClass(bytes);
            return new ByteArrayInputStream(bytes);
        }
    }

    private static FileObject open(SearchPaths.Entry entry) {
        try {
            return entry.file().open();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
