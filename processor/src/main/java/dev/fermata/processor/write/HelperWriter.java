package dev.fermata.processor.write;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes what the methods of a companion need beside their twins: fields, accessors, helpers and local classes. */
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
            members.add(Declarations.brief(header(pen, operation), pen.code(operation.body())));
            note(operation, lints);
        }
        TypeSpec.Builder type = TypeSpec.classBuilder(accessor.name()).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
        return Declarations.comment(accessor.doc())
                + lints.butCasts().annotation(imports)
                + Declarations.type(type, members);
    }

    String offered(Companion.Offered<Machine> offered) {
        Companion.Operation operation = offered.operation();
        Pen pen = new Pen(imports, Set.of(), operation.parameters(), operation.body());
        MethodSpec.Builder header = header(pen, operation);
        return Declarations.comment(offered.doc())
                + note(operation, new Lints(companion)).annotation(imports)
                + Declarations.method(
                        offered.isPublic() ? header.addModifiers(Modifier.PUBLIC) : header, pen.code(operation.body()));
    }

    String helper(Companion.Helper<Machine> helper) {
        Companion.Operation operation = helper.operation();
        Pen pen = new Pen(imports, helper.words(), operation.parameters(), operation.body());
        return Declarations.comment(helper.doc())
                + note(operation, new Lints(companion)).annotation(imports)
                + Declarations.method(
                        header(pen, operation).addModifiers(Modifier.PRIVATE),
                        pen.code(operation.body(), operation.parameters(), helper.origin()));
    }

    private static MethodSpec.Builder header(Pen pen, Companion.Operation operation) {
        return pen.staticMethod(
                        operation.name(), operation.typeParameters(), operation.parameters(), operation.returns())
                .varargs(operation.varargs())
                .addExceptions(pen.types.of(operation.thrown()));
    }

    private static Lints note(Companion.Operation operation, Lints lints) {
        return lints.variables(operation.typeParameters(), operation.parameters())
                .declared(List.of(operation.returns()))
                .body(operation.body());
    }

    String field(Companion.Field<Machine> field) {
        FieldSpec.Builder spec =
                FieldSpec.builder(new TypeNames(imports).of(field.type()), field.name(), Modifier.STATIC);
        Code value = field.value();
        return (value == null ? spec : spec.addModifiers(Modifier.FINAL).initializer("$L", Pen.text(imports, value)))
                .build()
                .toString();
    }
}
