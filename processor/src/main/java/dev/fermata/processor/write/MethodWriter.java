package dev.fermata.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.model.Var;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the static methods of a companion: entry points and twins. */
final class MethodWriter {
    private final Type.Named companion;
    private final TypeSpec.Builder out;

    MethodWriter(Type.Named companion, TypeSpec.Builder out) {
        this.companion = companion;
        this.out = out;
    }

    void entryPoint(Companion.EntryPoint<Machine> entry, List<Companion.Member<Machine>> members) {
        Signature signature = entry.signature();
        Var yielder = signature.yielder();
        Companion.Twin<Machine> framed = yielder == null ? null : framedTwin(signature, members);
        List<Stmt> mentioned = new ArrayList<>(framed == null ? List.of() : framed.prelude());
        mentioned.add(new Stmt.Evaluate(Code.of(companion, Api.GENERATOR_CALL)));
        VariableNames names = new VariableNames(Set.of(), signature.parameters(), mentioned);
        String completion = names.invent("completion");
        List<Var> parameters = signature.parameters().stream()
                .filter(parameter -> parameter != yielder)
                .toList();
        Type type;
        MethodSpec.Builder start;
        if (yielder == null) {
            type = Api.BLOCK.with(List.of(signature.returns().boxed(), signature.failure()));
            start = FrameWriter.override("get", Modifier.PUBLIC)
                    .returns(Object.class)
                    .addParameter(TypeNames.continuation(signature.returns()), completion)
                    .addExceptions(TypeNames.of(signature.thrown()))
                    .addCode("return $L;\n", twinCall(signature, names, completion));
        } else {
            Type.Named yielderType = (Type.Named) yielder.type();
            Type element = yielderType.arguments().get(0) instanceof Type.Wildcard w
                    ? w.bound()
                    : yielderType.arguments().get(0);
            type = Api.SEQUENCE.with(List.of(element));
            start = FrameWriter.override("newFrame", Modifier.PROTECTED)
                    .returns(TypeNames.of(Api.CONTINUATION_IMPL))
                    .addParameter(TypeNames.of(yielderType.with(List.of(element))), names.of(yielder))
                    .addParameter(TypeNames.of(Api.CONTINUATION.with(List.of(Type.Wildcard.ANY))), completion);
            if (framed != null) {
                start.addCode(Printer.statements(framed.prelude(), names, Set.of(), List.of()))
                        .addCode("return $L;\n", newFrame(framed, signature.parameters(), names, completion));
            } else {
                String frame = names.invent("frame");
                start.addCode(
                        "return $T.frame($L -> $L, $L);\n",
                        TypeNames.of(Api.GENERATOR_CALL),
                        frame,
                        twinCall(signature, names, frame),
                        completion);
            }
        }
        TypeSpec block = TypeSpec.anonymousClassBuilder("")
                .superclass(TypeNames.of(type))
                .addMethod(start.build())
                .build();
        MethodSpec.Builder method = declare(signature.name(), signature.typeParameters(), parameters, names)
                .addJavadoc("$L\n", Printer.code(entry.link()))
                .varargs(signature.varargs())
                .returns(TypeNames.of(type))
                .addCode("return $L;\n", block);
        if (signature.varargs()
                && !isReifiable(parameters.get(parameters.size() - 1).type())) {
            method.addAnnotation(SafeVarargs.class);
        }
        out.addMethod((signature.isPublic() ? method.addModifiers(Modifier.PUBLIC) : method).build());
    }

    /** The twin that an entry point would call, if that makes a frame of its own. */
    private static Companion.@Nullable Twin<Machine> framedTwin(
            Signature signature, List<Companion.Member<Machine>> members) {
        for (Companion.Member<Machine> member : members) {
            if (member instanceof Companion.Twin<Machine> twin
                    && twin.signature().equals(signature)
                    && twin.name().equals(signature.name())
                    && twin.body() instanceof Machine.Framed) {
                return twin;
            }
        }
        return null;
    }

    private CodeBlock twinCall(Signature signature, VariableNames names, String completion) {
        List<TypeName> variables = TypeNames.of(TypeParameter.variables(signature.typeParameters()));
        CodeBlock typeArguments = variables.isEmpty()
                ? CodeBlock.of("")
                : CodeBlock.of(
                        "<$L>",
                        variables.stream().map(v -> CodeBlock.of("$T", v)).collect(CodeBlock.joining(", ")));
        return CodeBlock.of(
                "$T.$L$L($L)",
                TypeNames.of(companion),
                typeArguments,
                signature.name(),
                arguments(signature.parameters(), names, completion));
    }

    /** {@code parameters} stand for those of the twin's body, in order. */
    private CodeBlock newFrame(
            Companion.Twin<Machine> twin, List<Var> parameters, VariableNames names, String completion) {
        Body body = twin.body().source();
        List<Var> needed = FrameWriter.constructorParameters((Machine.Framed) twin.body()).stream()
                .map(parameter -> parameters.get(body.parameters().indexOf(parameter)))
                .toList();
        Type type = companion
                .nested(body.frameName())
                .with(TypeParameter.variables(twin.signature().typeParameters()));
        return CodeBlock.of("new $T($L)", TypeNames.of(type), arguments(needed, names, completion));
    }

    void twin(Companion.Twin<Machine> twin) {
        Signature signature = twin.signature();
        Machine machine = twin.body();
        Body body = machine.source();
        VariableNames names = new VariableNames(body.words(), machine.outermost(), machine.statements());
        MethodSpec.Builder method = declare(twin.name(), signature.typeParameters(), body.parameters(), names)
                .addJavadoc("$L\n", Printer.code(twin.doc()))
                .returns(Object.class)
                .addExceptions(TypeNames.of(signature.thrown()));
        if (twin.visibility() != Companion.Visibility.PACKAGE) {
            method.addModifiers(twin.visibility() == Companion.Visibility.PUBLIC ? Modifier.PUBLIC : Modifier.PRIVATE);
        }
        method.addCode(Printer.statements(twin.prelude(), names, body.words(), List.of()));
        String completion;
        if (machine instanceof Machine.Frameless frameless) {
            completion = names.of(frameless.completion());
            method.addCode(Printer.statements(machine.statements(), names, body.words(), body.parameters()));
        } else {
            completion = names.invent("completion");
            FrameWriter frame = new FrameWriter((Machine.Framed) machine, names);

            // Not the frame's start(): HotSpot takes one shared method inside itself for recursion, and stops inlining.
            String thrown = names.invent("thrown");
            method.beginControlFlow("try")
                    .addCode("return $L.invokeSuspend(null);\n", newFrame(twin, body.parameters(), names, completion))
                    .nextControlFlow("catch ($T $L)", Throwable.class, thrown)
                    .addCode("throw $T.rethrow($L);\n", TypeNames.of(Api.FRAMES), thrown)
                    .endControlFlow();
            out.addType(frame.write(signature.typeParameters(), completion));
        }
        out.addMethod(method.addParameter(TypeNames.continuation(signature.returns()), completion)
                .build());
    }

    static MethodSpec.Builder declare(
            String name, List<TypeParameter> typeParameters, List<Var> parameters, VariableNames names) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.STATIC)
                .addTypeVariables(TypeNames.declare(typeParameters));
        parameters.forEach(parameter -> method.addParameter(TypeNames.of(parameter.type()), names.of(parameter)));
        return method;
    }

    static boolean isReifiable(Type type) {
        if (type instanceof Type.Array array) {
            return isReifiable(array.component());
        }
        return type instanceof Type.Named named
                ? named.owner() == null && named.arguments().stream().allMatch(Type.Wildcard.ANY::equals)
                : type instanceof Type.Primitive;
    }

    private static String arguments(List<Var> variables, VariableNames names, String completion) {
        return Stream.concat(variables.stream().map(names::of), Stream.of(completion))
                .collect(Collectors.joining(", "));
    }
}
