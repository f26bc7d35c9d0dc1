package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.fermata.convention.Convention;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.Limits;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Doc;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suppressions;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.steps.StepMethod;
import dev.fermata.processor.read.steps.Steps;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads one type into its companion. Signatures need only elements; bodies need a compilation that has typed them. */
public final class CompanionReader {
    private static final String STAND_IN = "A stand-in for a method that has errors.";

    private final Javac javac;
    private final TypeElement host;
    private final CompanionScope scope;
    private final Consumer<Finding> report;
    private final Map<ExecutableElement, Signature> signatures = new LinkedHashMap<>();

    /** The erased signatures that the companion has so far, and who brought each. */
    private final Map<String, String> declared = new HashMap<>();

    /** The names of the methods that can have no entry point, and what that would have returned. */
    private final Map<String, Type> refused = new LinkedHashMap<>();

    private @Nullable Steps steps;

    /** Reports the methods that can have no place in the companion, and leaves them out. */
    public CompanionReader(Javac javac, TypeElement host, Consumer<Finding> report) {
        this.javac = javac;
        this.host = host;
        this.scope = new CompanionScope(javac, host);
        this.report = report;
        for (ExecutableElement method : Suspending.methodsOf(host)) {
            try {
                admit(method);
            } catch (Refusal refusal) {
                report.accept(refusal.finding());
                refused.putIfAbsent(
                        method.getSimpleName().toString(),
                        Suspending.yielder(method) == null
                                ? Api.BLOCK
                                : Suspending.givesFlow(method) ? Api.FLOW : Api.SEQUENCE);
            }
        }
        if (Suspending.methodsOf(host).stream().filter(StepMethod::hasRole).allMatch(signatures::containsKey)) {
            admitSteps();
        }
    }

    private void admitSteps() {
        try {
            Steps wired = Steps.of(scope, report);
            if (wired != null
                    && claim(
                            "run",
                            wired.erasedParameters(),
                            wired.erasedParameters(),
                            "the run of the steps",
                            wired.place())
                    && (wired.forEngines().isEmpty() || claimForEngines(wired))) {
                steps = wired;
            }
        } catch (Refusal refusal) {
            report.accept(refusal.finding());
            refused.putIfAbsent("run", Api.BLOCK);
        }
    }

    private boolean claimForEngines(Steps wired) {
        List<TypeMirror> inputs =
                wired.erasedParameters().subList(1, wired.erasedParameters().size());
        return claim("wiring", List.of(), List.of(), "the wiring of the steps", wired.place())
                && claim("inputs", inputs, inputs, "the inputs of the steps", wired.place());
    }

    private void admit(ExecutableElement method) {
        Tree tree = javac.trees().getTree(method);
        Signature signature = Signatures.of(javac, scope.types(() -> tree), method);
        List<TypeMirror> twin = Signatures.erasedTwinParameters(javac, method).stream()
                .map(scope.hidden::erasureOfStandIn)
                .toList();
        requireToldApart(method, twin, tree);
        if (scope.hidden.areIn(method.asType())) {
            scope.lints.addAll(HiddenTypes.LINTS);
        }
        Limits.requireRoomForContinuation(twin, scope.text, tree);
        List<TypeMirror> entry = new ArrayList<>(twin);
        if (signature.yielder() != null) {
            entry.remove(signature.parameters().indexOf(signature.yielder()));
        }
        if (claim(signature.name(), entry, twin, method.toString(), tree)) {
            signatures.put(method, signature);
        }
    }

    /** A stand-in takes any subtype of its bounds, and so might take what is meant for another overload. */
    private void requireToldApart(ExecutableElement method, List<TypeMirror> own, Tree tree) {
        List<TypeElement> hidden = scope.hidden.in(Signatures.erasedTwinParameters(javac, method).stream());
        for (ExecutableElement other : hidden.isEmpty() ? List.<ExecutableElement>of() : Suspending.methodsOf(host)) {
            List<TypeMirror> others = Signatures.erasedTwinParameters(javac, other);
            if (!other.equals(method)
                    && other.getSimpleName().equals(method.getSimpleName())
                    && others.size() == own.size()
                    && IntStream.range(0, own.size())
                            .allMatch(i -> javac.types()
                                    .isSubtype(own.get(i), scope.hidden.erasureOfStandIn(others.get(i))))) {
                String name = hidden.get(0).getSimpleName().toString();
                throw new Refusal(scope.text.finding(
                        Problem.COLLISION,
                        tree,
                        scope.name.simpleName() + " cannot name " + name + ", and so cannot tell " + method + " from "
                                + other + ". Rename one of them, or make " + name + " package-private or public."));
            }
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
                report.accept(scope.text.finding(
                        Problem.COLLISION,
                        at,
                        owner + " and " + declared.get(key) + " would have the same signature in "
                                + scope.name.simpleName()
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
        scope.lints.addAll(lints);
        scope.lints.addAll(Suppressions.around(javac, path));
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitModifiers(ModifiersTree tree, @Nullable Void unused) {
                if (!tree.getAnnotations().isEmpty()) {
                    scope.lints.addAll(Suppressions.on(
                            javac.trees().getElement(getCurrentPath().getParentPath())));
                }
                return null;
            }
        }.scan(path, null);
        return MethodReader.read(scope, method);
    }

    /** The method's signatures over bodies that only throw, so that its callers still compile. */
    public List<Companion.Member<Body>> standIn(ExecutableElement method) {
        Signature signature = requireNonNull(signatures.get(method));
        List<Companion.Member<Body>> members = new ArrayList<>(List.of(
                new Companion.EntryPoint<>(signature, EntryDoc.plain(host, signature)),
                failing(signature.name(), signature)));
        if (Suspending.isOverridable(method) && !Javac.is(method, Modifier.ABSTRACT)) {
            members.add(failing(Convention.ownTwin(signature.name(), true), signature));
        }
        return members;
    }

    /** The members for {@code run}, if the type has steps; {@code whole} is false for a stand-in. */
    public List<Companion.Member<Body>> steps(boolean whole) {
        if (steps == null) {
            return List.of();
        }
        Signature run = steps.signature();
        Signature perform = run.named(Suspending.performName(host));
        List<Companion.Member<Body>> members = new ArrayList<>(List.of(new Companion.EntryPoint<>(
                run,
                Doc.of("A run of the steps that has not started."),
                List.of(),
                false,
                new Syntax.Call(perform.name(), Code.reads(run.parameters())))));
        if (whole && steps.isSound()) {
            scope.lints.addAll(Suppressions.around(javac, javac.trees().getPath(host)));
            members.addAll(steps.members(perform));
        } else {
            members.add(failing(run.name(), run));
            members.add(new Companion.Written<>(perform, STAND_IN, List.of(fail(perform))));
            members.add(failing(perform.name(), perform));
        }
        members.addAll(steps.forEngines());
        return members;
    }

    private Stmt fail(Signature signature) {
        return new Stmt.Throw(new Syntax.New(
                Api.MISSING_MACHINE, List.of(Code.literal(host.getSimpleName() + "." + signature.name()))));
    }

    private Companion.Member<Body> failing(String name, Signature signature) {
        Body body = new Body(
                "",
                new Body.Origin("", "", "", 0),
                signature.parameters(),
                Type.OBJECT,
                List.of(),
                List.of(fail(signature)),
                Set.of());
        return new Companion.Twin<>(name, STAND_IN, signature, List.of(), body);
    }

    /** The companion with {@code members}, and the fields and accessors that they use. */
    public <B> Companion<B> finish(List<Companion.Member<B>> members) {
        List<Companion.Member<B>> all = new ArrayList<>(withoutBodies(scope.fields()));
        all.addAll(members);
        all.addAll(withoutBodies(scope.accessors()));
        refused.forEach((name, entryPoint) -> all.add(new Companion.Refused<>(name, entryPoint)));
        boolean isPublic = Javac.nest(host).stream().allMatch(type -> Javac.is(type, Modifier.PUBLIC))
                || signatures.values().stream().anyMatch(Signature::isPublic)
                || (steps != null && steps.signature().isPublic());
        return new Companion<>(
                scope.name,
                scope.types(() -> javac.trees().getTree(host)).raw(host),
                scope.origin("", javac.trees().getTree(host)),
                isPublic,
                all,
                Set.copyOf(scope.lints),
                scope.namespace(),
                scope.text.literalCharacters(),
                scope.expected());
    }

    private static <B> List<Companion.Member<B>> withoutBodies(List<Companion.Member<Body>> members) {
        return members.stream()
                .map(member -> member.<B>map(body -> {
                    throw new IllegalStateException("A shared member has no body");
                }))
                .toList();
    }
}
