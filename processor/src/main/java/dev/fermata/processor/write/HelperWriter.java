package dev.fermata.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the nested classes of a companion that are not frames. */
final class HelperWriter {

    private final Type.Named companion;
    private final Imports imports;

    HelperWriter(Type.Named companion, Imports imports) {
        this.companion = companion;
        this.imports = imports;
    }

    TypeSpec lambda(Companion.Lambda<Machine> lambda) {
        Signature method = lambda.method();
        Var arguments = new Var("arguments", new Type.Array(Type.OBJECT));
        Var completion = new Var("completion", Api.CONTINUATION.with(List.of(Type.OBJECT)));
        List<Code> passed = new ArrayList<>(Code.reads(lambda.captures()));
        passed.addAll(
                unpacked(arguments, method.parameters().stream().map(Var::type).toList()));
        passed.add(completion.read());
        Stmt call = new Stmt.Return(companion.use().call(lambda.twin(), passed));
        String place =
                "The lambda at " + lambda.site().text() + ":" + lambda.site().line();
        Stmt fail = new Stmt.Throw(new Syntax.New(Api.MISSING_MACHINE, List.of(Code.literal(place))));
        List<Var> variables = Stream.concat(lambda.captures().stream(), method.parameters().stream())
                .toList();
        Pen pen = new Pen(imports, Set.of(), variables, List.of(call, fail));
        return withFields(lambda.name(), lambda.captures(), 0, pen)
                .addJavadoc("$L.\n", place)
                .addModifiers(Modifier.FINAL)
                .addTypeVariables(pen.types.declare(method.typeParameters()))
                .superclass(pen.types.of(Api.SUSPEND_LAMBDA))
                .addSuperinterfaces(pen.types.of(lambda.interfaces()))
                .addMethod(pen.override("invokeLambda", Modifier.PUBLIC, List.of(arguments, completion), Type.OBJECT)
                        .addException(pen.types.of(Type.THROWABLE))
                        .addCode(pen.code(List.of(call)))
                        .build())
                .addMethod(pen.override(method.name(), Modifier.PUBLIC, method.parameters(), method.returns())
                        .varargs(method.varargs())
                        .addCode(pen.code(List.of(fail)))
                        .build())
                .build();
    }

    TypeSpec localClass(Companion.LocalClass<Machine> local) {
        Pen pen = new Pen(imports, local.words(), local.captures(), List.of(new Stmt.Evaluate(local.declaration())));
        TypeSpec.Builder scope = withFields(local.scope(), local.captures(), local.inherited(), pen)
                .addJavadoc("A local class and what it captures.\n")
                .addTypeVariables(pen.types.declare(local.typeParameters()));
        if (local.isSerializable()) {
            scope.addSuperinterface(pen.types.of(Type.Named.of("java.io", "Serializable")));
        }
        Type parent = local.parent();
        if (parent != null) {
            scope.superclass(pen.types.of(parent));
        }
        String declaration = pen.text(local.declaration(), local.captures());
        return scope.addField(Verbatim.member((local.isStatic() ? "static " : "") + declaration))
                .build();
    }

    TypeSpec accessor(Companion.Accessor<Machine> accessor) {
        TypeSpec.Builder type =
                nested(accessor.name()).addModifiers(Modifier.FINAL).addJavadoc("$L\n", accessor.doc());
        accessor.handles()
                .forEach((name, value) ->
                        type.addField(field(new Companion.Field<>(name, accessor.handleType(), value))));
        for (Companion.Operation operation : accessor.operations()) {
            Pen pen = new Pen(imports, Set.of(), operation.parameters(), operation.body());
            type.addMethod(pen.staticMethod(
                            operation.name(), operation.typeParameters(), operation.parameters(), operation.returns())
                    .varargs(operation.varargs())
                    .addExceptions(pen.types.of(operation.thrown()))
                    .addCode(pen.code(operation.body()))
                    .build());
        }
        return type.build();
    }

    FieldSpec field(Companion.Field<Machine> field) {
        FieldSpec.Builder spec = FieldSpec.builder(
                new TypeNames(imports).of(field.type()), field.name(), Modifier.PRIVATE, Modifier.STATIC);
        Code value = field.value();
        return (value == null ? spec : spec.addModifiers(Modifier.FINAL).initializer("$L", Pen.text(imports, value)))
                .build();
    }

    /** The table through which a call of an overridden method reaches this companion. */
    CodeBlock registration(List<Companion.Registration<Machine>> rows) {
        Var signature = new Var("signature", Type.STRING);
        Var self = new Var("self", Type.OBJECT);
        Var arguments = new Var("arguments", new Type.Array(Type.OBJECT));
        Var completion = new Var("completion", Api.ANY_CONTINUATION);
        List<Code> parameters = Stream.of(self, arguments, completion)
                .map(each -> each.use(Var.Access.DECLARE))
                .toList();
        List<Syntax.Rule> rules = new ArrayList<>();
        for (Companion.Registration<Machine> row : rows) {
            List<Type> types = row.erasedParameters();
            List<Code> passed = new ArrayList<>(List.of(self.read().cast(types.get(0))));
            passed.addAll(unpacked(arguments, types.subList(1, types.size())));
            passed.add(Rewriter.replaceMarks(row.continuation(), slot -> completion.read()));
            Code twin = new Syntax.Lambda(parameters, companion.use().call(row.twin(), passed));
            rules.add(new Syntax.Rule(Code.literal(row.key()), false, List.of(), twin));
        }
        rules.add(new Syntax.Rule(null, true, List.of(), Code.literal(null)));
        List<Stmt> body = List.of(new Stmt.Return(new Syntax.Rules(signature.read(), rules)));
        Pen pen = new Pen(imports, Set.of(), List.of(signature), body);
        TypeSpec table = TypeSpec.anonymousClassBuilder("")
                .superclass(pen.types.of(Api.TWIN_TABLE))
                .addMethod(pen.override("twin", Modifier.PROTECTED, List.of(signature), Api.TWIN)
                        .addCode(pen.code(body))
                        .build())
                .build();
        return CodeBlock.of("// Lets a call through a supertype find these twins.\n$L.register();\n", table);
    }

    /** The elements of {@code array}, each cast to its type. */
    private static List<Code> unpacked(Var array, List<Type> types) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> new Syntax.Index(array.read(), Code.literal(i)).cast(types.get(i)))
                .toList();
    }

    private static TypeSpec.Builder nested(String name) {
        return TypeSpec.classBuilder(name).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
    }

    /** A class with final fields, whose constructor also hands the first {@code inherited} of them to the superclass. */
    private static TypeSpec.Builder withFields(String name, List<Var> fields, int inherited, Pen pen) {
        TypeSpec.Builder type = nested(name);
        fields.forEach(field -> type.addField(pen.field(field, Modifier.PRIVATE, Modifier.FINAL)));
        return fields.isEmpty() ? type : type.addMethod(pen.constructor(fields, fields.subList(0, inherited), fields));
    }
}
