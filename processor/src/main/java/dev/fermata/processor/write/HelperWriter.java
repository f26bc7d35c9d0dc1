package dev.fermata.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Var;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the nested classes of a companion that are not frames. */
final class HelperWriter {
    /** JavaPoet cannot add a member given as text, so a local class goes in as the value of this field. */
    private static final String CARRIER = "fermata$local$class";

    private static final Pattern CARRIED =
            Pattern.compile("(?s)int " + Pattern.quote(CARRIER) + " = (.*?)" + Pattern.quote(CARRIER) + ";");
    private static final TypeName ANY_CONTINUATION = TypeNames.of(Api.CONTINUATION.with(List.of(Type.OBJECT)));

    private final Type.Named companion;

    HelperWriter(Type.Named companion) {
        this.companion = companion;
    }

    TypeSpec lambda(Companion.Lambda<Machine> lambda) {
        Signature method = lambda.method();
        List<Var> all = Stream.concat(lambda.captures().stream(), method.parameters().stream())
                .toList();
        VariableNames names = new VariableNames(Set.of(), all, List.of(new Stmt.Evaluate(Code.of(companion))));
        String arguments = names.invent("arguments");
        String completion = names.invent("completion");
        List<CodeBlock> passed = new ArrayList<>();
        lambda.captures().forEach(capture -> passed.add(CodeBlock.of("$L", names.of(capture))));
        MethodSpec.Builder plain = FrameWriter.override(method.name(), Modifier.PUBLIC)
                .returns(TypeNames.of(method.returns()))
                .addStatement(
                        "throw new $T($S)",
                        TypeNames.of(Api.MISSING_MACHINE),
                        "The lambda at " + lambda.site().text() + ":"
                                + lambda.site().line());
        for (int i = 0; i < method.parameters().size(); i++) {
            Var parameter = method.parameters().get(i);
            plain.addParameter(TypeNames.of(parameter.type()), names.of(parameter));
            passed.add(CodeBlock.of("($T) $L[$L]", TypeNames.of(parameter.type()), arguments, i));
        }
        passed.add(CodeBlock.of("$L", completion));
        return withFields(nested(lambda.name()), lambda.captures(), 0, names)
                .addJavadoc(
                        "The lambda at $L:$L.\n",
                        lambda.site().text(),
                        lambda.site().line())
                .addModifiers(Modifier.FINAL)
                .addTypeVariables(TypeNames.declare(method.typeParameters()))
                .superclass(TypeNames.of(Api.SUSPEND_LAMBDA))
                .addSuperinterfaces(TypeNames.of(lambda.interfaces()))
                .addMethod(FrameWriter.override("invokeLambda", Modifier.PUBLIC)
                        .returns(Object.class)
                        .addParameter(Object[].class, arguments)
                        .addParameter(ANY_CONTINUATION, completion)
                        .addException(Throwable.class)
                        .addCode(
                                "return $T.$L($L);\n",
                                TypeNames.of(companion),
                                lambda.twin(),
                                CodeBlock.join(passed, ", "))
                        .build())
                .addMethod(plain.varargs(method.varargs()).build())
                .build();
    }

    TypeSpec localClass(Companion.LocalClass<Machine> local) {
        VariableNames names =
                new VariableNames(local.words(), local.captures(), List.of(new Stmt.Evaluate(local.declaration())));
        TypeSpec.Builder scope = nested(local.scope()).addTypeVariables(TypeNames.declare(local.typeParameters()));
        if (local.isSerializable()) {
            scope.addSuperinterface(Serializable.class);
        }
        if (local.parent() != null) {
            scope.superclass(TypeNames.of(local.parent()));
        }
        return withFields(scope, local.captures(), local.inherited(), names)
                .addJavadoc("A local class and what it captures.\n")
                .addField(FieldSpec.builder(TypeName.INT, CARRIER)
                        .initializer("$L$L", Printer.code(local.declaration(), names, local.captures()), CARRIER)
                        .build())
                .build();
    }

    /** Frees each local class from the field that carried it. */
    static String unpack(String source) {
        return source.contains(CARRIER) ? CARRIED.matcher(source).replaceAll("$1") : source;
    }

    TypeSpec accessor(Companion.Accessor<Machine> accessor) {
        TypeSpec.Builder type =
                nested(accessor.name()).addModifiers(Modifier.FINAL).addJavadoc("$L\n", accessor.doc());
        accessor.handles()
                .forEach((name, value) -> type.addField(FieldSpec.builder(
                                TypeNames.of(accessor.handleType()),
                                name,
                                Modifier.PRIVATE,
                                Modifier.STATIC,
                                Modifier.FINAL)
                        .initializer(Printer.code(value))
                        .build()));
        for (Companion.Operation operation : accessor.operations()) {
            VariableNames names = new VariableNames(
                    accessor.handles().keySet(), operation.parameters(), List.of(new Stmt.Evaluate(operation.body())));
            MethodSpec.Builder method = MethodWriter.declare(
                            operation.name(), operation.typeParameters(), operation.parameters(), names)
                    .varargs(operation.varargs())
                    .returns(TypeNames.of(operation.returns()))
                    .addExceptions(TypeNames.of(operation.thrown()))
                    .addCode("$L\n", Printer.code(operation.body(), names, List.of()));
            type.addMethod(method.build());
        }
        return type.build();
    }

    /** The table through which a call of an overridden method reaches this companion. */
    CodeBlock registration(List<Companion.Registration<Machine>> rows) {
        MethodSpec.Builder twin = FrameWriter.override("twin", Modifier.PROTECTED)
                .returns(TypeNames.of(Api.TWIN))
                .addParameter(String.class, "signature")
                .addCode("return switch (signature) {\n$>");
        for (Companion.Registration<Machine> row : rows) {
            twin.addCode(
                    "case $S -> (self, arguments, completion) ->\n$>$>$T.$L(",
                    row.key(),
                    TypeNames.of(companion),
                    row.twin());
            for (int i = 0; i < row.erasedParameters().size(); i++) {
                twin.addCode(
                        "($T) $L, ",
                        TypeNames.of(row.erasedParameters().get(i)),
                        i == 0 ? "self" : "arguments[" + (i - 1) + "]");
            }
            List<?> continuation = row.continuation().parts().stream()
                    .map(p -> p == Part.Slot.CONTINUATION ? "completion" : p)
                    .toList();
            twin.addCode("$L);\n$<$<", Printer.code(Code.join("", continuation)));
        }
        twin.addCode("default -> null;\n$<};\n");
        TypeSpec table = TypeSpec.anonymousClassBuilder("")
                .superclass(TypeNames.of(Api.TWIN_TABLE))
                .addMethod(twin.build())
                .build();
        return CodeBlock.of("// Lets a call through a supertype find these twins.\n$L.register();\n", table);
    }

    private static TypeSpec.Builder nested(String name) {
        return TypeSpec.classBuilder(name).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
    }

    /** Adds final fields and a constructor, which also hands the first {@code inherited} of them to the superclass. */
    private static TypeSpec.Builder withFields(
            TypeSpec.Builder type, List<Var> fields, int inherited, VariableNames names) {
        if (fields.isEmpty()) {
            return type;
        }
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
        if (inherited > 0) {
            constructor.addStatement(
                    "super($L)", fields.stream().limit(inherited).map(names::of).collect(Collectors.joining(", ")));
        }
        for (Var field : fields) {
            type.addField(TypeNames.of(field.type()), names.of(field), Modifier.PRIVATE, Modifier.FINAL);
            constructor
                    .addParameter(TypeNames.of(field.type()), names.of(field))
                    .addStatement("this.$1L = $1L", names.of(field));
        }
        return type.addMethod(constructor.build());
    }
}
