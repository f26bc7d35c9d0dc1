package dev.fermata.processor.outline;

import dev.fermata.convention.Convention;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Doc;
import dev.fermata.processor.model.Namespace;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.steps.StepListener;
import dev.fermata.processor.read.steps.StepMethod;
import dev.fermata.processor.read.steps.WiredSteps;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeKind;

/** Reads one type into a companion with the usual signatures, whose twins run the methods themselves. */
public final class OutlineReader {
    private static final Set<String> LINTS = Set.of("all");

    private final Javac javac;
    private final TypeElement host;
    private final StepListener listener;
    private final Type.Named name;
    private final Code link;
    private final Set<String> typeVariables = new HashSet<>();
    private final List<Companion.Member<Body>> members = new ArrayList<>();

    private OutlineReader(Javac javac, TypeElement host, StepListener listener) {
        this.javac = javac;
        this.host = host;
        this.listener = listener;
        this.name = Type.Named.of(javac.packageOf(host), Suspending.companionName(host));
        this.link = new Syntax.Home(name, false).field("LINK");
    }

    /** A method that the companion cannot declare is reported, and left out. */
    public static Companion<Body> read(Javac javac, TypeElement host, StepListener listener) {
        return new OutlineReader(javac, host, listener).companion();
    }

    private Companion<Body> companion() {
        Type.Named own = types().raw(host);
        members.add(new Companion.Field<>(
                "LINK",
                Api.WITHOUT_MACHINES,
                Api.WITHOUT_MACHINES.use().call("link", Api.METHOD_HANDLES.use().call("lookup"), own.classLiteral())));
        Suspending.methodsOf(host).forEach(method -> attempt(method, () -> add(method)));
        attempt(host, this::addSteps);
        String prefix = name.packageName().isEmpty() ? "" : name.packageName() + ".";
        return new Companion<>(
                name,
                own,
                origin(""),
                Javac.nest(host).stream().allMatch(type -> Javac.is(type, Modifier.PUBLIC))
                        || members.stream()
                                .anyMatch(member -> member instanceof Companion.EntryPoint<Body> entry
                                        && entry.signature().isPublic()),
                members,
                LINTS,
                new Namespace(
                        typeVariables,
                        Set.of(),
                        Set.of("LINK"),
                        Set.of(),
                        simpleName -> javac.elements().getTypeElement(prefix + simpleName) != null),
                Set.of(),
                List.of());
    }

    private void attempt(Element subject, Runnable reading) {
        try {
            reading.run();
        } catch (Refusal refusal) {
            if (!refusal.finding().isEcho()) {
                listener.report(
                        refusal.finding().problem(), subject, refusal.finding().text());
            }
        }
    }

    private TypeReader types() {
        HiddenTypes hidden = new HiddenTypes(javac, name.packageName());
        return new TypeReader(
                javac,
                hidden,
                type -> new Refusal(new Finding(
                        Problem.UNNAMEABLE_TYPE,
                        name.simpleName() + " cannot name " + type.getQualifiedName()
                                + ". Make that type package-private or public.",
                        -1,
                        -1,
                        false)),
                used -> {
                    if (used instanceof TypeParameterElement || hidden.isHidden(used)) {
                        typeVariables.add(used.getSimpleName().toString());
                    }
                });
    }

    private void add(ExecutableElement method) {
        Signature signature = Signatures.of(javac, types(), method);
        ExecutableElement handWritten = Suspending.handWrittenTwin(javac, method);
        boolean isOverridable = Suspending.isOverridable(method);
        members.add(new Companion.EntryPoint<>(
                signature,
                OutlineDoc.of(javac.elements().getDocComment(method), host, signature),
                StepMethod.namesToKeep(method),
                false,
                null));
        addTwin(
                signature.name(),
                signature,
                handWritten == null
                        ? linked("run", method, signature.parameters(), Mark.Slot.CONTINUATION)
                        : linked("callTwin", handWritten, signature.parameters(), Mark.Slot.CONTINUATION));
        if (isOverridable && !Javac.is(method, Modifier.ABSTRACT)) {
            addTwin(
                    Convention.ownTwin(signature.name(), true),
                    signature,
                    linked("runOwn", method, signature.parameters(), Mark.Slot.CONTINUATION));
        }
    }

    private void addSteps() {
        TypeReader types = types();
        WiredSteps steps = WiredSteps.of(javac, host, types, listener);
        if (steps == null) {
            return;
        }
        Signature run = steps.signature;
        Signature perform = run.named(Suspending.performName(host));
        Code call = new Syntax.Call(perform.name(), Code.reads(run.parameters()));
        Code code = new Syntax.Lambda(
                List.of(),
                run.returns().equals(Type.VOID)
                        ? new Mark.Lines(List.of(new Stmt.Evaluate(call), new Stmt.Return(Code.literal(null))))
                        : call);
        members.add(new Companion.EntryPoint<>(run, Doc.of("A run of the steps that has not started.")));
        addTwin(run.name(), run, link.call("run", code, Mark.Slot.CONTINUATION));
        members.add(new Companion.Written<>(
                perform,
                "The steps of {@code " + host.getSimpleName()
                        + "}. Suspending code calls this, and plain code {@code run}.",
                steps.isSound
                        ? steps.perform(perform, types, (step, values) -> callOf(step, values, perform, types))
                        : List.of(new Stmt.Throw(new Syntax.New(
                                Api.MISSING_MACHINE, List.of(Code.literal(host.getSimpleName() + ".run")))))));
        addTwin(perform.name(), perform, link.call("run", code, Mark.Slot.CONTINUATION));
        members.addAll(steps.forEngines(javac, host));
    }

    private Code callOf(StepMethod step, List<Var> values, Signature perform, TypeReader types) {
        List<Var> arguments = new ArrayList<>(values);
        if (!Javac.is(step.called(), Modifier.STATIC)) {
            arguments.add(0, perform.parameters().get(0));
        }
        Code call = linked("call", step.called(), arguments);
        return step.type().getReturnType().getKind() == TypeKind.VOID
                ? call
                : Api.typed(types.upward(step.type().getReturnType()).boxed(), call);
    }

    private Code linked(String operation, ExecutableElement method, List<Var> arguments, Code... rest) {
        List<Code> all = new ArrayList<>(List.of(
                Code.literal(Signatures.key(javac, method)),
                new Syntax.NewArray(new Type.Array(Type.OBJECT), Code.reads(arguments))));
        all.addAll(List.of(rest));
        return link.call(operation, all);
    }

    private void addTwin(String twin, Signature signature, Code value) {
        Body body = new Body(
                "",
                origin(signature.name()),
                signature.parameters(),
                Type.OBJECT,
                signature.thrown(),
                List.of(new Stmt.Return(value)),
                Set.of());
        members.add(new Companion.Twin<>(
                twin, "Runs {@code " + signature.name() + "} as written.", signature, List.of(), body));
    }

    private Body.Origin origin(String method) {
        List<TypeElement> nest = Javac.nest(host);
        return new Body.Origin(
                javac.elements().getBinaryName(host).toString(),
                method,
                nest.get(nest.size() - 1).getSimpleName() + ".java",
                0);
    }
}
