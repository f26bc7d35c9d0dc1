package dev.fermata.processor.lower;

import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Rewriter;
import dev.fermata.processor.model.Stmt;
import java.util.List;

/** A rough measure of how much code a machine is: its characters, with a few for each name and statement. */
public final class Weight extends Rewriter {
    private static final int PER_ITEM = 2;

    private int total;

    private Weight() {}

    public static int of(Machine machine) {
        Weight weight = new Weight();
        weight.statements(machine.statements());
        return weight.total;
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        total += PER_ITEM;
        return super.statement(statement);
    }

    @Override
    public Code code(Code code) {
        code.parts()
                .forEach(part -> total +=
                        part instanceof Part.Text text ? text.text().strip().length() : PER_ITEM);
        return super.code(code);
    }
}
