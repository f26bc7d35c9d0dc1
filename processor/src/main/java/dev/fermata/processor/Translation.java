package dev.fermata.processor;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import dev.fermata.processor.check.CodeCheck;
import dev.fermata.processor.check.MachineCheck;
import dev.fermata.processor.check.Verdicts;
import dev.fermata.processor.facts.Limits;
import dev.fermata.processor.lower.Lowering;
import dev.fermata.processor.lower.Weight;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.CompanionReader;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import dev.fermata.processor.shadow.Shadow;
import dev.fermata.processor.write.CompanionWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Takes one type through check, read, lower and write. A method that fails gets a stand-in, so that nothing else does.
 */
final class Translation {

    /** Fewer than these cannot fill the constant pool or the static initializer of a class. */
    private static final int SAFE_MEMBERS = 6_000;

    private record Place(long start, long end) {}

    private final TreePath original;
    private final Shadow shadow;
    private final Javac typed;
    private final Verdicts verdicts;
    private final TypeElement host;
    private final SourcePositions outerPositions;
    private final CompilationUnitTree unit;
    private final SourceText text;
    private final Map<Place, Tree> places = new HashMap<>();

    Translation(Javac outer, TypeElement outerHost, Shadow shadow, Javac typed, Verdicts verdicts) {
        this.original = outer.trees().getPath(outerHost);
        this.outerPositions = outer.trees().getSourcePositions();
        this.shadow = shadow;
        this.typed = typed;
        this.verdicts = verdicts;
        this.host = typed.elements().getTypeElement(outerHost.getQualifiedName());
        this.unit = shadow.copyOf(original.getCompilationUnit());
        this.text = new SourceText(typed, unit);
    }

    /** The companion with signatures alone, which bodies may call before it is written. */
    static String outline(Javac javac, TypeElement host) {
        CompanionReader reader = new CompanionReader(javac, host, finding -> {});
        List<Companion.Member<Machine>> members = new ArrayList<>();
        reader.methods().forEach(method -> members.addAll(lower(reader.standIn(method))));
        members.addAll(lower(reader.steps(false)));
        return CompanionWriter.write(reader.finish(members)).source();
    }

    CompanionWriter.Files files() {
        CompanionReader reader = new CompanionReader(typed, host, this::hold);
        Map<ExecutableElement, List<Companion.Member<Machine>>> translated = new LinkedHashMap<>();
        for (ExecutableElement method : reader.methods()) {
            List<Companion.Member<Machine>> members = translate(reader, method);
            translated.put(
                    method,
                    members == null || isTooLarge(reader, method, members) ? lower(reader.standIn(method)) : members);
        }
        List<Companion.Member<Machine>> members = new ArrayList<>();
        translated.values().forEach(members::addAll);
        List<Companion.Member<Machine>> steps = steps(reader);
        members.addAll(steps);
        CompanionWriter.Files files = CompanionWriter.write(reader.finish(members));
        String name = Suspending.qualifiedCompanionName(typed, host);
        if ((mayBeTooLarge(steps) || members.size() > SAFE_MEMBERS)
                && shadow.exceededLimit(name, files.source()) != null) {
            verdicts.hold(
                    Problem.TOO_LARGE,
                    original,
                    "The companion of " + host.getSimpleName()
                            + " is past the JVM's limits for a class, or for the one method"
                            + " that runs its steps. Move some of its steps or suspending methods to another type.");
            return new CompanionWriter.Files(outline(typed, host), "", List.of());
        }
        verdicts.expectMeanings(
                name,
                files.spans().stream()
                        .map(span -> new MachineCheck.Site(
                                span.start(),
                                span.end(),
                                span.original().meaning(),
                                locate(span.original().start(), span.original().end())))
                        .toList());
        return files;
    }

    private List<Companion.Member<Machine>> steps(CompanionReader reader) {
        try {
            return lower(reader.steps(true));
        } catch (Refusal refusal) {
            hold(refusal.finding());
            return lower(reader.steps(false));
        }
    }

    private @Nullable List<Companion.Member<Machine>> translate(CompanionReader reader, ExecutableElement method) {
        TreePath path = typed.trees().getPath(method);
        Finding whole = text.finding(Problem.INTERNAL, path.getLeaf(), "");
        try {
            Limits.requireShallow(text, path.getLeaf());
            Shadow.Opinion opinion = opinion(method);
            List<String> errors =
                    new ArrayList<>(Stream.ofNullable(opinion.error()).toList());
            if (errors.isEmpty()) {
                CodeCheck.run(
                        typed,
                        path,
                        (problem, at, message) -> errors.addAll(problem.isWarning() ? List.of() : List.of(message)));
            }
            if (errors.isEmpty()) {
                return lower(reader.method(method, opinion.lints()));
            }
            verdicts.expectError(
                    locate(whole),
                    "Fermata could not compile " + method.getSimpleName() + ", though javac could (" + errors.get(0)
                            + "). If the name comes from a compiler plugin or option, move its use to a plain method.");
        } catch (Refusal refusal) {
            hold(refusal.finding());
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            // A mistake elsewhere, as in the type of a field, leaves trees without types that javac does not flag here.
            Finding crash = text.finding(
                    Problem.INTERNAL, path.getLeaf(), crash(host.getSimpleName() + "." + method.getSimpleName(), e));
            hold(shadow.hasErrors() ? crash.asEcho() : crash);
        }
        return null;
    }

    private static List<Companion.Member<Machine>> lower(List<Companion.Member<Body>> members) {
        return members.stream().map(Lowering::lower).toList();
    }

    private static boolean mayBeTooLarge(List<Companion.Member<Machine>> members) {
        return members.stream()
                .anyMatch(m -> (m instanceof Companion.Twin<Machine> twin && Weight.mayBeTooLarge(twin.body()))
                        || (m instanceof Companion.Lambda<Machine> lambda && Weight.mayBeTooLarge(lambda.body())));
    }

    /** Only javac knows the size of the code, so a large machine is compiled once, by itself, to see. */
    private boolean isTooLarge(
            CompanionReader reader, ExecutableElement method, List<Companion.Member<Machine>> members) {
        if (!mayBeTooLarge(members)) {
            return false;
        }
        List<Companion.Member<Machine>> alone = new ArrayList<>(members);
        reader.methods().stream()
                .filter(other -> !other.equals(method))
                .forEach(other -> alone.addAll(lower(reader.standIn(other))));
        alone.addAll(lower(reader.steps(false)));
        String limit = shadow.exceededLimit(
                Suspending.qualifiedCompanionName(typed, host),
                CompanionWriter.write(reader.finish(alone)).source());
        if (limit == null) {
            return false;
        }
        String advice = limit.equals("parameters")
                ? "255 parameters, which count those of the method, what a lambda in it captures, and two of ours. Pass some of them in a record."
                : "64 KB of code in one method. Split it into smaller @Suspend methods.";
        hold(text.finding(
                Problem.TOO_LARGE,
                typed.trees().getTree(method),
                "The state machine of " + method.getSimpleName() + " is past the JVM's limit of " + advice));
        return true;
    }

    private Shadow.Opinion opinion(ExecutableElement method) {
        Tree tree = typed.trees().getTree(method);
        return shadow.opinion(unit, text.start(tree), text.end(tree));
    }

    private void hold(Finding finding) {
        if (finding.isEcho()) {
            verdicts.expectError(locate(finding), finding.text());
        } else {
            verdicts.hold(finding.problem(), locate(finding), finding.text());
        }
    }

    private TreePath locate(Finding finding) {
        return locate(finding.start(), finding.end());
    }

    /** The tree of the user's own compilation that lies where the shadow's does. */
    private TreePath locate(long start, long end) {
        if (places.isEmpty()) {
            CompilationUnitTree file = original.getCompilationUnit();
            for (Tree tree : Javac.descendants(original.getLeaf())) {
                places.putIfAbsent(
                        new Place(
                                shadow.offsetInCopy(file, outerPositions.getStartPosition(file, tree)),
                                shadow.offsetInCopy(file, outerPositions.getEndPosition(file, tree))),
                        tree);
            }
        }
        Tree tree = places.get(new Place(start, end));
        return tree == null ? original : new TreePath(original, tree);
    }

    static String crash(CharSequence subject, Throwable cause) {
        String place = Arrays.stream(cause.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.fermata."))
                .findFirst()
                .map(frame -> " in " + frame.getFileName() + ", line " + frame.getLineNumber())
                .orElse("");
        return "Fermata failed on " + subject + " (" + cause + place
                + "). This is a fault of Fermata's; please report it with the source. Moving part of the code to a plain method may avoid it.";
    }
}
