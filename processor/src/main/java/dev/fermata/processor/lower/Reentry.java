package dev.fermata.processor.lower;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Reachability;
import dev.fermata.processor.code.Rewriter;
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
import java.util.stream.Stream;

/**
 * Lets a resumed frame find its way back to the call at which it suspended, through the author's own branches, loops
 * and {@code try} blocks.
 *
 * <pre>
 * if (more()) {         if (label >= 1 || more()) {
 *     a();                  if (label == 0) { a(); label = 1; result = b(this); if (suspended) return; }
 *     suspend b();          unwrap(result);
 *     c();                  c();
 * }                     }
 * </pre>
 *
 * Labels rise in the order of the text, so one comparison tells whether the frame has passed a place. A loop comes back
 * to earlier labels, so a body that suspends in one tests {@code resumeAt}: a copy of the label, which becomes 0 on
 * arrival. Afterwards no suspension and no slot is left.
 */
final class Reentry {
    private static final Code SUSPENDED = new Syntax.Member(null, Api.SUSPENDED);

    /** A list with more ways back in than this gets a switch, which is shorter and takes one step. */
    private static final int MOST_TESTS = 8;

    private static final int MOST_LISTED_LABELS = 4;

    /** Statements that a resume at one of {@code labels} enters at their start. The first of a list has no labels. */
    private record Stretch(List<Integer> labels, List<Stmt> statements) {}

    private final Var label = new Var("label", Type.INT);
    private final Var result = new Var("result", Type.OBJECT);
    private final Var resumeAt = new Var("resumeAt", Type.INT);
    private final Body body;
    private final Liveness liveness;
    private final Set<Var> direct;
    private final boolean throwsAnything;
    private Var tested = label;

    Reentry(Body body, Liveness liveness, boolean throwsAnything) {
        this.body = body;
        this.liveness = liveness;
        this.direct = liveness.direct();
        this.throwsAnything = throwsAnything;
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

    List<Stmt> run(List<Stmt> statements, List<Var> hoisted) {
        Set<Var> mentioned = Usage.of(statements).mentioned();
        Set<Var> fields = Set.copyOf(liveness.fields());
        List<Stmt> out = new ArrayList<>();
        for (Var variable : Stream.concat(body.parameters().stream(), hoisted.stream())
                .filter(variable -> mentioned.contains(variable) && !direct.contains(variable))
                .toList()) {
            out.add(new Stmt.Declare(
                    variable,
                    fields.contains(variable)
                            ? new Syntax.Saved(variable)
                            : variable.type().defaultValue()));
            if (fields.contains(variable)) {
                out.add(Stmt.Comment.note("a working copy", true));
            }
        }
        if (needsCopyOfLabel(statements)) {
            tested = resumeAt;
            out.add(new Stmt.Declare(resumeAt, label.read()));
        }
        out.addAll(new Slots().statements(list(statements)));
        return out;
    }

    /** A switch below the top needs it too, as its first case must have one value. */
    private static boolean needsCopyOfLabel(List<Stmt> statements) {
        return new Rewriter() {
            boolean isNeeded;

            @Override
            public List<Stmt> statements(List<Stmt> list) {
                isNeeded |= list != statements
                        && list.stream().filter(Reentry::suspends).count() > MOST_TESTS;
                return super.statements(list);
            }

            @Override
            protected List<Stmt> statement(Stmt statement) {
                isNeeded |= statement instanceof Stmt.Loop && suspends(statement);
                return isNeeded ? List.of() : super.statement(statement);
            }

            boolean search() {
                statements(statements);
                return isNeeded;
            }
        }.search();
    }

    private static boolean suspends(Stmt statement) {
        return !Suspensions.in(List.of(statement)).isEmpty();
    }

    private List<Stmt> list(List<Stmt> statements) {
        List<Stretch> stretches = new ArrayList<>(List.of(new Stretch(List.of(), new ArrayList<>())));
        for (Stmt statement : statements) {
            List<Stmt> current = stretches.get(stretches.size() - 1).statements();
            List<Integer> labels = Suspensions.labels(List.of(statement));
            if (labels.isEmpty()) {
                current.add(statement);
            } else if (statement instanceof Stmt.Suspend suspend) {
                current.addAll(call(suspend));
                stretches.add(new Stretch(labels, arrival()));
            } else {
                List<Stmt> next = takeLeadingComments(current);
                next.add(compound(statement, labels.get(0)));
                stretches.add(new Stretch(labels, next));
            }
        }
        return stretches.size() - 1 > MOST_TESTS ? switched(stretches) : chained(stretches);
    }

    private List<Stmt> chained(List<Stretch> stretches) {
        List<Stmt> out = new ArrayList<>();
        for (int i = 0; i < stretches.size(); i++) {
            List<Stmt> statements = stretches.get(i).statements();
            if (i + 1 == stretches.size() || statements.stream().allMatch(Stmt.Comment.class::isInstance)) {
                out.addAll(statements);
            } else {
                int next = stretches.get(i + 1).labels().get(0);
                out.add(new Stmt.If(i == 0 ? isNotEntering(next) : isBefore(next), statements, List.of()));
            }
        }
        return out;
    }

    private List<Stmt> switched(List<Stretch> stretches) {
        Stretch largest =
                Collections.max(stretches, Comparator.comparing(s -> s.labels().size()));
        List<Stmt.Case> cases = new ArrayList<>();
        for (Stretch stretch : stretches) {
            List<Integer> labels = stretch.labels().isEmpty() ? List.of(0) : stretch.labels();
            boolean isDefault =
                    labels.size() > MOST_LISTED_LABELS && stretch.labels().equals(largest.labels());
            if (isDefault) {
                stretch.statements().add(0, Stmt.Comment.note(range(labels), true));
            }
            cases.add(new Stmt.Case(
                    isDefault ? List.of() : labels.stream().map(Code::literal).toList(), stretch.statements(), false));
        }
        return List.of(new Stmt.Switch(new Label("states"), tested.read(), cases));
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

    /** {@code first} is the lowest label in the statement. */
    private Stmt compound(Stmt statement, int first) {
        if (statement instanceof Stmt.Block s) {
            return new Stmt.Block(s.label(), list(s.body()));
        }
        if (statement instanceof Stmt.If s) {
            List<Stmt> then = new ArrayList<>(list(s.then()));
            List<Integer> inThen = Suspensions.labels(s.then());
            if (!inThen.isEmpty()) {
                then.add(0, Stmt.Comment.note("or to resume at " + range(inThen), true));
            }
            return new Stmt.If(branch(s, first), then, list(s.otherwise()));
        }
        if (statement instanceof Stmt.Loop s) {
            Code condition = s.condition() == null ? null : isEnteringOr(first, s.condition());
            return new Stmt.Loop(s.label(), condition, s.update(), list(s.body()));
        }
        if (statement instanceof Stmt.Switch s) {
            return new Stmt.Switch(s.label(), s.selector(), cases(s.cases()));
        }
        Stmt.Try s = (Stmt.Try) statement;
        return new Stmt.Try(list(s.body()), s.catches(), s.finalizer());
    }

    private Code branch(Stmt.If s, int first) {
        List<Integer> otherwise = Suspensions.labels(s.otherwise());
        if (otherwise.isEmpty()) {
            return isEnteringOr(first, s.condition());
        }
        return otherwise.get(0) == first
                ? isNotEntering(first).with(Operator.CONDITIONAL_AND, s.condition())
                : new Syntax.Conditional(isNotEntering(first), s.condition(), isBefore(otherwise.get(0)));
    }

    /** A resume enters at the case that the selector first chose, so a case that falls through must let it pass. */
    private List<Stmt.Case> cases(List<Stmt.Case> cases) {
        List<Stmt.Case> out = new ArrayList<>();
        // The first label that the case at hand falls through to, or 0.
        int later = 0;
        for (int i = cases.size() - 1; i >= 0; i--) {
            List<Stmt> original = cases.get(i).body();
            List<Stmt> statements = list(original);
            later = Reachability.completes(original) ? later : 0;
            if (later != 0 && !statements.isEmpty()) {
                statements = List.of(new Stmt.If(isBefore(later), statements, List.of()));
            }
            later = Suspensions.labels(original).stream().findFirst().orElse(later);
            out.add(0, cases.get(i).with(statements));
        }
        return out;
    }

    /** Whether the frame is not on its way back to {@code number} or a later label. */
    private Code isBefore(int number) {
        return number == 1 ? test(Operator.EQUAL_TO, 0) : test(Operator.LESS_THAN_EQUAL, number - 1);
    }

    /** The same at the start of a statement or list, in which no label is below {@code first}. */
    private Code isNotEntering(int first) {
        return isBefore(tested == label ? first : 1);
    }

    private Code isEnteringOr(int first, Code condition) {
        Code isEntering = tested == label ? test(Operator.GREATER_THAN_EQUAL, first) : test(Operator.NOT_EQUAL_TO, 0);
        return isEntering.with(Operator.CONDITIONAL_OR, condition);
    }

    private static String range(List<Integer> labels) {
        return labels.size() == 1
                ? "label " + labels.get(0)
                : "labels " + labels.get(0) + " to " + labels.get(labels.size() - 1);
    }

    private Code test(Operator comparison, int number) {
        return tested.read().with(comparison, Code.literal(number));
    }

    /** Everything is stored before the call: once it has suspended, another thread may be running the frame. */
    private List<Stmt> call(Stmt.Suspend suspend) {
        List<Stmt> out = new ArrayList<>();
        liveness.savedAt(suspend.number()).forEach(v -> out.add(store(v, v.read())));
        Code invocation = suspend.call().invocation();
        Set<Var> passed = Usage.of(invocation).read();
        List<Code> clearedLast = new ArrayList<>();
        for (Var dead : liveness.clearedAt(suspend.number())) {
            if (direct.contains(dead) && passed.contains(dead)) {
                // An array would be taken for all the variable arguments.
                Code clear = dead.assign(Code.literal(null));
                clearedLast.add(dead.type() instanceof Type.Array ? clear.cast(Type.OBJECT) : clear);
            } else {
                out.add(store(dead, Code.literal(null)));
                out.add(Stmt.Comment.note("no longer needed", true));
            }
        }
        out.add(new Stmt.Assign(label, Code.literal(suspend.number())));
        out.add(Stmt.Comment.note(
                body.origin().file() + ":" + suspend.call().site().line(), true));
        out.add(new Stmt.Assign(
                result,
                clearedLast.isEmpty()
                        ? invocation
                        : withContinuation(invocation, new Syntax.Call("thisWithout", clearedLast))));
        out.add(new Stmt.If(result.read().with(Operator.EQUAL_TO, SUSPENDED), new Stmt.Return(result.read())));
        return out;
    }

    /** The call's own continuation is its last; an argument before it may hand one to a twin that never suspends. */
    private static Code withContinuation(Code invocation, Code continuation) {
        class Search extends Rewriter {
            final int wanted;
            int seen;

            Search(int wanted) {
                this.wanted = wanted;
            }

            @Override
            protected Code mark(Mark mark) {
                return mark == Mark.Slot.CONTINUATION && ++seen == wanted ? continuation : super.mark(mark);
            }
        }
        Search count = new Search(0);
        count.code(invocation);
        return new Search(count.seen).code(invocation);
    }

    private List<Stmt> arrival() {
        return new ArrayList<>(tested == resumeAt ? List.of(new Stmt.Assign(resumeAt, Code.literal(0))) : List.of());
    }

    private Stmt store(Var variable, Code value) {
        return direct.contains(variable)
                ? new Stmt.Assign(variable, value)
                : new Stmt.Evaluate(new Syntax.Saved(variable).with(Operator.ASSIGNMENT, value));
    }

    /** Fills the slots, and keeps a finalizer from running when the frame merely suspends. */
    private final class Slots extends Rewriter {
        private int handlers;

        @Override
        protected List<Stmt> statement(Stmt statement) {
            int entered = statement instanceof Stmt.Try s ? s.catches().size() : 0;
            handlers += entered;
            List<Stmt> rebuilt = super.statement(statement);
            handlers -= entered;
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
                        : new Syntax.Call(
                                throwsAnything && handlers > 0 ? Api.GET_OR_THROW : Api.UNWRAP, List.of(result.read()));
            }
            return super.mark(mark);
        }
    }
}
