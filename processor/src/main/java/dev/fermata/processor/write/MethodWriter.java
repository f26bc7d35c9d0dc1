package dev.fermata.processor.write;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the static methods of a companion: entry points and twins. */
final class MethodWriter {
    private final Companion<Machine> companion;
    private final Imports imports;
    private final TypeSpec.Builder out;

    MethodWriter(Companion<Machine> companion, Imports imports, TypeSpec.Builder out) {
        this.companion = companion;
        this.imports = imports;
        this.out = out;
    }

    void entryPoint(Companion.EntryPoint<Machine> entry) {
        Signature signature = entry.signature();
        Var yielder = signature.yielder();
        Var completion =
                new Var("completion", yielder == null ? Api.continuationOf(signature.returns()) : Api.ANY_CONTINUATION);
        List<Stmt> body = yielder == null
                ? List.of(new Stmt.Return(twinCall(signature, completion)))
                : firstFrame(signature, completion);
        Pen pen = new Pen(imports, Set.of(), Pen.append(signature.parameters(), completion), body);

        Type type;
        MethodSpec.Builder start;
        if (yielder == null) {
            type = Api.BLOCK.with(List.of(signature.returns().boxed(), signature.failure()));
            start = pen.override("get", Modifier.PUBLIC, List.of(completion), Type.OBJECT)
                    .addExceptions(pen.types.of(signature.thrown()));
        } else {
            Type argument = ((Type.Named) yielder.type()).arguments().get(0);
            List<Type> element = List.of(argument instanceof Type.Wildcard wildcard ? wildcard.bound() : argument);
            type = Api.SEQUENCE.with(element);
            start = pen.override("newFrame", Modifier.PROTECTED, List.of(), Api.CONTINUATION_IMPL)
                    .addParameter(pen.types.of(Api.YIELDER.with(element)), pen.text(yielder.read(), List.of()))
                    .addParameter(pen.types.of(completion.type()), pen.text(completion.read(), List.of()));
        }
        TypeSpec block = TypeSpec.anonymousClassBuilder("")
                .superclass(pen.types.of(type))
                .addMethod(start.addCode(pen.code(body)).build())
                .build();
        List<Var> parameters = signature.parameters().stream()
                .filter(parameter -> parameter != yielder)
                .toList();
        MethodSpec.Builder method = pen.staticMethod(signature.name(), signature.typeParameters(), parameters, type)
                .addJavadoc("$L\n", entry.doc())
                .varargs(signature.varargs())
                .addCode("return $L;\n", block);
        if (signature.varargs()
                && !isReifiable(parameters.get(parameters.size() - 1).type())) {
            method.addAnnotation(pen.types.annotation("SafeVarargs").build());
        }
        out.addMethod((signature.isPublic() ? method.addModifiers(Modifier.PUBLIC) : method).build());
    }

    /** The statements that give a generator's frame: that of its twin, if the twin makes one of its own. */
    private List<Stmt> firstFrame(Signature signature, Var completion) {
        for (Companion.Member<Machine> member : companion.members()) {
            if (member instanceof Companion.Twin<Machine> twin
                    && twin.signature().equals(signature)
                    && twin.name().equals(signature.name())
                    && twin.body() instanceof Machine.Framed framed) {
                return Pen.append(twin.prelude(), new Stmt.Return(newFrame(signature, framed, completion)));
            }
        }
        Var frame = new Var("frame", Api.ANY_CONTINUATION);
        Code call = new Syntax.Lambda(List.of(frame.use(Var.Access.DECLARE)), twinCall(signature, frame));
        return List.of(new Stmt.Return(Api.GENERATOR_CALL.use().call("frame", call, completion.read())));
    }

    private Code twinCall(Signature signature, Var completion) {
        return new Syntax.Call(
                companion.name().use(),
                TypeParameter.variables(signature.typeParameters()).stream()
                        .map(Type::use)
                        .toList(),
                signature.name(),
                Code.reads(Pen.append(signature.parameters(), completion)));
    }

    private Code newFrame(Signature signature, Machine.Framed machine, Var completion) {
        Type type = companion
                .name()
                .nested(machine.source().frameName())
                .with(TypeParameter.variables(signature.typeParameters()));
        return new Syntax.New(type, Code.reads(Pen.append(FrameWriter.constructorParameters(machine), completion)));
    }

    void twin(Companion.Twin<Machine> twin) {
        Signature signature = twin.signature();
        Machine machine = twin.body();
        Body body = machine.source();
        List<Stmt> all = Stream.concat(twin.prelude().stream(), machine.statements().stream())
                .toList();
        Pen pen = new Pen(imports, body.words(), machine.outermost(), all);
        MethodSpec.Builder method = pen.staticMethod(
                        twin.name(), signature.typeParameters(), body.parameters(), Type.OBJECT)
                .addParameter(
                        pen.types.of(Api.continuationOf(signature.returns())),
                        pen.text(machine.completion().read(), List.of()))
                .addJavadoc("$L\n", twin.doc())
                .addExceptions(pen.types.of(signature.thrown()));
        if (twin.visibility() != Companion.Visibility.PACKAGE) {
            method.addModifiers(twin.visibility() == Companion.Visibility.PUBLIC ? Modifier.PUBLIC : Modifier.PRIVATE);
        }
        if (machine instanceof Machine.Framed framed) {
            // Not the frame's start(): HotSpot takes one shared method inside itself for recursion, and stops inlining.
            Code run = newFrame(signature, framed, machine.completion()).call("invokeSuspend", Code.literal(null));
            method.addCode(pen.code(Pen.append(twin.prelude(), Api.rethrowing(List.of(new Stmt.Return(run))))));
            out.addType(FrameWriter.write(framed, pen, signature.typeParameters()));
        } else {
            method.addCode(pen.code(all, body.parameters()));
        }
        out.addMethod(method.build());
    }

    /** Keeps javac quiet about the callers of a method that has been reported itself. */
    void refused(Companion.Refused<Machine> refused) {
        List<Var> parameters = List.of(new Var("arguments", new Type.Array(Type.OBJECT)));
        List<Stmt> body =
                List.of(new Stmt.Throw(new Syntax.New(Api.MISSING_MACHINE, List.of(Code.literal(refused.name())))));
        Pen pen = new Pen(imports, Set.of(), parameters, body);
        out.addMethod(pen.staticMethod(refused.name(), List.of(), parameters, refused.entryPoint())
                .addJavadoc("A stand-in for a method that has errors.\n")
                .addModifiers(Modifier.PUBLIC)
                .varargs()
                .addCode(pen.code(body))
                .build());
    }

    private static boolean isReifiable(Type type) {
        if (type instanceof Type.Array array) {
            return isReifiable(array.component());
        }
        return type instanceof Type.Named named
                ? named.owner() == null && named.arguments().stream().allMatch(Type.Wildcard.ANY::equals)
                : type instanceof Type.Primitive;
    }
}
