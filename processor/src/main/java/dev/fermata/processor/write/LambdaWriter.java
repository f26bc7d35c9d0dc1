package dev.fermata.processor.write;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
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
        Var arguments = new Var("arguments", new Type.Array(Type.OBJECT));
        List<Stmt> body = machine instanceof Machine.Framed framed
                ? List.of(FrameWriter.run(companion, framed, method.typeParameters(), machine.completion()))
                : machine.statements();
        body = Pen.concat(locals(lambda, arguments, Usage.of(body).mentioned()), body);
        Body.Origin origin = machine.source().origin();
        String place = "The lambda at " + origin.file() + ":" + origin.line();
        List<Stmt> fail = List.of(new Stmt.Throw(new Syntax.New(Api.MISSING_MACHINE, List.of(Code.literal(place)))));

        Pen pen = new Pen(
                imports,
                machine.source().words(),
                Pen.append(machine.outermost(), arguments),
                Pen.concat(body, machine instanceof Machine.Framed ? machine.statements() : List.of()));
        Pen plain = new Pen(imports, Set.of(), method.parameters(), fail);
        MethodSpec.Builder invoke = pen.override("invokeLambda", Modifier.PUBLIC, List.of(arguments), Type.OBJECT)
                .addParameter(pen.types.of(Api.CONTINUATION.with(List.of(Type.OBJECT))), pen.name(machine.completion()))
                .addException(pen.types.of(Type.THROWABLE));
        List<String> members = List.of(
                pen.fields(captures, Modifier.FINAL),
                captures.isEmpty() ? "" : pen.constructor(lambda.name(), captures, List.of(), captures),
                Declarations.method(
                        invoke,
                        machine instanceof Machine.Framed
                                ? pen.code(body, captures)
                                : pen.code(body, captures, machine.source())),
                Declarations.brief(
                        plain.override(method.name(), Modifier.PUBLIC, method.parameters(), method.returns())
                                .varargs(method.varargs()),
                        plain.code(fail)));
        TypeSpec.Builder type = pen.nestedClass(lambda.name(), method.typeParameters())
                .superclass(pen.types.of(Api.SUSPEND_LAMBDA))
                .addSuperinterfaces(pen.types.of(lambda.interfaces()));
        Lints lints = new Lints(companion)
                .signature(method)
                .variables(List.of(), captures)
                .declared(lambda.interfaces())
                .body(body);
        return List.of(
                Declarations.comment(place + ".") + lints.annotation(imports) + Declarations.type(type, members),
                machine instanceof Machine.Framed framed
                        ? FrameWriter.write(companion, imports, framed, pen, method.typeParameters())
                        : "");
    }

    /** Declares the parameters that the body uses, and copies the fields that a closure in it would hold the lambda for. */
    private static List<Stmt> locals(Companion.Lambda<Machine> lambda, Var arguments, Set<Var> used) {
        List<Var> all = lambda.body().source().parameters();
        int captures = lambda.captures().size();
        List<Stmt> out = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            Var variable = all.get(i);
            if (i >= captures && used.contains(variable)) {
                out.add(new Stmt.Declare(variable, Pen.argument(arguments, i - captures, variable.type())));
            } else if (lambda.body() instanceof Machine.Frameless body
                    && body.captured().contains(variable)) {
                out.add(new Stmt.Declare(variable, new Syntax.Saved(variable)));
            }
        }
        return out;
    }
}
