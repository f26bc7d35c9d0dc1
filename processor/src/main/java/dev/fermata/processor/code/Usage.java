package dev.fermata.processor.code;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What some statements or code do with variables, and whether they suspend. Sets keep the order of the text. */
public final class Usage {
    private final Set<Var> read = new LinkedHashSet<>();
    private final Set<Var> written = new LinkedHashSet<>();
    private final Set<Var> declared = new LinkedHashSet<>();
    private final Set<Var> mentioned = new LinkedHashSet<>();
    private int suspensions;

    private Usage() {}

    public static Usage of(List<Stmt> statements) {
        Usage usage = new Usage();
        usage.new Collector().statements(statements);
        return usage;
    }

    public static Usage of(Stmt statement) {
        return of(List.of(statement));
    }

    public static Usage of(Code code) {
        return of(new Stmt.Evaluate(code));
    }

    public static Usage ofAll(List<? extends Code> codes) {
        return of(codes.stream().<Stmt>map(Stmt.Evaluate::new).toList());
    }

    public Set<Var> read() {
        return read;
    }

    public Set<Var> written() {
        return written;
    }

    public Set<Var> declared() {
        return declared;
    }

    public Set<Var> mentioned() {
        return mentioned;
    }

    /** The variables that are used here and declared elsewhere. */
    public List<Var> free() {
        return mentioned.stream()
                .filter(variable -> !declared.contains(variable))
                .toList();
    }

    public boolean suspends() {
        return suspensions > 0;
    }

    public int suspensions() {
        return suspensions;
    }

    private final class Collector extends Rewriter {
        @Override
        protected Var variable(Var variable, Var.Access access) {
            mentioned.add(variable);
            if (access == Var.Access.DECLARE) {
                declared.add(variable);
            }
            if (access == Var.Access.READ || access == Var.Access.UPDATE) {
                read.add(variable);
            }
            if (access == Var.Access.WRITE || access == Var.Access.UPDATE) {
                written.add(variable);
            }
            return variable;
        }

        @Override
        protected Mark.Call call(Mark.Call call) {
            suspensions++;
            return super.call(call);
        }
    }
}
