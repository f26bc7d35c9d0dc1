package dev.fermata.processor.read.scope;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Reachability;
import dev.fermata.processor.code.Stmt;
import java.util.ArrayList;
import java.util.List;

/**
 * A chain of tests, of which the first to hold chooses what runs. A test that suspends cannot follow {@code else}
 * without a level of braces, and javac's parser takes stack for every {@code else}, of which it has less left for a
 * companion than it had for the user's file. So a chain with many tests is written flat:
 *
 * <pre>
 * if (a()) x();              ladder: {
 * else if (b()) y();             if (a()) { x(); break ladder; }
 * else z();                      if (b()) { y(); break ladder; }
 *                                z();
 *                            }
 * </pre>
 */
public final class Ladder {
    /** The most tests that are written as a chain of {@code else if}. */
    public static final int LONGEST = 100;

    private static final int MOST_LEVELS = 2;

    private record Rung(Code test, List<Stmt> then) {}

    private final List<Rung> rungs = new ArrayList<>();
    private int levels;
    private int lastSuspending;

    public void add(Code test, boolean testSuspends, List<Stmt> then) {
        if (testSuspends && !rungs.isEmpty()) {
            levels++;
            lastSuspending = rungs.size();
        }
        rungs.add(new Rung(test, then));
    }

    public List<Stmt> otherwise(List<Stmt> last) {
        int flat = rungs.size() > LONGEST ? rungs.size() : levels > MOST_LEVELS ? lastSuspending : 0;
        List<Stmt> nested = last;
        for (int i = rungs.size() - 1; i >= flat; i--) {
            nested = List.of(new Stmt.If(rungs.get(i).test(), rungs.get(i).then(), nested));
        }
        if (flat == 0) {
            return nested;
        }
        Label label = new Label("ladder");
        List<Stmt> statements = new ArrayList<>();
        for (Rung rung : rungs.subList(0, flat)) {
            List<Stmt> then = new ArrayList<>(rung.then());
            then.add(Stmt.Jump.breakOut(label));
            statements.add(new Stmt.If(rung.test(), then, List.of()));
        }
        statements.addAll(nested);
        return Reachability.prune(List.of(new Stmt.Block(label, statements)));
    }
}
