package dev.fermata.processor.read;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads one suspending method into the members that its companion needs. */
final class MethodReader {
    private static final Code CONTINUATION = Code.of(Part.Slot.CONTINUATION);

    private final Reading in;
    private final ExecutableElement method;
    private final MethodTree tree;
    private final Signature signature;
    private final @Nullable ExecutableElement handWritten;
    private final List<Companion.Member<Body>> out = new ArrayList<>();

    private MethodReader(Shared shared, ExecutableElement method) {
        this.in = new Reading(shared, method);
        this.method = method;
        this.tree = (MethodTree) in.unit;
        this.signature = Signatures.of(in.javac, in.types, method);
        this.handWritten = Suspending.handWrittenTwin(in.javac, method);
    }

    static List<Companion.Member<Body>> read(Shared shared, ExecutableElement method) {
        return new MethodReader(shared, method).members();
    }

    private List<Companion.Member<Body>> members() {
        out.add(entryPoint(signature, in.shared));
        boolean hasMachine = handWritten == null && tree.getBody() != null && in.tree.moves(tree.getBody());
        boolean isStatic = Javac.is(method, Modifier.STATIC);
        boolean overridable = Suspending.isOverridable(method);
        String own = signature.name() + (overridable ? Dispatch.OWN : "");
        String twinDoc = "The twin of {@code " + in.shared.host.getSimpleName() + "." + signature.name() + "}.";
        if (overridable) {
            Code overrides = in.shared.field(
                    "overrides of " + method,
                    Names.constant(signature.name()),
                    Api.VIRTUAL_CALL,
                    in.dispatch.virtualCall(method));
            Code machine = !hasMachine
                    ? null
                    : Code.of(own + "(", Code.join(", ", signature.parameters()), ", ", CONTINUATION, ")");
            addForwarder(
                    signature.name(), twinDoc, in.dispatch.choose(method, signature, overrides, machine, CONTINUATION));
            twinDoc = "The twin that passes overrides by, for {@code super." + signature.name() + "}.";
        }
        if (hasMachine) {
            out.add(new Companion.Twin<>(
                    own, visibility(signature), Code.of(twinDoc), signature, prelude(isStatic), body()));
            out.addAll(in.members);
        } else if (!Javac.is(method, Modifier.ABSTRACT)) {
            Receivers.Kind kind =
                    isStatic ? Receivers.Kind.STATIC : overridable ? Receivers.Kind.SUPER : Receivers.Kind.INSTANCE;
            addForwarder(
                    own,
                    twinDoc,
                    List.of(
                            handWritten != null
                                    ? Code.of(
                                            "return ",
                                            in.dispatch.forward(handWritten, signature, kind, CONTINUATION),
                                            ";")
                                    : Dispatch.returning(
                                            in.dispatch.forward(method, signature, kind, null), signature)));
        }
        if (!isStatic
                && !Javac.is(method, Modifier.PRIVATE)
                && (handWritten != null || tree.getBody() != null)
                && isReachedVirtually()) {
            out.add(registration(hasMachine ? own : signature.name()));
        }
        return out;
    }

    /** Whether the method overrides another, or could come to implement one for a subclass. */
    private boolean isReachedVirtually() {
        TypeElement host = in.shared.host;
        return (Javac.is(method, Modifier.PUBLIC)
                        && !Javac.is(host, Modifier.FINAL)
                        && host.getKind().isClass())
                || in.javac.supertypes(host).stream()
                        .flatMap(type -> Suspending.methodsOf(type).stream())
                        .anyMatch(other -> in.javac.elements().overrides(method, other, host));
    }

    /** Lombok rewrites the method's trees for these, while the machine is made from its text. */
    private void requireNoHiddenCode() {
        for (Tree inner : in.tree.all()) {
            if (inner instanceof AnnotationTree annotation
                    && in.tree.element(annotation.getAnnotationType()) instanceof TypeElement type
                    && type.getQualifiedName()
                            .toString()
                            .matches("lombok\\.(Cleanup|NonNull|Synchronized|Locked(\\..*)?)")) {
                throw in.refusal(
                        Problem.UNSUPPORTED,
                        annotation,
                        "The code that @" + type.getSimpleName()
                                + " adds would be missing from the state machine. Write that code out instead.");
            }
        }
    }

    private Body body() {
        requireNoHiddenCode();
        in.typeParameters = signature.typeParameters();
        in.variables.begin(signature);
        in.localClasses.begin();
        in.operands.begin();
        List<Stmt> statements;
        if (Javac.is(method, Modifier.SYNCHRONIZED)) {
            // It does not suspend, or it would have been refused; it only creates lambdas that do.
            Code lock = Javac.is(method, Modifier.STATIC)
                    ? Code.of(in.types.raw(in.shared.host), ".class")
                    : in.variables.self().read();
            in.indent = in.text.indentAt(in.text.start(tree));
            statements = List.of(in.jumps.plain(
                    Code.of("synchronized (", lock, ") ", in.code(tree.getBody())),
                    completion -> completion.of(tree.getBody())));
        } else {
            statements = in.statements.block(tree.getBody());
        }
        return in.body(
                in.shared.frameName(signature.name()), tree, signature.parameters(), signature.returns(), statements);
    }

    /** What the JVM would do on a call of the method itself. */
    private List<Stmt> prelude(boolean isStatic) {
        if (!isStatic) {
            return List.of(new Stmt.Evaluate(Code.of(
                    Api.OBJECTS, ".requireNonNull(", signature.parameters().get(0), ")")));
        }
        if (!in.dispatch.mayHaveInitializer(in.shared.host)) {
            return List.of();
        }
        Code done = in.shared.field("initialization", "initialized", Type.BOOLEAN, null);
        return List.of(new Stmt.Plain(
                Code.of(
                        "if (!",
                        done,
                        ") ",
                        done,
                        " = ",
                        Api.FRAMES,
                        ".initialize(",
                        in.types.raw(in.shared.host),
                        ".class);"),
                true));
    }

    private void addForwarder(String name, String doc, List<Code> lines) {
        List<Stmt> statements = new ArrayList<>();
        lines.forEach(line -> statements.add(new Stmt.Plain(line, statements.size() < lines.size() - 1)));
        out.add(new Companion.Twin<>(
                name,
                visibility(signature),
                Code.of(doc),
                signature,
                List.of(),
                in.body("", tree, signature.parameters(), Type.OBJECT, statements)));
    }

    private Companion.Member<Body> registration(String twin) {
        List<TypeMirror> erased = Signatures.erasedTwinParameters(in.javac, method);
        String key = erased.stream()
                .skip(1)
                .map(type -> Signatures.typeName(in.javac, type))
                .collect(Collectors.joining(",", signature.name() + "(", ")"));
        Code continuation = in.twinCalls.rivals(method).isEmpty() ? CONTINUATION : in.twinCalls.continuationFor(method);
        return new Companion.Registration<>(
                key, twin, erased.stream().map(in.types::erased).toList(), continuation);
    }

    static Companion.Member<Body> entryPoint(Signature signature, Shared shared) {
        String link = "{@code " + shared.host.getSimpleName() + "." + signature.name() + "}";
        return new Companion.EntryPoint<>(
                signature,
                Code.of(
                        signature.yielder() == null
                                ? "A call of " + link + " that has not started."
                                : "The elements of " + link + "."));
    }

    static Companion.Visibility visibility(Signature signature) {
        return signature.isPublic() ? Companion.Visibility.PUBLIC : Companion.Visibility.PACKAGE;
    }
}
