package dev.fermata.processor.lower;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Copied;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Text;
import dev.fermata.processor.model.Machine;
import java.util.List;

/** Guesses, on the safe side, whether a machine could pass the JVM's limits for one method: 64 KB of code, and 255 slots of parameters. */
public final class Weight extends Rewriter {
    private static final int LIMIT = 65_535;

    /** An element of an array initializer takes the most: a copy, an index, a value and a store. */
    private static final int MOST_BYTES_PER_WORD = 8;

    /** javac copies a finalizer to each way out of its {@code try}. */
    private static final int COPIES_OF_A_FINALIZER = 8;

    /** A constructor has 254 slots for the parameters, of which each may take two, and the continuation. */
    private static final int SAFE_PARAMETERS = 126;

    private long words;
    private int copies = 1;

    private Weight() {}

    public static boolean mayBeTooLarge(Machine machine) {
        return mostBytes(machine.statements()) > LIMIT
                || machine.source().parameters().size() > SAFE_PARAMETERS;
    }

    /** Whether a body may come near the 8,000 bytes past which HotSpot does not compile a method. */
    static boolean isLarge(List<Stmt> statements) {
        return mostBytes(statements) > LIMIT / 4;
    }

    private static long mostBytes(List<Stmt> statements) {
        Weight weight = new Weight();
        weight.statements(statements);
        return weight.words * MOST_BYTES_PER_WORD;
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        words += copies;
        if (statement instanceof Stmt.Try s && s.finalizer() != null) {
            copies += COPIES_OF_A_FINALIZER;
            statements(s.finalizer());
            copies -= COPIES_OF_A_FINALIZER;
        }
        return super.statement(statement);
    }

    @Override
    public Code code(Code code) {
        long own = code instanceof Copied ? 0 : 1;
        boolean hasFinalizer = false;
        for (Copied.Piece piece : code instanceof Copied copied ? copied.pieces() : List.<Copied.Piece>of()) {
            if (piece instanceof Text text) {
                own += text.words();
                hasFinalizer |= text.hasFinally();
            }
        }
        words += own * copies * (hasFinalizer ? COPIES_OF_A_FINALIZER : 1);
        return super.code(code);
    }
}
