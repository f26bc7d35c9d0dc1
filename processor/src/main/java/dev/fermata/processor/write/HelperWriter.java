package dev.fermata.processor.write;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes what the methods of a companion need beside their twins: fields, accessors, local classes and the twin table. */
final class HelperWriter {
    private final Companion<Machine> companion;
    private final Imports imports;

    HelperWriter(Companion<Machine> companion, Imports imports) {
        this.companion = companion;
        this.imports = imports;
    }

    String localClass(Companion.LocalClass<Machine> local) {
        List<Var> captures = local.captures();
        List<Stmt> code = List.of(new Stmt.Evaluate(local.declaration()));
        Pen pen = new Pen(imports, local.words(), captures, code);
        TypeSpec.Builder scope = pen.nestedClass(local.scope(), local.typeParameters());
        if (local.isSerializable()) {
            scope.addSuperinterface(pen.types.of(Type.Named.of("java.io", "Serializable")));
        }
        Type parent = local.parent();
        if (parent != null) {
            scope.superclass(pen.types.of(parent));
        }
        List<String> members = List.of(
                pen.fields(captures, Modifier.PRIVATE, Modifier.FINAL),
                captures.isEmpty()
                        ? ""
                        : pen.constructor(local.scope(), captures, captures.subList(0, local.inherited()), captures),
                (local.isStatic() ? "static " : "") + pen.authorsClass(local.declaration(), captures) + "\n");
        Lints lints =
                new Lints(companion).variables(local.typeParameters(), captures).body(code);
        return Declarations.comment("A local class and what it captures.")
                + lints.annotation(imports)
                + Declarations.type(scope, members);
    }

    String accessor(Companion.Accessor<Machine> accessor) {
        List<String> members = new ArrayList<>(
                List.of(accessor.handles().values().stream().map(this::field).collect(Collectors.joining())));
        Lints lints = new Lints(companion);
        for (Companion.Operation operation : accessor.operations().values()) {
            Pen pen = new Pen(imports, Set.of(), operation.parameters(), operation.body());
            MethodSpec.Builder method = pen.staticMethod(
                            operation.name(), operation.typeParameters(), operation.parameters(), operation.returns())
                    .varargs(operation.varargs())
                    .addExceptions(pen.types.of(operation.thrown()));
            members.add(Declarations.brief(method, pen.code(operation.body())));
            lints.variables(operation.typeParameters(), operation.parameters())
                    .declared(List.of(operation.returns()))
                    .body(operation.body());
        }
        TypeSpec.Builder type = TypeSpec.classBuilder(accessor.name()).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
        return Declarations.comment(accessor.doc())
                + lints.butCasts().annotation(imports)
                + Declarations.type(type, members);
    }

    String field(Companion.Field<Machine> field) {
        FieldSpec.Builder spec =
                FieldSpec.builder(new TypeNames(imports).of(field.type()), field.name(), Modifier.STATIC);
        Code value = field.value();
        return (value == null ? spec : spec.addModifiers(Modifier.FINAL).initializer("$L", Pen.text(imports, value)))
                .build()
                .toString();
    }

    /** The table through which a call of an overridden method reaches this companion. */
    String registration(List<Companion.Registration<Machine>> rows) {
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
            for (int i = 1; i < types.size(); i++) {
                passed.add(Pen.argument(arguments, i - 1, types.get(i)));
            }
            passed.add(Rewriter.replaceMarks(row.continuation(), slot -> completion.read()));
            Code twin = new Syntax.Lambda(parameters, new Syntax.Home(companion.name(), true).call(row.twin(), passed));
            rules.add(new Syntax.Rule(Code.literal(row.key()), false, List.of(), twin));
        }
        rules.add(new Syntax.Rule(null, true, List.of(), Code.literal(null)));
        List<Stmt> body = List.of(new Stmt.Return(new Syntax.Rules(signature.read(), rules)));
        Pen pen = new Pen(imports, Set.of(), List.of(signature), body);
        String method = new Lints(companion).body(body).butCasts().annotation(imports)
                + Declarations.method(
                        pen.override("twin", Modifier.PROTECTED, List.of(signature), Api.TWIN), pen.code(body));
        String table = Declarations.anonymous(
                pen.text(new Syntax.New(Api.TWIN_TABLE, List.of()), List.of()), method, ".register();");
        return "// Lets a call through a supertype find these twins.\nstatic {\n" + Declarations.indented(table)
                + "}\n";
    }
}
