package dev.fermata.processor.read;

import com.sun.source.tree.BlockTree;
import dev.fermata.convention.Convention;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.Limits;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.link.Dispatch;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.OpenSequences;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.steps.StepMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Reads one suspending method into the members that its companion needs. */
final class MethodReader {
    private final CompanionScope scope;
    private final ExecutableElement method;
    private final BodyTree tree;
    private final Linker link;
    private final Signature signature;
    private final @Nullable ExecutableElement handWritten;
    private final List<Companion.Member<Body>> out = new ArrayList<>();

    private MethodReader(CompanionScope scope, ExecutableElement method) {
        this.scope = scope;
        this.method = method;
        this.tree = new BodyTree(scope.javac, scope.javac.trees().getPath(method));
        this.link = Linker.of(scope, method);
        this.signature = Signatures.of(scope.javac, link.types(), method);
        this.handWritten = Suspending.handWrittenTwin(scope.javac, method);
    }

    static List<Companion.Member<Body>> read(CompanionScope scope, ExecutableElement method) {
        return new MethodReader(scope, method).members();
    }

    private List<Companion.Member<Body>> members() {
        out.add(new Companion.EntryPoint<>(
                signature,
                EntryDoc.of(scope.javac, method, signature),
                StepMethod.namesToKeep(method),
                OpenSequences.needsClosing(scope.javac, method),
                handWritten != null ? null : link.dispatch().forward(method, signature, false, null)));
        BlockTree body = tree.root().getBody();
        boolean hasMachine = handWritten == null && body != null && tree.moves(body);
        boolean overridable = Suspending.isOverridable(method);
        String own = Convention.ownTwin(signature.name(), overridable);
        String doc = "The twin of {@code " + scope.host.getSimpleName() + "." + signature.name() + "}.";
        if (overridable) {
            addForwarder(signature.name(), doc, callOverride());
            doc = "The twin that passes overrides by, for {@code super." + signature.name() + "}.";
        }
        if (hasMachine) {
            Limits.requireSmallMachine(tree, scope.text);
            Signature whole = signature.with(StandIns.declare(scope, tree, link.types()));
            BodyReader reader = new BodyReader(scope, tree, whole, link);
            out.add(new Companion.Twin<>(own, doc, whole, prelude(), reader.read()));
            out.addAll(reader.members());
        } else if (!Javac.is(method, Modifier.ABSTRACT)) {
            Dispatch dispatch = link.dispatch();
            addForwarder(
                    own,
                    doc,
                    handWritten == null
                            ? dispatch.callPlain(method, signature, overridable)
                            : callHandWritten(handWritten, overridable));
        }
        return out;
    }

    private List<Stmt> callHandWritten(ExecutableElement twin, boolean overridable) {
        List<Stmt> out = new ArrayList<>(mayBeMocked() ? List.of(callMock()) : List.of());
        out.add(new Stmt.Return(link.dispatch().forward(twin, signature, overridable, Mark.Slot.CONTINUATION)));
        return out;
    }

    /** A mock of any other method is noticed when its override is chosen, or cannot exist. */
    private boolean mayBeMocked() {
        return !Suspending.isOverridable(method)
                && !Javac.is(method, Modifier.STATIC)
                && !Javac.is(method, Modifier.PRIVATE);
    }

    private Stmt callMock() {
        Code self = signature.parameters().get(0).read();
        if (signature.givesSequence()) {
            return new Stmt.Evaluate(Api.imported(Api.FRAMES, "requireReal", self));
        }
        return new Stmt.If(
                Api.imported(Api.FRAMES, "isMock", self),
                link.dispatch().callPlain(method, signature, false),
                List.of());
    }

    private List<Stmt> callOverride() {
        Companion.Field<Body> site = new Companion.Field<>(
                scope.inventField(Names.constant(signature.name())),
                Api.METHOD_HANDLE,
                link.dispatch().callSite(method));
        out.add(site);
        return link.dispatch().invoke(scope.use(site), method, signature, Mark.Slot.CONTINUATION);
    }

    /** What the JVM would do on a call of the method itself. */
    private List<Stmt> prelude() {
        if (mayBeMocked()) {
            return List.of(callMock());
        }
        if (!Javac.is(method, Modifier.STATIC)) {
            Code self = signature.parameters().get(0).read();
            boolean mayBeProxied = Javac.is(method, Modifier.PRIVATE) && !Javac.is(scope.host, Modifier.FINAL);
            return List.of(new Stmt.Evaluate(
                    mayBeProxied ? Api.imported(Api.FRAMES, "requireNoProxy", self) : Api.nonNull(self)));
        }
        if (!scope.mayHaveInitializer(scope.host)) {
            return List.of();
        }
        Code done = scope.field("initialization", "initialized", Type.BOOLEAN, null);
        Code initialize = Api.frames("initialize", link.types().raw(scope.host).classLiteral());
        return List.of(new Stmt.If(done.not(), new Stmt.Evaluate(done.with(Operator.ASSIGNMENT, initialize))));
    }

    private void addForwarder(String name, String doc, List<Stmt> statements) {
        Body.Origin origin = scope.origin(signature.name(), tree.root());
        Body body = new Body("", origin, signature.parameters(), Type.OBJECT, signature.thrown(), statements, Set.of());
        out.add(new Companion.Twin<>(name, doc, signature, List.of(), body));
    }
}
