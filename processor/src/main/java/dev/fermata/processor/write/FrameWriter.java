package dev.fermata.processor.write;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.model.Var;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes the {@code ContinuationImpl} subclass of one body. */
final class FrameWriter {
    private final Machine.Framed machine;
    private final VariableNames names;

    FrameWriter(Machine.Framed machine, VariableNames names) {
        this.machine = machine;
        this.names = names;
    }

    /** The parameters of the body that the constructor takes: those that it ever needs. */
    static List<Var> constructorParameters(Machine.Framed machine) {
        return machine.source().parameters().stream()
                .filter(machine.fields()::contains)
                .toList();
    }

    TypeSpec write(List<TypeParameter> typeParameters, String completion) {
        Body body = machine.source();
        Body.Origin origin = body.origin();
        TypeSpec.Builder frame = TypeSpec.classBuilder(body.frameName())
                .addJavadoc("One activation of the code at $L:$L.\n", origin.file(), origin.line())
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addTypeVariables(TypeNames.declare(typeParameters))
                .superclass(TypeNames.of(Api.CONTINUATION_IMPL))
                .addField(TypeName.INT, names.of(machine.label()), Modifier.PRIVATE);
        machine.fields()
                .forEach(field -> frame.addField(TypeNames.of(field.type()), names.of(field), Modifier.PRIVATE));
        frame.addMethod(constructor(completion));
        frame.addMethod(override("invokeSuspend", Modifier.PROTECTED)
                .returns(Object.class)
                .addParameter(Object.class, names.of(machine.result()))
                .addException(Throwable.class)
                .addCode(Printer.statements(machine.statements(), names, body.words(), List.of()))
                .build());
        List<Var> references = machine.fields().stream()
                .filter(field -> needsRelease(field.type()))
                .toList();
        if (!references.isEmpty()) {
            MethodSpec.Builder release = override("release", Modifier.PROTECTED);
            references.forEach(field -> release.addStatement("$L = null", names.of(field)));
            frame.addMethod(release.build());
        }
        String lines = machine.lines().stream().map(Object::toString).collect(Collectors.joining(", "));
        return frame.addMethod(override("stackTraceElement", Modifier.PUBLIC)
                        .returns(StackTraceElement.class)
                        .addStatement(
                                "return $T.location($S, $S, $S, $L, $L)",
                                TypeNames.of(Api.FRAMES),
                                origin.type(),
                                origin.method(),
                                origin.file(),
                                names.of(machine.label()),
                                lines)
                        .build())
                .build();
    }

    /** A yielder holds nothing of the user's, and clearing it would stop HotSpot from keeping it in registers. */
    private static boolean needsRelease(Type type) {
        return !(type instanceof Type.Primitive)
                && !(type instanceof Type.Named named && named.with(List.of()).equals(Api.YIELDER));
    }

    private MethodSpec constructor(String completion) {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addStatement("super($L)", completion);
        for (Var parameter : constructorParameters(machine)) {
            constructor.addParameter(TypeNames.of(parameter.type()), names.of(parameter));
            constructor.addStatement("this.$1L = $1L", names.of(parameter));
        }
        return constructor
                .addParameter(TypeNames.of(Api.CONTINUATION.with(List.of(Type.Wildcard.ANY))), completion)
                .build();
    }

    static MethodSpec.Builder override(String name, Modifier visibility) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(visibility);
    }
}
