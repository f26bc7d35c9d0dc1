package dev.fermata.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.MethodSpec;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the static methods of a companion: entry points and twins. */
final class MethodWriter {
    private final Companion<Machine> companion;
    private final Imports imports;

    MethodWriter(Companion<Machine> companion, Imports imports) {
        this.companion = companion;
        this.imports = imports;
    }

    String entryPoint(Companion.EntryPoint<Machine> entry) {
        Signature signature = entry.signature();
        Var yielder = signature.yielder();
        Code value = signature.givesSequence() ? sequence(entry) : block(entry);
        Type type = Api.BLOCK.with(List.of(signature.returns().boxed(), signature.failure()));
        if (yielder != null && signature.givesSequence()) {
            type = Api.SEQUENCE.with(elementOf(yielder));
        } else if (yielder != null) {
            type = Api.FLOW.with(elementOf(yielder));
            value = Api.FLOW.use().call("generate", lambda(List.of(yielder), value));
        }
        List<Stmt> body = List.of(new Stmt.Return(value));
        Pen pen = new Pen(imports, Set.of(), signature.parameters(), body);
        List<Var> parameters = signature.parameters().stream()
                .filter(parameter -> parameter != yielder)
                .toList();
        MethodSpec.Builder method = pen.staticMethod(signature.name(), signature.typeParameters(), parameters, type)
                .varargs(signature.varargs());
        Lints lints = new Lints(companion).signature(signature);
        if (signature.varargs()
                && !Lints.isReifiable(parameters.get(parameters.size() - 1).type())) {
            method.addAnnotation(pen.types.annotation("SafeVarargs").build());
            lints.passingVarargsOn();
        }
        return Declarations.comment(entry.doc())
                + Pen.annotation(imports, Api.STEP_PARAMETERS, entry.stepParameters())
                + (entry.needsClosing() ? "@" + imports.spell(Api.NEEDS_CLOSING) + "\n" : "")
                + lints.annotation(imports)
                + Declarations.method(visible(method, signature), pen.code(body));
    }

    private Code block(Companion.EntryPoint<Machine> entry) {
        Signature signature = entry.signature();
        Var completion = new Var("c", Api.continuationOf(signature.returns()));
        Code twin = lambda(List.of(completion), twinCall(signature, completion));
        Code method = entry.asWritten();
        return method == null
                ? Api.imported(Api.ENTRY_POINTS, "block", twin)
                : Api.imported(
                        Api.ENTRY_POINTS,
                        signature.returns().equals(Type.VOID) ? "voidBlock" : "block",
                        twin,
                        lambda(List.of(), method));
    }

    private Code sequence(Companion.EntryPoint<Machine> entry) {
        Var yielder = requireNonNull(entry.signature().yielder());
        Var completion = new Var("c", Api.ANY_CONTINUATION);
        Code frame = lambda(List.of(yielder, completion), firstFrame(entry.signature(), completion));
        Code method = entry.asWritten();
        return method == null
                ? Api.imported(Api.ENTRY_POINTS, "sequence", frame)
                : Api.imported(Api.ENTRY_POINTS, "sequence", frame, lambda(List.of(yielder), method));
    }

    private static Code lambda(List<Var> parameters, Code body) {
        return new Syntax.Lambda(
                parameters.stream().map(each -> each.use(Var.Access.DECLARE)).toList(), body);
    }

    private static List<Type> elementOf(Var yielder) {
        Type argument = ((Type.Named) yielder.type()).arguments().get(0);
        return List.of(argument instanceof Type.Wildcard wildcard ? wildcard.bound() : argument);
    }

    /** The body of the lambda that gives a generator's frame: that of its twin, if the twin makes one of its own. */
    private Code firstFrame(Signature signature, Var completion) {
        for (Companion.Member<Machine> member : companion.members()) {
            if (member instanceof Companion.Twin<Machine> twin
                    && twin.signature().equals(signature)
                    && twin.name().equals(signature.name())
                    && twin.body() instanceof Machine.Framed framed) {
                Code frame = FrameWriter.create(companion, framed, signature.typeParameters(), completion);
                return twin.prelude().isEmpty()
                        ? frame
                        : new Mark.Lines(Pen.append(twin.prelude(), new Stmt.Return(frame)));
            }
        }
        Var frame = new Var("frame", Api.ANY_CONTINUATION);
        return Api.ENTRY_POINTS
                .use()
                .call("frame", lambda(List.of(frame), twinCall(signature, frame)), completion.read());
    }

    private Code twinCall(Signature signature, Var completion) {
        // A twin may have stand-ins that only its body needs.
        boolean hasMore = companion.members().stream()
                .anyMatch(member -> member instanceof Companion.Twin<Machine> twin
                        && twin.name().equals(signature.name())
                        && twin.signature()
                                .parameters()
                                .toString()
                                .equals(signature.parameters().toString())
                        && twin.signature().typeParameters().size()
                                > signature.typeParameters().size());
        return new Syntax.Call(
                new Syntax.Home(companion.name(), true),
                TypeParameter.variables(hasMore ? List.of() : signature.typeParameters()).stream()
                        .map(Type::use)
                        .toList(),
                signature.name(),
                Code.reads(Pen.append(signature.parameters(), completion)));
    }

    /** The twin, and its frame if it has one. */
    List<String> twin(Companion.Twin<Machine> twin) {
        Signature signature = twin.signature();
        Machine machine = twin.body();
        Body body = machine.source();
        List<Stmt> statements = Pen.concat(twin.prelude(), machine.statements());
        Pen pen = new Pen(imports, body.words(), machine.outermost(), statements);
        MethodSpec.Builder method = pen.staticMethod(
                        twin.name(), signature.typeParameters(), body.parameters(), Type.OBJECT)
                .addParameter(pen.types.of(Api.continuationOf(signature.returns())), pen.name(machine.completion()))
                .addExceptions(pen.types.of(signature.thrown()));
        String frame = "";
        if (machine instanceof Machine.Framed framed) {
            Stmt run = FrameWriter.run(companion, framed, signature.typeParameters(), machine.completion());
            statements = Pen.append(
                    twin.prelude(),
                    signature.thrown().containsAll(framed.thrown()) ? run : Api.rethrowing(List.of(run)));
            frame = FrameWriter.write(companion, imports, framed, pen, signature.typeParameters());
        }
        Lints lints = new Lints(companion).signature(signature).body(statements);
        return List.of(
                Declarations.comment(twin.doc())
                        + lints.annotation(imports)
                        + Declarations.method(
                                visible(method, signature),
                                frame.isEmpty()
                                        ? pen.code(statements, body.parameters(), body)
                                        : pen.code(statements, body.parameters())),
                frame);
    }

    String written(Companion.Written<Machine> written) {
        Signature signature = written.signature();
        List<Stmt> body = written.statements();
        Pen pen = new Pen(
                imports,
                Set.of(),
                Pen.concat(signature.parameters(), List.copyOf(Usage.of(body).declared())),
                body);
        MethodSpec.Builder method = pen.staticMethod(
                        signature.name(), signature.typeParameters(), signature.parameters(), signature.returns())
                .addExceptions(pen.types.of(signature.thrown()));
        return Declarations.comment(written.doc())
                + "@" + imports.spell(Api.SUSPEND) + "\n"
                + new Lints(companion).signature(signature).body(body).annotation(imports)
                + Declarations.method(visible(method, signature), pen.code(body));
    }

    /** Keeps javac quiet about the callers of a method that has been reported itself. */
    String refused(Companion.Refused<Machine> refused) {
        List<Var> parameters = List.of(new Var("arguments", new Type.Array(Type.OBJECT)));
        List<Stmt> body =
                List.of(new Stmt.Throw(new Syntax.New(Api.MISSING_MACHINE, List.of(Code.literal(refused.name())))));
        Pen pen = new Pen(imports, Set.of(), parameters, body);
        MethodSpec.Builder method = pen.staticMethod(refused.name(), List.of(), parameters, refused.entryPoint())
                .addModifiers(Modifier.PUBLIC)
                .varargs();
        return Declarations.comment("A stand-in for a method that has errors.")
                + Lints.annotation(imports, Set.of("rawtypes"))
                + Declarations.method(method, pen.code(body));
    }

    private static MethodSpec.Builder visible(MethodSpec.Builder method, Signature signature) {
        return signature.isPublic() ? method.addModifiers(Modifier.PUBLIC) : method;
    }
}
