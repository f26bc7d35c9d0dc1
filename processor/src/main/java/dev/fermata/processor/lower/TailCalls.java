package dev.fermata.processor.lower;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import java.util.List;

/** Recognises a body whose every suspension is its last act, and lets it hand its own continuation on. */
final class TailCalls {
    private TailCalls() {}

    static boolean areAll(List<Stmt> statements, Type returns) {
        return areAll(statements, returns.equals(Type.VOID));
    }

    /** {@code ends} tells whether a void method returns when these statements complete. */
    private static boolean areAll(List<Stmt> all, boolean ends) {
        List<Stmt> statements =
                all.stream().filter(s -> !(s instanceof Stmt.Comment)).toList();
        for (int i = 0; i < statements.size(); i++) {
            Stmt statement = statements.get(i);
            boolean tail;
            if (statement instanceof Stmt.Suspend s) {
                Stmt taker = statements.get(++i);
                // Only a frame can tell a trace which step it waits for.
                tail = s.call().site().step() == null
                        && (taker instanceof Stmt.Return
                                || (s.call().result() == null && returnsAfter(statements, i, ends)));
            } else if (statement instanceof Stmt.Block s) {
                tail = areAll(s.body(), returnsAfter(statements, i, ends));
            } else if (statement instanceof Stmt.If s) {
                tail = areAll(s.then(), returnsAfter(statements, i, ends))
                        && areAll(s.otherwise(), returnsAfter(statements, i, ends));
            } else if (statement instanceof Stmt.Loop s) {
                tail = areAll(s.body(), false);
            } else if (statement instanceof Stmt.Switch s) {
                boolean after = returnsAfter(statements, i, ends);
                tail = s.cases().stream()
                        .allMatch(c -> areAll(after ? breakAsReturn(c.body(), s.label()) : c.body(), false));
            } else {
                tail = !(statement instanceof Stmt.Try) || !Usage.of(statement).suspends();
            }
            if (!tail) {
                return false;
            }
        }
        return true;
    }

    private static List<Stmt> breakAsReturn(List<Stmt> body, Label label) {
        return body.stream()
                .map(s -> s.equals(Stmt.Jump.breakOut(label)) ? new Stmt.Return(null) : s)
                .toList();
    }

    private static boolean returnsAfter(List<Stmt> statements, int index, boolean ends) {
        return index + 1 == statements.size()
                ? ends
                : statements.get(index + 1) instanceof Stmt.Return r && r.value() == null;
    }

    /** Turns each call and the statement that takes its outcome into one return. */
    static List<Stmt> forward(List<Stmt> statements, Var completion) {
        return new Rewriter() {
            private boolean takerIsNext;

            @Override
            protected List<Stmt> statement(Stmt statement) {
                if (takerIsNext) {
                    takerIsNext = false;
                    return List.of();
                }
                if (statement instanceof Stmt.Suspend s) {
                    Stmt forwarded = new Stmt.Return(code(s.call().invocation()));
                    takerIsNext = true;
                    return List.of(forwarded);
                }
                return super.statement(statement);
            }

            @Override
            protected Code mark(Mark mark) {
                return mark == Mark.Slot.CONTINUATION ? completion.read() : super.mark(mark);
            }
        }.statements(statements);
    }
}
