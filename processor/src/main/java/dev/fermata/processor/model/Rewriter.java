package dev.fermata.processor.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds statements and code, visiting all that they hold in the order of the text. A pass overrides what it changes.
 */
public abstract class Rewriter {
    public List<Stmt> statements(List<Stmt> statements) {
        List<Stmt> rewritten = new ArrayList<>();
        for (Stmt statement : statements) {
            rewritten.addAll(statement(statement));
        }
        return List.copyOf(rewritten);
    }

    protected List<Stmt> statement(Stmt statement) {
        return List.of(rebuild(statement));
    }

    private Stmt rebuild(Stmt statement) {
        if (statement instanceof Stmt.Plain s) {
            return new Stmt.Plain(code(s.code()), s.completes());
        } else if (statement instanceof Stmt.Declare s) {
            Code value = optional(s.value());
            return new Stmt.Declare(variable(s.variable(), Part.Access.DECLARE), s.prefix(), value);
        } else if (statement instanceof Stmt.Assign s) {
            Code value = code(s.value());
            return new Stmt.Assign(variable(s.variable(), Part.Access.WRITE), value);
        } else if (statement instanceof Stmt.Evaluate s) {
            return new Stmt.Evaluate(code(s.value()));
        } else if (statement instanceof Stmt.Suspend s) {
            return new Stmt.Suspend(s.number(), call(s.call()));
        } else if (statement instanceof Stmt.Block s) {
            return new Stmt.Block(s.label(), statements(s.body()));
        } else if (statement instanceof Stmt.If s) {
            return new Stmt.If(code(s.condition()), statements(s.then()), statements(s.otherwise()));
        } else if (statement instanceof Stmt.Loop s) {
            return new Stmt.Loop(s.label(), optional(s.condition()), optional(s.update()), statements(s.body()));
        } else if (statement instanceof Stmt.Switch s) {
            return new Stmt.Switch(
                    s.label(),
                    code(s.selector()),
                    s.cases().stream()
                            .map(c -> new Stmt.Case(c.constants(), statements(c.body())))
                            .toList());
        } else if (statement instanceof Stmt.Try s) {
            return new Stmt.Try(
                    statements(s.body()),
                    s.catches().stream().map(this::handler).toList(),
                    s.finalizer() == null ? null : statements(s.finalizer()));
        } else if (statement instanceof Stmt.Return s) {
            return new Stmt.Return(optional(s.value()));
        }
        return statement;
    }

    protected Stmt.Catch handler(Stmt.Catch handler) {
        return new Stmt.Catch(
                code(handler.types()), variable(handler.variable(), Part.Access.DECLARE), statements(handler.body()));
    }

    public Code code(Code code) {
        List<Part> parts = new ArrayList<>();
        for (Part part : code.parts()) {
            if (part instanceof Part.Text) {
                parts.add(part);
            } else {
                parts.addAll(part(part).parts());
            }
        }
        return new Code(List.copyOf(parts));
    }

    protected Code part(Part part) {
        return new Code(List.of(rebuild(part)));
    }

    private Part rebuild(Part part) {
        if (part instanceof Part.Local p) {
            return new Part.Local(variable(p.variable(), p.access()), p.access());
        } else if (part instanceof Part.Operand p) {
            return new Part.Operand(code(p.value()), p.temporary(), p.saving());
        } else if (part instanceof Part.Call p) {
            return call(p);
        } else if (part instanceof Part.Sequence p) {
            return new Part.Sequence(statements(p.before()), code(p.value()));
        } else if (part instanceof Part.Exit p) {
            return new Part.Exit(statements(p.statements()), p.arrives(), p.inFinalizer());
        } else if (part instanceof Part.Closure p) {
            return new Part.Closure(
                    code(p.code()),
                    p.form(),
                    p.captured().stream()
                            .map(v -> variable(v, Part.Access.READ))
                            .toList(),
                    p.cast());
        } else if (part instanceof Part.Match p) {
            return new Part.Match(
                    code(p.test()),
                    p.bindings().stream()
                            .map(v -> variable(v, Part.Access.DECLARE))
                            .toList(),
                    p.negated());
        }
        return part;
    }

    protected Part.Call call(Part.Call call) {
        return new Part.Call(code(call.invocation()), call.result(), call.site(), call.forwardable());
    }

    protected Var variable(Var variable, Part.Access access) {
        return variable;
    }

    private @Nullable Code optional(@Nullable Code code) {
        return code == null ? null : code(code);
    }

    /** {@code code} with each variable that is a key of {@code replacements} replaced. */
    public static Code substitute(Code code, Map<Var, Var> replacements) {
        return new Rewriter() {
            @Override
            protected Var variable(Var variable, Part.Access access) {
                return replacements.getOrDefault(variable, variable);
            }
        }.code(code);
    }
}
