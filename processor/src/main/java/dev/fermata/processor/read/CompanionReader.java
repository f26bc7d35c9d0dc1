package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suppressions;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads one type into its companion. Signatures need only elements; bodies need a compilation that has typed them. */
public final class CompanionReader {
    private final Javac javac;
    private final TypeElement host;
    private final Shared shared;
    private final Consumer<Finding> report;
    private final Map<ExecutableElement, Signature> signatures = new LinkedHashMap<>();

    /** The erased signatures that the companion has so far, and who brought each. */
    private final Map<String, String> declared = new HashMap<>();

    private @Nullable Steps steps;

    /** Reports the methods that can have no place in the companion, and leaves them out. */
    public CompanionReader(Javac javac, TypeElement host, Consumer<Finding> report) {
        this.javac = javac;
        this.host = host;
        this.shared = new Shared(javac, host);
        this.report = report;
        for (ExecutableElement method : Suspending.methodsOf(host)) {
            try {
                admit(method);
            } catch (Refusal refusal) {
                report.accept(refusal.finding());
            }
        }
        List<ExecutableElement> declaredSteps = Suspending.methodsOf(host).stream()
                .filter(method -> Suspending.has(method, Suspending.STEP))
                .toList();
        if (!declaredSteps.isEmpty() && signatures.keySet().containsAll(declaredSteps)) {
            Steps wired = new Steps(shared, declaredSteps);
            wired.findings().forEach(report);
            steps = claim(
                            "run",
                            wired.erasedParameters(),
                            wired.erasedParameters(),
                            "the run of the steps",
                            javac.trees().getTree(declaredSteps.get(0)))
                    ? wired
                    : null;
        }
    }

    private void admit(ExecutableElement method) {
        Tree tree = javac.trees().getTree(method);
        Signature signature = Signatures.of(javac, shared.types(() -> tree), method);
        List<TypeMirror> twin = Signatures.erasedTwinParameters(javac, method);
        List<TypeMirror> entry = new ArrayList<>(twin);
        if (signature.yielder() != null) {
            entry.remove(signature.parameters().indexOf(signature.yielder()));
        }
        if (claim(signature.name(), entry, twin, method.toString(), tree)) {
            signatures.put(method, signature);
        }
    }

    private boolean claim(String name, List<TypeMirror> entry, List<TypeMirror> twin, String owner, Tree at) {
        List<String> keys = List.of(
                name
                        + entry.stream()
                                .map(type -> Signatures.typeName(javac, type))
                                .toList(),
                name
                        + Stream.concat(
                                        twin.stream().map(type -> Signatures.typeName(javac, type)),
                                        Stream.of(Suspending.CONTINUATION))
                                .toList());
        for (String key : keys) {
            if (declared.containsKey(key)) {
                report.accept(shared.text.finding(
                        Problem.COLLISION,
                        at,
                        owner + " and " + declared.get(key) + " would have the same signature in "
                                + shared.name.simpleName()
                                + ", where a receiver is the first parameter. Rename one of them."));
                return false;
            }
        }
        keys.forEach(key -> declared.put(key, owner));
        return true;
    }

    public Set<ExecutableElement> methods() {
        return signatures.keySet();
    }

    /** The members for a method whose body javac accepted with these warnings. */
    public List<Companion.Member<Body>> method(ExecutableElement method, Set<String> lints) {
        TreePath path = javac.trees().getPath(method);
        shared.lints.addAll(lints);
        shared.lints.addAll(Suppressions.around(javac, path));
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitModifiers(ModifiersTree tree, @Nullable Void unused) {
                if (!tree.getAnnotations().isEmpty()) {
                    shared.lints.addAll(Suppressions.on(
                            javac.trees().getElement(getCurrentPath().getParentPath())));
                }
                return null;
            }
        }.scan(path, null);
        return MethodReader.read(shared, method);
    }

    /** The method's signatures over bodies that only throw, so that its callers still compile. */
    public List<Companion.Member<Body>> standIn(ExecutableElement method) {
        Signature signature = requireNonNull(signatures.get(method));
        List<Companion.Member<Body>> members = new ArrayList<>(
                List.of(MethodReader.entryPoint(signature, shared), failing(signature.name(), signature)));
        if (Suspending.isOverridable(method) && !Javac.is(method, Modifier.ABSTRACT)) {
            members.add(failing(signature.name() + Dispatch.OWN, signature));
        }
        return members;
    }

    /** The members for {@code run}, if the type has steps; {@code whole} is false for a stand-in. */
    public List<Companion.Member<Body>> steps(boolean whole) {
        if (steps == null) {
            return List.of();
        }
        Signature signature = steps.signature();
        Companion.Member<Body> twin = whole && steps.findings().isEmpty()
                ? new Companion.Twin<>(
                        "run",
                        MethodReader.visibility(signature),
                        Code.of("The twin that runs the steps."),
                        signature,
                        List.of(),
                        steps.body())
                : failing("run", signature);
        return List.of(
                new Companion.EntryPoint<>(signature, Code.of("A run of the steps that has not started.")), twin);
    }

    private Companion.Member<Body> failing(String name, Signature signature) {
        Stmt fail = new Stmt.Plain(
                Code.of(
                        "throw new ",
                        Api.MISSING_MACHINE,
                        "(" + Literals.string(host.getSimpleName() + "." + signature.name()) + ");"),
                false);
        Body body = new Body(
                "", new Body.Origin("", "", "", 0), signature.parameters(), Type.OBJECT, List.of(fail), Set.of());
        return new Companion.Twin<>(
                name,
                MethodReader.visibility(signature),
                Code.of("A stand-in for a method that has errors."),
                signature,
                List.of(),
                body);
    }

    /** The companion with {@code members}, and the fields and accessors that they use. */
    public <B> Companion<B> finish(List<Companion.Member<B>> members) {
        List<Companion.Member<B>> all = new ArrayList<>(members);
        shared.members()
                .forEach(member -> all.add(member.map(body -> {
                    throw new IllegalStateException("A shared member has no body");
                })));
        // A class of the package hides the one of java.lang that has its name.
        Set<String> shadowed = new TreeSet<>(shared.shadowedNames);
        String prefix = shared.name.packageName().isEmpty() ? "" : shared.name.packageName() + ".";
        shared.standardNames.stream()
                .filter(name -> javac.elements().getTypeElement(prefix + name) != null)
                .forEach(shadowed::add);
        boolean isPublic = Javac.nest(host).stream().allMatch(type -> Javac.is(type, Modifier.PUBLIC))
                || signatures.values().stream().anyMatch(Signature::isPublic);
        return new Companion<>(
                shared.name,
                shared.types(() -> javac.trees().getTree(host)).raw(host),
                isPublic,
                all,
                Set.copyOf(shared.lints),
                shadowed,
                shared.text.literalCharacters());
    }
}
