package dev.fermata.processor.lower;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Reachability;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lets a resumed frame find its way back to the call at which it suspended, through the author's own loops and
 * {@code try} blocks.
 *
 * <pre>
 * while (more()) {      while (resumeAt != 0 || more()) {
 *     a();                  switch (resumeAt) {
 *     suspend b();              case 0: a(); label = 1; result = b(this); if (suspended) return;
 *     c();                      case 1: resumeAt = 0; getOrThrow(result); c();
 * }                         }
 *                       }
 * </pre>
 *
 * While {@code resumeAt} is not 0 every test and statement is skipped. Labels rise in the order of the text, so one
 * comparison tells whether a label lies in a given branch. Afterwards no suspension and no slot is left.
 */
final class Reentry {
    private static final Code SUSPENDED = new Syntax.Member(null, Api.SUSPENDED);
    private static final int MOST_LISTED_LABELS = 4;

    private final Var label = new Var("label", Type.INT);
    private final Var result = new Var("result", Type.OBJECT);
    private final Var resumeAt = new Var("resumeAt", Type.INT);
    private final SortedMap<Integer, Integer> lines = new TreeMap<>();
    private final Body body;
    private final Liveness liveness;
    private boolean flat;

    Reentry(Body body, Liveness liveness) {
        this.body = body;
        this.liveness = liveness;
        lines.put(0, body.origin().line());
    }

    Var label() {
        return label;
    }

    Var result() {
        return result;
    }

    List<Var> ownVariables() {
        return List.of(label, result, resumeAt);
    }

    List<Integer> lines() {
        return IntStream.rangeClosed(0, lines.lastKey())
                .mapToObj(number -> lines.getOrDefault(number, 0))
                .toList();
    }

    List<Stmt> run(List<Stmt> statements, List<Var> hoisted) {
        flat = statements.stream()
                .allMatch(s -> s instanceof Stmt.Suspend || labels(List.of(s)).isEmpty());
        List<Stmt> machine = new Slots().statements(list(statements, true));
        Set<Var> mentioned = Usage.of(statements).mentioned();
        Set<Var> fields = Set.copyOf(liveness.fields());
        List<Stmt> out = new ArrayList<>();
        for (Var variable : Stream.concat(body.parameters().stream(), hoisted.stream())
                .filter(mentioned::contains)
                .toList()) {
            out.add(new Stmt.Declare(
                    variable,
                    fields.contains(variable)
                            ? new Syntax.Saved(variable)
                            : variable.type().defaultValue()));
        }
        if (!flat) {
            out.add(new Stmt.Declare(resumeAt, label.read()));
        }
        out.addAll(machine);
        return out;
    }

    private List<Stmt> list(List<Stmt> statements, boolean outermost) {
        List<List<Integer>> inner =
                statements.stream().map(s -> labels(List.of(s))).toList();
        List<Integer> suspending = IntStream.range(0, inner.size())
                .filter(i -> !inner.get(i).isEmpty())
                .boxed()
                .toList();
        if (suspending.isEmpty()) {
            return statements;
        }
        if (suspending.size() == 1 && !(statements.get(suspending.get(0)) instanceof Stmt.Suspend)) {
            return skipTo(statements, suspending.get(0));
        }
        List<Integer> largest = Collections.max(inner, Comparator.comparing(List::size));
        List<Stmt.Case> cases = new ArrayList<>();
        List<Code> constants = List.of(Code.literal(0));
        List<Stmt> current = new ArrayList<>();
        if (outermost) {
            current.add(Stmt.Comment.note(place(body.origin().line()), true));
        }
        for (int i = 0; i < statements.size(); i++) {
            Stmt statement = statements.get(i);
            List<Integer> labels = inner.get(i);
            if (labels.isEmpty()) {
                current.add(statement);
                continue;
            }
            List<Stmt> next = new ArrayList<>();
            if (statement instanceof Stmt.Suspend suspend) {
                current.addAll(call(suspend));
                next.addAll(arrival(suspend));
            } else {
                next.add(Stmt.Comment.note("resumes inside", true));
                next.addAll(takeLeadingComments(current));
                next.add(compound(statement));
            }
            cases.add(new Stmt.Case(constants, current));
            boolean isDefault = labels.size() > MOST_LISTED_LABELS && labels.equals(largest);
            constants =
                    isDefault ? List.of() : labels.stream().map(Code::literal).toList();
            current = next;
        }
        cases.add(new Stmt.Case(constants, current));
        return List.of(new Stmt.Switch(new Label("states"), (flat ? label : resumeAt).read(), cases));
    }

    /** A list with one way back in needs no switch. */
    private List<Stmt> skipTo(List<Stmt> statements, int index) {
        List<Stmt> before = new ArrayList<>(statements.subList(0, index));
        List<Stmt> comments = takeLeadingComments(before);
        List<Stmt> out = new ArrayList<>();
        if (before.stream().allMatch(s -> s instanceof Stmt.Comment)) {
            out.addAll(before);
        } else {
            out.add(new Stmt.If(resumeAt(Operator.EQUAL_TO, 0), before, List.of()));
        }
        out.addAll(comments);
        out.add(compound(statements.get(index)));
        out.addAll(statements.subList(index + 1, statements.size()));
        return out;
    }

    /** Removes from the end of a list the comments that introduce the statement after it. */
    private static List<Stmt> takeLeadingComments(List<Stmt> statements) {
        List<Stmt> comments = new ArrayList<>();
        while (!statements.isEmpty()
                && statements.get(statements.size() - 1) instanceof Stmt.Comment c
                && !c.trailing()) {
            comments.add(0, statements.remove(statements.size() - 1));
        }
        return comments;
    }

    private Stmt compound(Stmt statement) {
        if (statement instanceof Stmt.Block s) {
            return new Stmt.Block(s.label(), list(s.body(), false));
        }
        if (statement instanceof Stmt.If s) {
            return new Stmt.If(branch(s), list(s.then(), false), list(s.otherwise(), false));
        }
        if (statement instanceof Stmt.Loop s) {
            Code condition = s.condition() == null ? null : resumingOr(s.condition());
            return new Stmt.Loop(s.label(), condition, s.update(), list(s.body(), false));
        }
        if (statement instanceof Stmt.Switch s) {
            return new Stmt.Switch(s.label(), s.selector(), cases(s.cases()));
        }
        Stmt.Try s = (Stmt.Try) statement;
        return new Stmt.Try(list(s.body(), false), s.catches(), s.finalizer());
    }

    private Code branch(Stmt.If s) {
        List<Integer> then = labels(s.then());
        if (then.isEmpty()) {
            return resumeAt(Operator.EQUAL_TO, 0).with(Operator.CONDITIONAL_AND, s.condition());
        }
        return labels(s.otherwise()).isEmpty()
                ? resumingOr(s.condition())
                : new Syntax.Conditional(resumeAt(Operator.EQUAL_TO, 0), s.condition(), notPast(then));
    }

    private Code resumingOr(Code condition) {
        return resumeAt(Operator.NOT_EQUAL_TO, 0).with(Operator.CONDITIONAL_OR, condition);
    }

    /** A resume enters at the case that the selector first chose, so a case that falls through must let it pass. */
    private List<Stmt.Case> cases(List<Stmt.Case> cases) {
        List<Stmt.Case> out = new ArrayList<>();
        boolean leadsToSuspension = false;
        for (int i = cases.size() - 1; i >= 0; i--) {
            List<Stmt> original = cases.get(i).body();
            List<Integer> labels = labels(original);
            List<Stmt> statements = list(original, false);
            leadsToSuspension &= Reachability.completes(original);
            if (leadsToSuspension && !statements.isEmpty()) {
                statements = List.of(new Stmt.If(notPast(labels), statements, List.of()));
            }
            leadsToSuspension |= !labels.isEmpty();
            out.add(0, new Stmt.Case(cases.get(i).constants(), statements));
        }
        return out;
    }

    private Code notPast(List<Integer> labels) {
        return labels.isEmpty()
                ? resumeAt(Operator.EQUAL_TO, 0)
                : resumeAt(Operator.LESS_THAN_EQUAL, labels.get(labels.size() - 1));
    }

    private Code resumeAt(Operator comparison, int number) {
        return resumeAt.read().with(comparison, Code.literal(number));
    }

    /** Everything is stored before the call: once it has suspended, another thread may be running the frame. */
    private List<Stmt> call(Stmt.Suspend suspend) {
        List<Stmt> out = new ArrayList<>();
        liveness.savedAt(suspend.number()).forEach(v -> out.add(store(v, v.read())));
        liveness.clearedAt(suspend.number()).forEach(v -> out.add(store(v, Code.literal(null))));
        out.add(new Stmt.Assign(label, Code.literal(suspend.number())));
        out.add(new Stmt.Assign(result, suspend.call().invocation()));
        out.add(new Stmt.If(result.read().with(Operator.EQUAL_TO, SUSPENDED), new Stmt.Return(SUSPENDED)));
        return out;
    }

    private List<Stmt> arrival(Stmt.Suspend suspend) {
        Site site = suspend.call().site();
        lines.put(suspend.number(), site.line());
        Stmt comment = Stmt.Comment.note(place(site.line()) + ", after " + site.text(), true);
        return flat ? List.of(comment) : List.of(comment, new Stmt.Assign(resumeAt, Code.literal(0)));
    }

    private String place(int line) {
        return body.origin().file() + ":" + line;
    }

    private static Stmt store(Var variable, Code value) {
        return new Stmt.Evaluate(new Syntax.Saved(variable).with(Operator.ASSIGNMENT, value));
    }

    private static List<Integer> labels(List<Stmt> statements) {
        List<Integer> found = new ArrayList<>();
        new Rewriter() {
            @Override
            protected List<Stmt> statement(Stmt statement) {
                if (statement instanceof Stmt.Suspend suspend) {
                    found.add(suspend.number());
                }
                return super.statement(statement);
            }

            @Override
            public Code code(Code code) {
                return code;
            }
        }.statements(statements);
        return found;
    }

    /** Fills the slots, and keeps a finalizer from running when the frame merely suspends. */
    private final class Slots extends Rewriter {
        @Override
        protected List<Stmt> statement(Stmt statement) {
            List<Stmt> rebuilt = super.statement(statement);
            if (rebuilt.get(0) instanceof Stmt.Try s && s.finalizer() != null) {
                Stmt guarded =
                        new Stmt.If(result.read().with(Operator.NOT_EQUAL_TO, SUSPENDED), s.finalizer(), List.of());
                return List.of(new Stmt.Try(s.body(), s.catches(), List.of(guarded)));
            }
            return rebuilt;
        }

        @Override
        protected Code mark(Mark mark) {
            if (mark instanceof Mark.Slot slot) {
                return slot == Mark.Slot.CONTINUATION
                        ? new Syntax.Member(null, "this")
                        : new Syntax.Call("getOrThrow", List.of(result.read()));
            }
            return super.mark(mark);
        }
    }
}
