package dev.fermata.processor.write;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.TypeParameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the declarations and code that share one set of variables. */
final class Pen {
    final TypeNames types;
    private final Imports imports;
    private final VariableNames names;
    private final Set<String> words;

    /**
     * @param words the names that no variable or label of ours may take
     * @param outermost the variables that need names of their own throughout
     * @param statements all the code that will be written
     */
    Pen(Imports imports, Set<String> words, List<Var> outermost, List<Stmt> statements) {
        this.types = new TypeNames(imports);
        this.imports = imports;
        this.names = new VariableNames(imports, words, outermost, statements);
        this.words = words;
    }

    /** The text of code that has no variables. */
    static String text(Imports imports, Code code) {
        return new Pen(imports, Set.of(), List.of(), List.of()).text(code, List.of());
    }

    /** An annotation with these strings as its value, on a line of its own; nothing if there are none. */
    static String annotation(Imports imports, Type type, List<String> strings) {
        List<Code> values = strings.stream().map(Code::literal).toList();
        return values.isEmpty()
                ? ""
                : "@" + imports.spell(type) + "("
                        + text(imports, values.size() == 1 ? values.get(0) : new Syntax.Elements(values)) + ")\n";
    }

    /** {@code parameters} are those that are declared with our types, and so need a cast if theirs is an intersection. */
    String text(Code code, List<Var> parameters) {
        return Printer.code(code, imports, names, parameters, null);
    }

    /** The declaration of a class of the author's, with {@link LineMarks}. */
    String authorsClass(Code declaration, List<Var> parameters) {
        return Printer.code(declaration, imports, names, parameters, new Body.Origin("", "", "", 0));
    }

    /** Statements that stand for {@code body}; with {@link LineMarks}, unless we made that up. */
    String code(List<Stmt> statements, List<Var> parameters, Body body) {
        return Printer.statements(
                statements, imports, names, words, parameters, body.frameName().isEmpty() ? null : body.origin());
    }

    /** Statements of ours that stand for {@code origin}. */
    String code(List<Stmt> statements, List<Var> parameters, Body.Origin origin) {
        return Printer.statements(statements, imports, names, words, parameters, origin);
    }

    String code(List<Stmt> statements, List<Var> parameters) {
        return Printer.statements(statements, imports, names, words, parameters, null);
    }

    String code(List<Stmt> statements) {
        return code(statements, List.of());
    }

    String name(Var variable) {
        return names.of(variable);
    }

    /** A line for each. */
    String fields(List<Var> variables, Modifier... modifiers) {
        return variables.stream()
                .map(variable -> FieldSpec.builder(types.of(variable.type()), names.of(variable), modifiers)
                        .build()
                        .toString())
                .collect(Collectors.joining());
    }

    TypeSpec.Builder nestedClass(String name, List<TypeParameter> typeParameters) {
        return TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addTypeVariables(types.declare(typeParameters));
    }

    MethodSpec.Builder staticMethod(
            String name, List<TypeParameter> typeParameters, List<Var> parameters, Type returns) {
        return withParameters(MethodSpec.methodBuilder(name), parameters)
                .addModifiers(Modifier.STATIC)
                .addTypeVariables(types.declare(typeParameters))
                .returns(types.of(returns));
    }

    MethodSpec.Builder override(String name, Modifier visibility, List<Var> parameters, Type returns) {
        return withParameters(MethodSpec.methodBuilder(name), parameters)
                .addModifiers(visibility)
                .returns(types.of(returns));
    }

    /** A constructor that hands {@code inherited} to its superclass, and stores {@code fields}. */
    String constructor(String className, List<Var> parameters, List<Var> inherited, List<Var> fields) {
        List<Stmt> body = new ArrayList<>();
        if (!inherited.isEmpty()) {
            body.add(new Stmt.Evaluate(new Syntax.Call("super", Code.reads(inherited))));
        }
        fields.forEach(
                field -> body.add(new Stmt.Evaluate(new Syntax.Saved(field).with(Operator.ASSIGNMENT, field.read()))));
        return Declarations.constructor(
                className, withParameters(MethodSpec.constructorBuilder(), parameters), code(body));
    }

    private MethodSpec.Builder withParameters(MethodSpec.Builder method, List<Var> parameters) {
        parameters.forEach(parameter -> method.addParameter(types.of(parameter.type()), names.of(parameter)));
        return method;
    }

    static <T> List<T> append(List<? extends T> list, T last) {
        return concat(list, List.of(last));
    }

    static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
