package dev.fermata.processor.write;

import static java.util.Objects.requireNonNullElse;

import com.palantir.javapoet.TypeSpec;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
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
                                pen.override("release", Modifier.PROTECTED, List.of(), Type.VOID), pen.code(release)),
                Declarations.brief(
                        pen.override(
                                "stackTraceElement",
                                Modifier.PUBLIC,
                                List.of(),
                                Type.Named.of("java.lang", "StackTraceElement")),
                        pen.code(List.of(new Stmt.Return(location(companion.host(), machine))))));
        TypeSpec.Builder frame = pen.nestedClass(name, typeParameters).superclass(pen.types.of(Api.CONTINUATION_IMPL));
        Lints lints = new Lints(companion).variables(typeParameters, fields).body(machine.statements());
        return StateTable.of(machine, pen) + lints.annotation(imports) + Declarations.type(frame, members);
    }

    private static Code location(Type.Named host, Machine.Framed machine) {
        Body.Origin origin = machine.source().origin();
        boolean isInOwnFile = origin.file().equals(host.names().get(0) + ".java");
        // A suspension that can never be reached leaves its label unused.
        int labels = machine.states().get(machine.states().size() - 1).label() + 1;
        List<Code> lines = new ArrayList<>(Collections.nCopies(labels, Code.literal(0)));
        List<Code> methods = new ArrayList<>(Collections.nCopies(labels, Code.literal(origin.method())));
        for (Machine.State state : machine.states()) {
            lines.set(state.label(), Code.literal(state.site().line()));
            methods.set(
                    state.label(), Code.literal(requireNonNullElse(state.site().step(), origin.method())));
        }
        Code label = machine.label().read();
        Code method = Set.copyOf(methods).size() == 1
                ? methods.get(0)
                : new Syntax.Index(new Syntax.NewArray(new Type.Array(Type.STRING), methods), label);
        List<Code> place = isInOwnFile
                ? List.of(host.classLiteral(), method, label)
                : List.of(Code.literal(origin.type()), method, Code.literal(origin.file()), label);
        return new Syntax.Call(isInOwnFile ? null : Api.FRAMES.use(), List.of(), "location", Pen.concat(place, lines));
    }

    /** A yielder holds nothing of the user's, and clearing it would stop HotSpot from keeping it in registers. */
    private static boolean isYielder(Type type) {
        return type instanceof Type.Named named && named.with(List.of()).equals(Api.YIELDER);
    }
}
