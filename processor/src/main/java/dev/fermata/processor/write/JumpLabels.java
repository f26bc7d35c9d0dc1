package dev.fermata.processor.write;

import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.model.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the jumps that need a label, and names those labels. */
final class JumpLabels extends Rewriter {
    private final Set<Stmt.Jump> labelled = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Label, String> assigned = new HashMap<>();
    private final Names names;
    private @Nullable Label innermostBreak;
    private @Nullable Label innermostLoop;

    JumpLabels(List<Stmt> statements, Set<String> words) {
        names = new Names(words);
        statements(statements);
    }

    /** The name of a label, or null if no jump spells it. */
    @Nullable
    String of(@Nullable Label label) {
        return assigned.get(label);
    }

    boolean spells(Stmt.Jump jump) {
        return labelled.contains(jump);
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        Label outerBreak = innermostBreak;
        Label outerLoop = innermostLoop;
        if (statement instanceof Stmt.Loop s) {
            innermostBreak = s.label();
            innermostLoop = s.label();
        } else if (statement instanceof Stmt.Switch s) {
            innermostBreak = s.label();
        } else if (statement instanceof Stmt.Jump s
                && !(s.bare() && s.target() == (s.isContinue() ? innermostLoop : innermostBreak))) {
            labelled.add(s);
            assigned.computeIfAbsent(s.target(), label -> label.isUsers() ? label.name() : names.invent(label.name()));
        }
        super.statement(statement);
        innermostBreak = outerBreak;
        innermostLoop = outerLoop;
        return List.of();
    }
}
