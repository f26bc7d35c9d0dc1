package dev.fermata.processor.lower;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which variables stay declared where the user wrote them, and which move to the top of the method.
 *
 * <p>A resumed frame jumps over declarations, so javac would find neither their scope nor their assignment. A variable
 * stays if all its uses lie in one segment: a run of statements, in one list, that no resume can enter halfway.
 *
 * <p>Afterwards a hoisted variable is only assigned. A declaration without a value marks where its old value dies.
 */
final class Placement {
    private final Map<Var, Integer> segmentOf = new LinkedHashMap<>();
    private final Set<Var> crossing = new HashSet<>();
    private final Set<Var> initialized = new HashSet<>();
    private final List<Var> hoisted;
    private final List<Stmt> statements;
    private int segments;

    private Placement(List<Stmt> body, List<Var> parameters, boolean reentered) {
        divide(body);
        parameters.forEach(crossing::remove);
        if (!reentered) {
            crossing.removeAll(initialized);
        }
        hoisted = segmentOf.keySet().stream().filter(crossing::contains).toList();
        statements = new Hoister().statements(body);
    }

    static Placement inFrame(List<Stmt> body, List<Var> parameters) {
        return new Placement(body, parameters, true);
    }

    static Placement withoutFrame(List<Stmt> body, List<Var> parameters) {
        return new Placement(body, parameters, false);
    }

    List<Var> hoisted() {
        return hoisted;
    }

    List<Stmt> statements() {
        return statements;
    }

    /** Drops the marks, once liveness has seen them. */
    List<Stmt> withoutMarks(List<Stmt> marked) {
        return new Rewriter() {
            @Override
            protected List<Stmt> statement(Stmt statement) {
                return statement instanceof Stmt.Declare s && crossing.contains(s.variable())
                        ? List.of()
                        : super.statement(statement);
            }
        }.statements(marked);
    }

    private void divide(List<Stmt> list) {
        segments++;
        for (Stmt statement : list) {
            if (statement instanceof Stmt.Declare s) {
                (s.value() == null ? crossing : initialized).add(s.variable());
            }
            Usage usage = Usage.of(statement);
            if (!usage.suspends()) {
                note(usage);
                continue;
            }
            if (statement instanceof Stmt.Suspend) {
                note(usage);
            } else {
                divideCompound(statement);
            }
            segments++;
        }
    }

    private void divideCompound(Stmt statement) {
        if (statement instanceof Stmt.Block s) {
            divide(s.body());
        } else if (statement instanceof Stmt.If s) {
            alone(s.condition());
            divide(s.then());
            divide(s.otherwise());
        } else if (statement instanceof Stmt.Loop s) {
            alone(s.condition());
            s.update().forEach(this::alone);
            divide(s.body());
        } else if (statement instanceof Stmt.Switch s) {
            alone(s.selector());
            s.cases().forEach(c -> divide(c.body()));
        } else if (statement instanceof Stmt.Try s) {
            divide(s.body());
            for (Stmt.Catch clause : s.catches()) {
                // A clause does not suspend, so its variable and its body are one segment.
                segmentOf.put(clause.variable(), segments + 1);
                divide(clause.body());
            }
            divide(requireNonNullElse(s.finalizer(), List.of()));
        } else {
            throw new IllegalStateException("A suspension was not spilled from " + statement.getClass());
        }
    }

    private void alone(@Nullable Code header) {
        if (header != null) {
            segments++;
            note(Usage.of(header));
        }
    }

    private void note(Usage usage) {
        for (Var variable : usage.mentioned()) {
            if (segmentOf.computeIfAbsent(variable, unused -> segments) != segments) {
                crossing.add(variable);
            }
        }
    }

    private final class Hoister extends Rewriter {
        private List<Stmt> marks = new ArrayList<>();

        @Override
        protected List<Stmt> statement(Stmt statement) {
            List<Stmt> outer = marks;
            List<Stmt> out = new ArrayList<>();
            marks = out;
            if (statement instanceof Stmt.Declare s && s.value() != null && crossing.contains(s.variable())) {
                out.add(new Stmt.Assign(s.variable(), code(s.value())));
            } else {
                out.addAll(super.statement(statement));
            }
            marks = outer;
            return out;
        }

        /** A pattern must declare its variables, so it binds fresh ones and copies them. */
        @Override
        protected Code mark(Mark mark) {
            if (!(mark instanceof Mark.Match match) || match.bindings().stream().noneMatch(crossing::contains)) {
                return super.mark(mark);
            }
            Map<Var, Var> fresh = new HashMap<>();
            List<Code> stores = new ArrayList<>();
            for (Var binding : match.bindings()) {
                if (crossing.contains(binding)) {
                    Var matched = binding.copy("matched" + Names.capitalized(binding.name()));
                    fresh.put(binding, matched);
                    marks.add(new Stmt.Declare(binding, null));
                    stores.add(Api.frames("stored", binding.assign(matched.read())));
                }
            }
            Code test = Rewriter.substitute(code(match.test()), fresh);
            List<Var> bindings =
                    match.bindings().stream().map(b -> fresh.getOrDefault(b, b)).toList();
            return stores.stream()
                    .reduce(
                            new Mark.Match(test, bindings, match.negated()),
                            (left, store) -> left.with(Operator.CONDITIONAL_AND, store));
        }
    }
}
