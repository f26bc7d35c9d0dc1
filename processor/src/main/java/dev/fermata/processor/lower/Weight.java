package dev.fermata.processor.lower;

import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Rewriter;
import dev.fermata.processor.model.Stmt;
import java.util.List;
import java.util.regex.Pattern;

/** Guesses, on the safe side, whether a machine could pass the JVM's limit of 64 KB of code in a method. */
public final class Weight extends Rewriter {
    private static final int LIMIT = 65_535;

    /** An element of an array initializer takes the most: a copy, an index, a value and a store. */
    private static final int MOST_BYTES_PER_WORD = 8;

    /** javac copies a finalizer to each way out of its {@code try}. */
    private static final int COPIES_OF_A_FINALIZER = 8;

    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}++");

    private long words;
    private int copies = 1;

    private Weight() {}

    public static boolean mayBeTooLarge(Machine machine) {
        Weight weight = new Weight();
        weight.statements(machine.statements());
        return weight.words * MOST_BYTES_PER_WORD > LIMIT;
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
        long own = 0;
        boolean hasFinalizer = false;
        for (Part part : code.parts()) {
            own += part instanceof Part.Text text
                    ? WORD.matcher(text.text()).results().count()
                    : part instanceof Part.Local ? 1 : 0;
            hasFinalizer |= part instanceof Part.Text text && text.text().contains("finally");
        }
        words += own * copies * (hasFinalizer ? COPIES_OF_A_FINALIZER : 1);
        return super.code(code);
    }
}
