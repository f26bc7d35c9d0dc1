package dev.fermata.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Rewriter;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Usage;
import dev.fermata.processor.model.Var;
import java.util.ArrayList;
import java.util.HashSet;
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
        if (statement instanceof Stmt.Evaluate s && s.value().sole() instanceof Part.Call call) {
            suspend(call);
            own.add(new Stmt.Evaluate(Code.of(Part.Slot.OUTCOME)));
        } else if (statement instanceof Stmt.Evaluate s
                && s.value().sole() instanceof Part.Sequence sequence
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
        return value.sole() instanceof Part.Call call ? suspend(call) : code(value);
    }

    @Override
    public Code code(Code code) {
        List<Part> parts = code.parts();
        int last = parts.size() - 1;
        while (last >= 0 && !suspends(parts.get(last))) {
            last--;
        }
        return spill(parts, last);
    }

    /** Evaluates the operands before {@code last} into temporaries. */
    private Code spill(List<Part> parts, int last) {
        List<Code> rest = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            if (part instanceof Part.Operand operand) {
                rest.add(
                        i < last
                                ? save(operand, parts.subList(i + 1, Math.min(last + 1, parts.size())))
                                : code(operand.value()));
            } else if (part instanceof Part.Call call) {
                Var result = requireNonNull(call.result());
                rest.add(declare(result, suspend(call)));
            } else if (part instanceof Part.Sequence sequence && i <= last && suspends(part)) {
                List<Stmt> before = statements(sequence.before());
                out.addAll(before);
                rest.add(code(sequence.value()));
            } else if (part instanceof Part.Match || part instanceof Part.Closure) {
                rest.add(i <= last ? part(part) : Code.of(part));
            } else {
                rest.add(Code.of(part));
            }
        }
        return Code.join("", rest);
    }

    private Code save(Part.Operand operand, List<Part> later) {
        Code value = code(operand.value());
        return switch (operand.saving()) {
            case NEEDLESS -> value;
            case VALUE -> isSteady(value, later) ? value : declare(operand.temporary(), value);
            case TYPED -> declare(operand.temporary(), value);
            case TEXT -> declare(operand.temporary(), Code.of("\"\" + (", value, ")"));
            case NON_NULL -> {
                Code saved = isSteady(value, later) ? value : declare(operand.temporary(), value);
                out.add(new Stmt.Evaluate(Code.of(Api.OBJECTS, ".requireNonNull(", saved, ")")));
                yield saved;
            }
        };
    }

    private boolean isSteady(Code value, List<Part> later) {
        return value.sole() instanceof Part.Local local
                && (temporaries.contains(local.variable())
                        || !Usage.of(new Code(later)).written().contains(local.variable()));
    }

    private Code declare(Var temporary, Code value) {
        temporaries.add(temporary);
        out.add(new Stmt.Declare(temporary, value));
        return temporary.read();
    }

    /** Emits the call and gives the code that takes its value. */
    private Code suspend(Part.Call call) {
        // Locals are saved before the call is made, so an argument that assigns one must be evaluated earlier still.
        List<Part> parts = call.invocation().parts();
        int last = parts.size() - 1;
        while (last >= 0 && !suspends(parts.get(last)) && !isEarly(parts.get(last))) {
            last--;
        }
        Code invocation = spill(parts, last >= 0 && isEarly(parts.get(last)) ? last + 1 : last);
        out.add(new Stmt.Suspend(
                ++suspensions, new Part.Call(invocation, call.result(), call.site(), call.forwardable())));
        Var result = call.result();
        if (result == null) {
            return Code.of(Part.Slot.OUTCOME);
        }
        if (!result.intersection().isEmpty()) {
            return Code.of("(", Code.join(" & ", result.intersection()), ") ", Part.Slot.OUTCOME);
        }
        return result.type().equals(Type.OBJECT)
                ? Code.of(Part.Slot.OUTCOME)
                : Code.cast(result.type(), Part.Slot.OUTCOME);
    }

    private static boolean suspends(Part part) {
        return !(part instanceof Part.Text) && Usage.of(Code.of(part)).suspends();
    }

    private static boolean isEarly(Part part) {
        return part instanceof Part.Operand operand
                && (operand.saving() == Part.Saving.TYPED
                        || !Usage.of(operand.value()).written().isEmpty());
    }
}
