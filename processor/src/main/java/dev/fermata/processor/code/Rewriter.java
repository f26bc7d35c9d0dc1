package dev.fermata.processor.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
            return new Stmt.Declare(variable(s.variable(), Var.Access.DECLARE), s.prefix(), value);
        } else if (statement instanceof Stmt.Assign s) {
            Code value = code(s.value());
            return new Stmt.Assign(variable(s.variable(), Var.Access.WRITE), value);
        } else if (statement instanceof Stmt.Evaluate s) {
            return new Stmt.Evaluate(code(s.value()));
        } else if (statement instanceof Stmt.Suspend s) {
            return new Stmt.Suspend(s.number(), call(s.call()));
        } else if (statement instanceof Stmt.Block s) {
            return new Stmt.Block(s.label(), statements(s.body()));
        } else if (statement instanceof Stmt.If s) {
            return new Stmt.If(code(s.condition()), statements(s.then()), statements(s.otherwise()));
        } else if (statement instanceof Stmt.Loop s) {
            return new Stmt.Loop(
                    s.label(),
                    optional(s.condition()),
                    s.update().stream().map(this::code).toList(),
                    statements(s.body()));
        } else if (statement instanceof Stmt.Switch s) {
            return new Stmt.Switch(
                    s.label(),
                    code(s.selector()),
                    s.cases().stream()
                            .map(c -> new Stmt.Case(
                                    c.constants().stream().map(this::code).toList(), statements(c.body()), c.isRule()))
                            .toList());
        } else if (statement instanceof Stmt.Try s) {
            return new Stmt.Try(
                    statements(s.body()),
                    s.catches().stream().map(this::handler).toList(),
                    s.finalizer() == null ? null : statements(s.finalizer()));
        } else if (statement instanceof Stmt.Return s) {
            return new Stmt.Return(optional(s.value()));
        } else if (statement instanceof Stmt.Throw s) {
            return new Stmt.Throw(code(s.value()));
        }
        return statement;
    }

    private Stmt.Catch handler(Stmt.Catch handler) {
        return new Stmt.Catch(
                code(handler.types()), variable(handler.variable(), Var.Access.DECLARE), statements(handler.body()));
    }

    public Code code(Code code) {
        if (code instanceof Syntax.Local local) {
            Var variable = variable(local.variable(), local.access());
            return variable == local.variable() ? local : new Syntax.Local(variable, local.access());
        }
        return code instanceof Mark mark ? mark(mark) : children(code, this::code);
    }

    /** {@code code} with each of its outermost marks replaced, in the order of evaluation. */
    public static Code replaceMarks(Code code, Function<Mark, Code> function) {
        return code instanceof Mark mark
                ? function.apply(mark)
                : children(code, child -> replaceMarks(child, function));
    }

    private static Code children(Code code, UnaryOperator<Code> function) {
        return code instanceof Syntax syntax
                ? syntax.map(function)
                : code instanceof Copied copied ? copied.map(function) : code;
    }

    protected Code mark(Mark mark) {
        if (mark instanceof Mark.Operand m) {
            return new Mark.Operand(code(m.value()), m.temporary(), m.saving());
        } else if (mark instanceof Mark.Call m) {
            return call(m);
        } else if (mark instanceof Mark.Sequence m) {
            return new Mark.Sequence(statements(m.before()), code(m.value()));
        } else if (mark instanceof Mark.Exit m) {
            return new Mark.Exit(statements(m.statements()), m.arrives(), m.inFinalizer());
        } else if (mark instanceof Mark.Inline m) {
            return new Mark.Inline(statements(m.statements()), m.inBlock());
        } else if (mark instanceof Mark.Lines m) {
            return new Mark.Lines(statements(m.statements()));
        } else if (mark instanceof Mark.Closure m) {
            return new Mark.Closure(code(m.code()), m.form(), variables(m.captured(), Var.Access.READ), m.cast());
        } else if (mark instanceof Mark.Match m) {
            return new Mark.Match(code(m.test()), variables(m.bindings(), Var.Access.DECLARE), m.negated());
        }
        return mark;
    }

    protected Mark.Call call(Mark.Call call) {
        return new Mark.Call(code(call.invocation()), call.result(), call.site(), call.throwsNoMore());
    }

    protected Var variable(Var variable, Var.Access access) {
        return variable;
    }

    private List<Var> variables(List<Var> variables, Var.Access access) {
        return variables.stream().map(each -> variable(each, access)).toList();
    }

    private @Nullable Code optional(@Nullable Code code) {
        return code == null ? null : code(code);
    }

    /** {@code code} with each variable that is a key of {@code replacements} replaced. */
    public static Code substitute(Code code, Map<Var, Var> replacements) {
        return new Rewriter() {
            @Override
            protected Var variable(Var variable, Var.Access access) {
                return replacements.getOrDefault(variable, variable);
            }
        }.code(code);
    }
}
