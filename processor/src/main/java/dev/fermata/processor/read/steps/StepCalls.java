package dev.fermata.processor.read.steps;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.link.TwinCalls;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Writes the suspending calls and the lambdas of {@code perform}: as a person would, or as its machine needs them. */
final class StepCalls extends PerformCalls {
    private static final Type.Named RUNNABLE = Api.SUSPEND_RUNNABLE.with(List.of(Type.THROWABLE));

    private final CompanionScope scope;
    private final Reporter reporter;
    private final Plan plan;
    private final Signature perform;
    private final boolean forMachine;
    private final List<Companion.Member<Body>> lambdas = new ArrayList<>();

    StepCalls(CompanionScope scope, Reporter reporter, Plan plan, Signature perform, boolean forMachine) {
        super(scope.types(reporter::typePlace));
        this.scope = scope;
        this.reporter = reporter;
        this.plan = plan;
        this.perform = perform;
        this.forMachine = forMachine;
        types.declare(scope.host, List.of(), plan.types());
    }

    /** The methods that make the machine's lambdas. */
    List<Companion.Member<Body>> lambdas() {
        return lambdas;
    }

    @Override
    Code call(Plan.Call call, List<Var> values, @Nullable Var result) {
        StepMethod method = call.method();
        ExecutableElement called = method.called();
        Linker link = Linker.of(scope, reporter.placeOf(method.annotated()), called.getReturnType());
        link.types().declare(scope.host, List.of(), plan.types());
        Receiver receiver = Javac.is(called, Modifier.STATIC)
                ? Receiver.ofClass(Javac.owner(called).asType())
                : Receiver.of(perform.parameters().get(0).read(), scope.host.asType());
        List<TwinCalls.Argument> arguments = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            arguments.add(argument(method, i, values.get(i), call.arguments().get(i).type));
        }
        if (!forMachine || !Suspending.is(called)) {
            List<Code> codes = arguments.stream().map(TwinCalls.Argument::code).toList();
            boolean hidden = link.accessors().isHidden(called);
            return link.plainCalls()
                    .call(
                            called,
                            hidden ? receiver : link.plainCalls().upcast(receiver, called),
                            hidden,
                            List.of(),
                            codes);
        }
        scope.noteUse(called);
        Site site = new Site(originOf(method).line(), method.methodName());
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

    @Override
    Stmt ensureActive(StepMethod near) {
        List<Code> arguments = forMachine ? List.of(Mark.Slot.CONTINUATION) : List.of();
        return new Stmt.Evaluate(new Syntax.Located(
                originOf(near).line(), new Syntax.Home(Api.COROUTINES, true).call("ensureActive", arguments)));
    }

    @Override
    List<Stmt> together(List<Code> bodies, StepMethod first) {
        if (!forMachine) {
            return super.together(bodies, first);
        }
        Var group = new Var("group", new Type.Array(Api.SUSPEND_RUNNABLE.with(List.of(Type.Wildcard.ANY))));
        return List.of(
                new Stmt.Declare(group, new Syntax.Elements(bodies)),
                primitive(COROUTINES, "together", List.of(group.read()), first));
    }

    @Override
    Stmt runUndos(Var log, Var failure, StepMethod first) {
        return !forMachine
                ? super.runUndos(log, failure, first)
                : primitive(log.read(), "run", List.of(failure.read()), first);
    }

    private Stmt primitive(Code target, String name, List<Code> arguments, StepMethod near) {
        Code invocation = target.call(
                name,
                Stream.concat(arguments.stream(), Stream.of(Mark.Slot.CONTINUATION))
                        .toList());
        return new Stmt.Evaluate(
                new Mark.Call(invocation, null, new Site(originOf(near).line()), true));
    }

    @Override
    Code lambda(List<Stmt> first, Plan.Call call, List<Var> values, @Nullable Var result, List<Stmt> then) {
        return forMachine
                ? stepCall(first, call.method(), call(call, values, null), result, then)
                : super.lambda(first, call, values, result, then);
    }

    /** Its Java lambdas stand in a method of their own, where they capture parameters and not the fields of the frame. */
    private Code stepCall(List<Stmt> first, StepMethod method, Code invocation, @Nullable Var result, List<Stmt> then) {
        Body.Origin origin = originOf(method);
        List<Code> arguments = new ArrayList<>(List.of(
                scope.link(),
                Code.literal(method.methodName()),
                Code.literal(origin.line()),
                twin(first, method, invocation)));
        Var taken = result == null ? new Var("unused", Type.OBJECT) : result;
        if (!then.isEmpty()) {
            arguments.add(new Syntax.Lambda(
                    List.of(taken.use(Var.Access.DECLARE)),
                    then.size() == 1 ? ((Stmt.Evaluate) then.get(0)).value() : new Mark.Lines(then)));
        }
        List<Code> typeArguments =
                result == null ? List.of() : List.of(result.type().boxed().use());
        Code creation = new Syntax.Call(Api.STEP_CALL.use(), typeArguments, "of", arguments);
        List<Var> captures = Usage.of(creation).free();
        String name = scope.inventMethod(method.methodName() + (method.isUndo() ? "Undo" : "Step"));
        lambdas.add(new Companion.Helper<>(
                "The " + method.title() + ", at " + origin.file() + ":" + origin.line() + ".",
                origin,
                new Companion.Operation(
                        name,
                        perform.typeParameters(),
                        captures,
                        false,
                        RUNNABLE,
                        List.of(),
                        List.of(new Stmt.Return(creation))),
                Set.of()));
        List<Code> variables = TypeParameter.variables(perform.typeParameters()).stream()
                .map(Type::use)
                .toList();
        return new Syntax.Call(new Syntax.Home(scope.name, true), variables, name, Code.reads(captures));
    }

    /** A lambda that takes a continuation and makes {@code invocation}, which is plain if the step's override is. */
    private static Code twin(List<Stmt> first, StepMethod method, Code invocation) {
        Var completion = new Var("c", Api.ANY_CONTINUATION);
        Code body = new Rewriter() {
            @Override
            protected Code mark(Mark mark) {
                if (mark instanceof Mark.Call call) {
                    return code(call.invocation());
                }
                return mark == Mark.Slot.CONTINUATION ? completion.read() : super.mark(mark);
            }
        }.code(invocation);
        List<Stmt> lines = new ArrayList<>(first);
        lines.addAll(
                method.isVoid() && !Suspending.is(method.called())
                        ? List.of(new Stmt.Evaluate(body), new Stmt.Return(null))
                        : List.of(new Stmt.Return(body)));
        return new Syntax.Lambda(
                List.of(completion.use(Var.Access.DECLARE)), lines.size() == 1 ? body : new Mark.Lines(lines));
    }

    /** An inherited step stands at the {@code @Steps} that takes it in. */
    private Body.Origin originOf(StepMethod method) {
        return scope.origin(method.methodName(), reporter.placeOf(method.annotated()));
    }
}
