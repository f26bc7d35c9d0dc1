package dev.fermata.processor.write;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.convention.Convention;
import dev.fermata.processor.code.Code;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the class of a suspending lambda. Its body stands in that class, unless it needs a frame. */
final class LambdaWriter {
    private LambdaWriter() {}

    /** The class, and the frame if there is one. */
    static List<String> write(Companion<Machine> companion, Imports imports, Companion.Lambda<Machine> lambda) {
        Machine machine = lambda.body();
        Signature method = lambda.method();
        List<Var> captures = lambda.captures();
        List<Var> parameters = parameters(lambda);
        List<Stmt> body = machine instanceof Machine.Framed framed
                ? List.of(FrameWriter.run(companion, framed, method.typeParameters(), machine.completion()))
                : machine.statements();
        body = Pen.concat(locals(lambda, parameters, Usage.of(body).mentioned()), body);
        Pen pen = new Pen(
                imports,
                machine.source().words(),
                Pen.concat(machine.outermost(), parameters).stream().distinct().toList(),
                Pen.concat(body, machine instanceof Machine.Framed ? machine.statements() : List.of()));

        Type superclass = Api.lambdaClass(lambda.interfaces());
        MethodSpec.Builder twin = pen.override(Convention.LAMBDA_TWIN, Modifier.PUBLIC, parameters, Type.OBJECT)
                .addParameter(pen.types.of(Api.CONTINUATION.with(List.of(Type.OBJECT))), pen.name(machine.completion()))
                .addException(pen.types.of(Type.THROWABLE));
        List<String> members = List.of(
                pen.fields(captures, Modifier.FINAL),
                captures.isEmpty() ? "" : pen.constructor(lambda.name(), captures, List.of(), captures),
                Declarations.method(
                        twin,
                        machine instanceof Machine.Framed
                                ? pen.code(body, captures)
                                : pen.code(body, captures, machine.source())),
                superclass == null ? methodAsWritten(imports, method) : "");
        TypeSpec.Builder type = pen.nestedClass(lambda.name(), method.typeParameters())
                .superclass(pen.types.of(superclass == null ? Api.SUSPEND_LAMBDA : superclass))
                .addSuperinterfaces(pen.types.of(superclass == null ? lambda.interfaces() : List.of()));
        Lints lints = new Lints(companion)
                .signature(method)
                .variables(List.of(), captures)
                .declared(lambda.interfaces())
                .body(body);
        Body.Origin origin = machine.source().origin();
        return List.of(
                LineMarks.row(lambda.name(), origin.line(), origin.method())
                        + Declarations.comment("The lambda at " + origin.file() + ":" + origin.line() + ".")
                        + lints.annotation(imports)
                        + Declarations.type(type, members),
                machine instanceof Machine.Framed framed
                        ? FrameWriter.write(companion, imports, framed, pen, method.typeParameters())
                        : "");
    }

    /** The interface's own method, which calls the twin. */
    private static String methodAsWritten(Imports imports, Signature method) {
        Var completion = new Var("c", Api.ANY_CONTINUATION);
        Code twin = new Syntax.Call(Convention.LAMBDA_TWIN, Code.reads(Pen.append(method.parameters(), completion)));
        Code call = new Syntax.Call(
                "callTwin", List.of(new Syntax.Lambda(List.of(completion.use(Var.Access.DECLARE)), twin)));
        List<Stmt> body = List.of(method.returns().equals(Type.VOID) ? new Stmt.Evaluate(call) : new Stmt.Return(call));
        Pen pen = new Pen(imports, Set.of(), method.parameters(), body);
        return Declarations.brief(
                pen.override(method.name(), Modifier.PUBLIC, method.parameters(), method.returns())
                        .varargs(method.varargs()),
                pen.code(body));
    }

    /** The twin's parameters have the types of the interface's method. They are the body's own, unless those differ. */
    private static List<Var> parameters(Companion.Lambda<Machine> lambda) {
        List<Var> all = lambda.body().source().parameters();
        List<Var> parameters = new ArrayList<>();
        for (Var declared : lambda.method().parameters()) {
            Var own = all.get(lambda.captures().size() + parameters.size());
            boolean isSame =
                    own.type().equals(declared.type()) && own.intersection().isEmpty();
            parameters.add(isSame ? own : new Var("argument", declared.type()));
        }
        return parameters;
    }

    /** Casts the parameters whose types differ, and copies the fields that a closure in the body would hold the lambda for. */
    private static List<Stmt> locals(Companion.Lambda<Machine> lambda, List<Var> parameters, Set<Var> used) {
        List<Var> all = lambda.body().source().parameters();
        int captures = lambda.captures().size();
        List<Stmt> out = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            Var variable = all.get(i);
            if (i >= captures && used.contains(variable) && parameters.get(i - captures) != variable) {
                Code argument = parameters.get(i - captures).read();
                out.add(new Stmt.Declare(variable, argument.cast(Type.OBJECT).cast(variable.type())));
            } else if (i < captures
                    && lambda.body() instanceof Machine.Frameless body
                    && body.captured().contains(variable)) {
                out.add(new Stmt.Declare(variable, new Syntax.Saved(variable)));
            }
        }
        return out;
    }
}
