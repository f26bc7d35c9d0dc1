package dev.fermata.processor.write;

import com.palantir.javapoet.TypeSpec;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.TypeParameter;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the {@code ContinuationImpl} subclass of one body. */
final class FrameWriter {
    private FrameWriter() {}

    /** The parameters of the body that the constructor takes: those that it ever needs. */
    static List<Var> constructorParameters(Machine.Framed machine) {
        return machine.source().parameters().stream()
                .filter(machine.fields()::contains)
                .toList();
    }

    static TypeSpec write(Machine.Framed machine, Pen pen, List<TypeParameter> typeParameters) {
        Body body = machine.source();
        Body.Origin origin = body.origin();
        TypeSpec.Builder frame = TypeSpec.classBuilder(body.frameName())
                .addJavadoc("One activation of the code at $L:$L.\n", origin.file(), origin.line())
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addTypeVariables(pen.types.declare(typeParameters))
                .superclass(pen.types.of(Api.CONTINUATION_IMPL))
                .addField(pen.field(machine.label(), Modifier.PRIVATE));
        machine.fields().forEach(field -> frame.addField(pen.field(field, Modifier.PRIVATE)));

        List<Var> parameters = constructorParameters(machine);
        frame.addMethod(pen.constructor(
                Pen.append(parameters, machine.completion()), List.of(machine.completion()), parameters));
        frame.addMethod(pen.override("invokeSuspend", Modifier.PROTECTED, List.of(machine.result()), Type.OBJECT)
                .addException(pen.types.of(Type.THROWABLE))
                .addCode(pen.code(machine.statements()))
                .build());

        List<Stmt> release = machine.fields().stream()
                .filter(field -> needsRelease(field.type()))
                .<Stmt>map(field -> new Stmt.Assign(field, Code.literal(null)))
                .toList();
        if (!release.isEmpty()) {
            frame.addMethod(pen.override("release", Modifier.PROTECTED, List.of(), Type.VOID)
                    .addCode(pen.code(release))
                    .build());
        }

        List<Code> location = new ArrayList<>(List.of(
                Code.literal(origin.type()),
                Code.literal(origin.method()),
                Code.literal(origin.file()),
                machine.label().read()));
        machine.lines().forEach(line -> location.add(Code.literal(line)));
        return frame.addMethod(pen.override(
                                "stackTraceElement",
                                Modifier.PUBLIC,
                                List.of(),
                                Type.Named.of("java.lang", "StackTraceElement"))
                        .addCode(pen.code(
                                List.of(new Stmt.Return(Api.FRAMES.use().call("location", location)))))
                        .build())
                .build();
    }

    /** A yielder holds nothing of the user's, and clearing it would stop HotSpot from keeping it in registers. */
    private static boolean needsRelease(Type type) {
        return !(type instanceof Type.Primitive)
                && !(type instanceof Type.Named named && named.with(List.of()).equals(Api.YIELDER));
    }
}
