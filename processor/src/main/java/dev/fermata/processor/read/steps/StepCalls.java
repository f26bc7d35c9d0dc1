package dev.fermata.processor.read.steps;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.link.TwinCalls;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Writes the suspending calls and the lambdas of {@code perform}: as a person would, or as its machine needs them. */
final class StepCalls {
    private static final Type.Named RUNNABLE = Api.SUSPEND_RUNNABLE.with(List.of(Type.THROWABLE));

    private final CompanionScope scope;
    private final Reporter reporter;
    private final Signature perform;
    private final boolean forMachine;
    private final List<Companion.Member<Body>> lambdas = new ArrayList<>();
    final TypeReader types;

    StepCalls(CompanionScope scope, Reporter reporter, Signature perform, boolean forMachine) {
        this.scope = scope;
        this.reporter = reporter;
        this.perform = perform;
        this.forMachine = forMachine;
        this.types = scope.types(reporter::typePlace);
        types.declare(scope.host, List.of());
    }

    /** The classes of the machine's lambdas. */
    List<Companion.Member<Body>> lambdas() {
        return lambdas;
    }

    /** Whether the type has {@code @Steps}. */
    boolean isStated() {
        return Suspending.has(scope.host, Suspending.STEPS);
    }

    /** A call of a step or an undo; {@code result} is null for a void one. */
    Code call(Plan.Call call, List<Var> values, @Nullable Var result) {
        StepMethod method = call.method();
        ExecutableElement called = method.called();
        Linker link = Linker.of(scope, reporter.placeOf(method.annotated()), called.getReturnType());
        link.types().declare(scope.host, List.of());
        Receiver receiver = Javac.is(called, Modifier.STATIC)
                ? Receiver.ofClass(Javac.owner(called).asType())
                : Receiver.of(perform.parameters().get(0).read(), scope.host.asType());
        List<TwinCalls.Argument> arguments = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            arguments.add(argument(method, i, values.get(i), call.arguments().get(i).type));
        }
        if (!forMachine || !Suspending.is(called)) {
            List<Code> codes = arguments.stream().map(TwinCalls.Argument::code).toList();
            return link.plainCalls().call(called, receiver, link.accessors().isHidden(called), List.of(), codes);
        }
        scope.noteUse(called);
        String text = values.stream().map(Var::name).collect(Collectors.joining(", ", method.methodName() + "(", ")"));
        Site site = new Site(originOf(method).line(), text, method.methodName());
        return link.twinCalls().call(new TwinCalls.Request(called, receiver, arguments, method.type(), result, site));
    }

    /** A value of another type than its parameter could select another overload, or be taken for one variable argument. */
    private TwinCalls.Argument argument(StepMethod method, int index, Var value, TypeMirror type) {
        TypeMirror wanted = method.type().getParameterTypes().get(index);
        boolean isAmbiguous = !scope.javac.types().isSameType(type, wanted)
                && (method.called().isVarArgs()
                        || scope.javac.supertypes(scope.host).stream()
                                .flatMap(level -> ElementFilter.methodsIn(level.getEnclosedElements()).stream())
                                .anyMatch(other -> other.getSimpleName()
                                                .equals(method.called().getSimpleName())
                                        && other.getParameters().size()
                                                == method.parameters().size()
                                        && !other.equals(method.called())));
        return isAmbiguous
                ? new TwinCalls.Argument(value.read().cast(types.upward(wanted)), wanted)
                : new TwinCalls.Argument(value.read(), type);
    }

    /** {@code ensureActive()}, beside the step {@code near}. */
    Stmt ensureActive(StepMethod near) {
        return primitive(new Syntax.Home(Api.COROUTINES, true), "ensureActive", List.of(), "ensureActive()", near);
    }

    Stmt together(List<Code> bodies, StepMethod first) {
        Type array = new Type.Array(Api.SUSPEND_RUNNABLE.with(List.of(Type.Wildcard.ANY)));
        List<Code> arguments = forMachine ? List.of(new Syntax.NewArray(array, bodies)) : bodies;
        return primitive(new Syntax.Home(Api.COROUTINES, true), "together", arguments, "together(...)", first);
    }

    Stmt runUndos(Var log, Var failure, StepMethod first) {
        return primitive(log.read(), "run", List.of(failure.read()), "undo.run(failure)", first);
    }

    private Stmt primitive(Code target, String name, List<Code> arguments, String text, StepMethod near) {
        if (!forMachine) {
            return new Stmt.Evaluate(target.call(name, arguments));
        }
        Code invocation = target.call(
                name,
                Stream.concat(arguments.stream(), Stream.of(Mark.Slot.CONTINUATION))
                        .toList());
        return new Stmt.Evaluate(
                new Mark.Call(invocation, null, new Site(originOf(near).line(), text), true));
    }

    /** A {@code SuspendRunnable} whose body calls {@code method}. */
    Code lambda(StepMethod method, Supplier<List<Stmt>> writer) {
        int place = lambdas.size();
        List<Stmt> body = writer.get();
        if (!forMachine) {
            return new Syntax.Lambda(
                    List.of(),
                    body.size() == 1 && body.get(0) instanceof Stmt.Evaluate only
                            ? only.value()
                            : new Mark.Lines(body));
        }
        scope.noteMethod("run");
        String name = scope.invent(Names.capitalized(method.methodName()) + (method.isUndo() ? "Undo" : "Step"));
        List<Var> captures = Usage.of(body).free();
        List<Type> thrown = List.of(Type.THROWABLE);
        Signature run = new Signature(
                "run", true, perform.typeParameters(), List.of(), false, Type.VOID, List.of(), Type.THROWABLE, null);
        lambdas.add(
                place,
                new Companion.Lambda<>(
                        name,
                        List.of(RUNNABLE),
                        run,
                        captures,
                        new Body(
                                scope.invent(name + "Frame"),
                                originOf(method),
                                captures,
                                Type.VOID,
                                thrown,
                                body,
                                Set.of())));
        return new Syntax.New(
                scope.name.nested(name).with(TypeParameter.variables(perform.typeParameters())), Code.reads(captures));
    }

    /** An inherited step stands at the {@code @Steps} that takes it in. */
    private Body.Origin originOf(StepMethod method) {
        return scope.origin(method.methodName(), reporter.placeOf(method.annotated()));
    }
}
