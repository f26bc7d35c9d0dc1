package dev.fermata.processor.read.steps;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the suspending calls and the lambdas of {@code perform} as a person would. */
abstract class PerformCalls {
    static final Code COROUTINES = new Syntax.Home(Api.COROUTINES, true);

    final TypeReader types;

    PerformCalls(TypeReader types) {
        this.types = types;
    }

    /** A call of a step or an undo; {@code result} is null for a void one. */
    abstract Code call(Plan.Call call, List<Var> values, @Nullable Var result);

    /** {@code ensureActive()}, beside the step {@code near}. */
    Stmt ensureActive(StepMethod near) {
        return new Stmt.Evaluate(COROUTINES.call("ensureActive"));
    }

    List<Stmt> together(List<Code> bodies, StepMethod first) {
        return List.of(new Stmt.Evaluate(COROUTINES.call("together", bodies)));
    }

    Stmt runUndos(Var log, Var failure, StepMethod first) {
        return new Stmt.Evaluate(log.read().call("run", failure.read()));
    }

    /** A {@code SuspendRunnable} that runs {@code first}, makes a call, keeps its value in {@code result} if that is given, and runs {@code then}. */
    Code lambda(List<Stmt> first, Plan.Call call, List<Var> values, @Nullable Var result, List<Stmt> then) {
        Code invocation = call(call, values, null);
        List<Stmt> body = new ArrayList<>(then);
        body.add(0, result == null ? new Stmt.Evaluate(invocation) : new Stmt.Declare(result, invocation));
        body.addAll(0, first);
        return new Syntax.Lambda(List.of(), body.size() == 1 ? invocation : new Mark.Lines(body));
    }
}
