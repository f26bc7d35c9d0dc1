package dev.fermata.processor.write;

import static java.util.Objects.requireNonNullElse;

import com.palantir.javapoet.TypeSpec;
import dev.fermata.convention.Convention;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.TypeParameter;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes the {@code ContinuationImpl} subclass of one body. */
final class FrameWriter {
    private FrameWriter() {}

    /** A new frame, which takes those parameters of the body that it ever needs. */
    static Code create(
            Companion<?> companion, Machine.Framed machine, List<TypeParameter> typeParameters, Var completion) {
        Type type = companion.name().nested(machine.source().frameName()).with(TypeParameter.variables(typeParameters));
        return new Syntax.New(type, Code.reads(Pen.append(neededParameters(machine), completion)));
    }

    /** Not the frame's start(): HotSpot takes one shared method inside itself for recursion, and stops inlining. */
    static Stmt run(
            Companion<?> companion, Machine.Framed machine, List<TypeParameter> typeParameters, Var completion) {
        return new Stmt.Return(
                create(companion, machine, typeParameters, completion).call("invokeSuspend", Code.literal(null)));
    }

    private static List<Var> neededParameters(Machine.Framed machine) {
        return machine.source().parameters().stream()
                .filter(machine.fields()::contains)
                .toList();
    }

    static String write(
            Companion<?> companion,
            Imports imports,
            Machine.Framed machine,
            Pen pen,
            List<TypeParameter> typeParameters) {
        String name = machine.source().frameName();
        List<Var> parameters = neededParameters(machine);
        List<Var> fields = Pen.concat(List.of(machine.label()), machine.fields());
        List<Stmt> release = machine.released().stream()
                .filter(field -> !isYielder(field.type()))
                .<Stmt>map(field -> new Stmt.Assign(field, Code.literal(null)))
                .toList();
        List<String> members = List.of(
                pen.fields(fields),
                pen.constructor(
                        name, Pen.append(parameters, machine.completion()), List.of(machine.completion()), parameters),
                Declarations.method(
                        pen.override("invokeSuspend", Modifier.PROTECTED, List.of(machine.result()), Type.OBJECT)
                                .addExceptions(pen.types.of(machine.thrown())),
                        pen.code(machine.statements(), machine.fields(), machine.source())),
                release.isEmpty()
                        ? ""
                        : Declarations.brief(
                                pen.override("release", Modifier.PROTECTED, List.of(), Type.VOID), pen.code(release)));
        TypeSpec.Builder frame = pen.nestedClass(name, typeParameters).superclass(pen.types.of(Api.CONTINUATION_IMPL));
        Lints lints = new Lints(companion).variables(typeParameters, fields).body(machine.statements());
        Body.Origin origin = machine.source().origin();
        return rows(machine, pen)
                + Declarations.comment("One run of the code at " + origin.file() + ":" + origin.line() + ".")
                + lints.annotation(imports)
                + Declarations.type(frame, members);
    }

    /** Tells traces and dumps where the frame waits at each label. */
    private static String rows(Machine.Framed machine, Pen pen) {
        Body body = machine.source();
        return machine.states().stream()
                .map(state -> LineMarks.row(
                        Convention.labelKey(body.frameName(), pen.name(machine.label()), state.label()),
                        state.site().line(),
                        requireNonNullElse(state.site().step(), body.origin().method())))
                .collect(Collectors.joining());
    }

    /** A yielder holds nothing of the user's, and clearing it would stop HotSpot from keeping it in registers. */
    private static boolean isYielder(Type type) {
        return type instanceof Type.Named named && named.with(List.of()).equals(Api.YIELDER);
    }
}
