package dev.fermata.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Takes suspending calls out of expressions, keeping Java's order of evaluation.
 *
 * <pre>
 * total = price() + tax(order);      int priceResult = price();
 *                                    suspend tax(order);
 *                                    int taxResult = (int) outcome;
 *                                    total = priceResult + taxResult;
 * </pre>
 *
 * Afterwards every suspending call is a {@link Stmt.Suspend} whose arguments assign no local, and no operand is left.
 */
final class Spill extends Rewriter {
    private final Set<Var> temporaries = new HashSet<>();
    private List<Stmt> out = new ArrayList<>();
    private int suspensions;

    private Spill() {}

    static List<Stmt> run(List<Stmt> statements) {
        return new Spill().statements(statements);
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        List<Stmt> outer = out;
        List<Stmt> own = new ArrayList<>();
        out = own;
        if (statement instanceof Stmt.Evaluate s && s.value() instanceof Mark.Call call) {
            suspend(call);
            own.add(new Stmt.Evaluate(Mark.Slot.OUTCOME));
        } else if (statement instanceof Stmt.Evaluate s
                && s.value() instanceof Mark.Sequence sequence
                && suspends(sequence)) {
            own.addAll(statements(sequence.before()));
            own.addAll(statement(new Stmt.Evaluate(sequence.value())));
        } else if (statement instanceof Stmt.Declare s && s.value() != null) {
            own.add(new Stmt.Declare(s.variable(), s.prefix(), whole(s.value())));
        } else if (statement instanceof Stmt.Assign s) {
            own.add(new Stmt.Assign(s.variable(), whole(s.value())));
        } else if (statement instanceof Stmt.Return s && s.value() != null) {
            own.add(new Stmt.Return(whole(s.value())));
        } else if (statement instanceof Stmt.Loop s) {
            // The reader has moved a condition or update that suspends into the body.
            own.add(new Stmt.Loop(s.label(), s.condition(), s.update(), statements(s.body())));
        } else {
            own.addAll(super.statement(statement));
        }
        out = outer;
        return own;
    }

    /** An expression whose value is used at once, so that the result of a call needs no temporary. */
    private Code whole(Code value) {
        return value instanceof Mark.Call call ? suspend(call) : code(value);
    }

    @Override
    public Code code(Code code) {
        List<Mark> marks = marksOf(code);
        int last = marks.size() - 1;
        while (last >= 0 && !suspends(marks.get(last))) {
            last--;
        }
        return spill(code, marks, last);
    }

    /** Evaluates the operands before the mark at {@code last} into temporaries. */
    private Code spill(Code code, List<Mark> marks, int last) {
        List<Code> replacements = new ArrayList<>();
        for (int i = 0; i < marks.size(); i++) {
            Mark mark = marks.get(i);
            if (mark instanceof Mark.Operand operand) {
                replacements.add(
                        i < last
                                ? save(operand, marks.subList(i + 1, Math.min(last + 1, marks.size())))
                                : code(operand.value()));
            } else if (mark instanceof Mark.Call call) {
                replacements.add(declare(requireNonNull(call.result()), suspend(call)));
            } else if (mark instanceof Mark.Sequence sequence && i <= last && suspends(mark)) {
                List<Stmt> before = statements(sequence.before());
                out.addAll(before);
                replacements.add(code(sequence.value()));
            } else {
                replacements.add(
                        i <= last && (mark instanceof Mark.Match || mark instanceof Mark.Closure) ? mark(mark) : mark);
            }
        }
        Iterator<Code> next = replacements.iterator();
        return marks.isEmpty() ? code : replaceMarks(code, mark -> next.next());
    }

    private Code save(Mark.Operand operand, List<Mark> later) {
        Code value = code(operand.value());
        return switch (operand.saving()) {
            case NEEDLESS -> value;
            case VALUE -> isSteady(value, later) ? value : declare(operand.temporary(), value);
            case TYPED -> declare(operand.temporary(), value);
            case TEXT -> declare(operand.temporary(), Code.literal("").with(Operator.PLUS, value));
            case NON_NULL -> {
                Code saved = isSteady(value, later) ? value : declare(operand.temporary(), value);
                out.add(new Stmt.Evaluate(Api.nonNull(saved)));
                yield saved;
            }
        };
    }

    private boolean isSteady(Code value, List<Mark> later) {
        return value instanceof Syntax.Local local
                && (temporaries.contains(local.variable())
                        || !Usage.ofAll(later).written().contains(local.variable()));
    }

    private Code declare(Var temporary, Code value) {
        temporaries.add(temporary);
        out.add(new Stmt.Declare(temporary, value));
        return temporary.read();
    }

    /** Emits the call and gives the code that takes its value. */
    private Code suspend(Mark.Call call) {
        // Locals are saved before the call is made, so an argument that assigns one must be evaluated earlier still.
        List<Mark> marks = marksOf(call.invocation());
        int last = marks.size() - 1;
        while (last >= 0 && !suspends(marks.get(last)) && !isEarly(marks.get(last))) {
            last--;
        }
        Code invocation = spill(call.invocation(), marks, last >= 0 && isEarly(marks.get(last)) ? last + 1 : last);
        out.add(new Stmt.Suspend(
                ++suspensions,
                new Mark.Call(
                        new Syntax.Located(call.site(), invocation), call.result(), call.site(), call.throwsNoMore())));
        Var result = call.result();
        if (result != null && !result.intersection().isEmpty()) {
            return Mark.Slot.OUTCOME.cast(result.intersection());
        }
        return result == null || result.type().equals(Type.OBJECT)
                ? Mark.Slot.OUTCOME
                : Mark.Slot.OUTCOME.cast(result.type());
    }

    /** The outermost marks in {@code code}, in the order of evaluation. */
    private static List<Mark> marksOf(Code code) {
        List<Mark> marks = new ArrayList<>();
        replaceMarks(code, mark -> {
            marks.add(mark);
            return mark;
        });
        return marks;
    }

    private static boolean suspends(Mark mark) {
        return Usage.of(mark).suspends();
    }

    private static boolean isEarly(Mark mark) {
        return mark instanceof Mark.Operand operand
                && (operand.saving() == Mark.Saving.TYPED
                        || !Usage.of(operand.value()).written().isEmpty());
    }
}
