package dev.fermata.processor.shadow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.fermata.processor.query.Javac;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * One shadow compilation. Bodies are not attributed when processors run, and asking the user's compilation to
 * attribute them early makes it reject valid code later. So the files are parsed and attributed a second time, here.
 */
public final class Shadow implements AutoCloseable {
    private static final String LIMIT = "compiler.err.limit.";
    private static final Pattern LINT = Pattern.compile(": \\[([a-z-]+)] ");

    /** What javac said about a range of a file; {@code error} is null if it accepted the range. */
    public record Opinion(@Nullable String error, Set<String> lints) {}

    private final ProcessingEnvironment environment;
    private final Javac outer;
    private final Visible visible;
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager platform = compiler.getStandardFileManager(null, null, null);
    private final Map<CompilationUnitTree, CompilationUnitTree> copies = new HashMap<>();
    private final Map<CompilationUnitTree, ServedText> texts = new HashMap<>();
    private final Set<URI> hosts = new HashSet<>();
    private final Map<@Nullable URI, List<Diagnostic<? extends JavaFileObject>>> diagnostics = new HashMap<>();

    public Shadow(ProcessingEnvironment environment, Javac outer, Visible visible) {
        this.environment = environment;
        this.outer = outer;
        this.visible = visible;
    }

    /** Attributes the suspending bodies in {@code units}, and gives the utilities that know them. */
    public Javac attribute(List<CompilationUnitTree> units) throws IOException {
        List<ServedFile> files = new ArrayList<>();
        Set<String> declared = new HashSet<>();
        for (CompilationUnitTree unit : units) {
            ServedText text = visible.text(unit, true);
            texts.put(unit, text);
            files.add(ServedFile.source(
                    "Unit" + files.size(), unit.getSourceFile().getName(), () -> 0, text::content));
            String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
            unit.getTypeDecls()
                    .forEach(tree -> declared.add(tree instanceof ClassTree type ? prefix + type.getSimpleName() : ""));
        }
        files.forEach(file -> hosts.add(file.toUri()));
        JavacTask task;
        do {
            diagnostics.clear();
            task = task(
                    files,
                    declared,
                    diagnostic -> diagnostics
                            .computeIfAbsent(
                                    diagnostic.getSource() == null
                                            ? null
                                            : diagnostic.getSource().toUri(),
                                    unused -> new ArrayList<>())
                            .add(diagnostic));
            Iterator<CompilationUnitTree> originals = units.iterator();
            task.parse().forEach(copy -> copies.put(originals.next(), copy));
        } while (!analyze(task));
        return Javac.of(task);
    }

    /** False if that must be done again, because a class that was missing has been found meanwhile. */
    private boolean analyze(JavacTask task) throws IOException {
        try {
            task.analyze();
        } catch (IllegalStateException crash) {
            // javac can fail on a class that it could read only in part.
            if (visible.hasGrown()) {
                return false;
            }
            throw crash;
        }
        return !(hasErrors() && visible.hasGrown());
    }

    public boolean hasErrors() {
        return errorCodes().findAny().isPresent();
    }

    /** Whether any name is unknown. A body can depend on one that it does not spell, as the type of a field. */
    public boolean hasUnresolvedNames() {
        return errorCodes().anyMatch(code -> code.matches("compiler\\.err\\.(cant\\.resolve|doesnt\\.exist).*"));
    }

    private Stream<String> errorCodes() {
        return diagnostics.entrySet().stream()
                .flatMap(file -> file.getValue().stream()
                        .filter(diagnostic -> hosts.contains(file.getKey())
                                || !Unread.ECHO.matcher(diagnostic.getCode()).matches()))
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(Diagnostic::getCode);
    }

    public CompilationUnitTree copyOf(CompilationUnitTree original) {
        return requireNonNull(copies.get(original));
    }

    /** Where an offset in a file of the user's compilation lies in its copy. */
    public long offsetInCopy(CompilationUnitTree original, long offset) {
        return requireNonNull(texts.get(original)).offsetOf(offset);
    }

    public Opinion opinion(CompilationUnitTree copy, int start, int end) {
        String error = null;

        Set<String> lints = new HashSet<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic :
                diagnostics.getOrDefault(copy.getSourceFile().toUri(), List.of())) {
            if (diagnostic.getPosition() < start || diagnostic.getPosition() >= end) {
                continue;
            }
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                error = requireNonNullElse(
                        error, "line " + diagnostic.getLineNumber() + ": " + diagnostic.getMessage(Locale.ROOT));

            } else {
                // Only the printed form of a warning has its key.
                LINT.matcher(diagnostic.toString()).results().limit(1).forEach(key -> lints.add(key.group(1)));
            }
        }
        return new Opinion(error, lints);
    }

    /** javac's name for the limit of the class file format that the class {@code name} with this text is past, or null. */
    public @Nullable String exceededLimit(String name, String text) {
        List<String> codes = new ArrayList<>();
        visible.mention(text);
        task(
                        List.of(ServedFile.source(name, name + ".java", () -> 0, () -> text)),
                        Set.of(name),
                        diagnostic -> codes.add(diagnostic.getCode()))
                .call();
        return codes.stream()
                .filter(code -> code.startsWith(LIMIT))
                .map(code -> code.substring(LIMIT.length()))
                .findFirst()
                .orElse(null);
    }

    private JavacTask task(List<ServedFile> files, Set<String> withheld, DiagnosticListener<JavaFileObject> listener) {
        String version = environment.getSourceVersion().name().replace("RELEASE_", "");
        List<String> options = new ArrayList<>(List.of(
                "-proc:none",
                "-implicit:none",
                // It also makes javac read the names of parameters from class files.
                "-parameters",
                "-Xlint:all",
                "-Xmaxerrs",
                "1000000",
                "-Xmaxwarns",
                "1000000",
                "-XDshould-stop.ifError=FLOW"));
        // Under --release the JDK's internals are hidden, and so is every API of a later release.
        options.addAll(List.of(
                outer.elements().getTypeElement("jdk.internal.misc.Unsafe") == null ? "--release" : "-source",
                version));
        if (environment.isPreviewEnabled()) {
            options.add("--enable-preview");
        }
        ShadowFiles manager = new ShadowFiles(platform, visible, withheld);
        return (JavacTask) compiler.getTask(Writer.nullWriter(), manager, listener, options, null, files);
    }

    @Override
    public void close() throws IOException {
        platform.close();
    }
}
