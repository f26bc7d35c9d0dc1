package dev.fermata.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives lambdas, local classes and guards a final copy of each hoisted variable, which is no longer effectively final.
 *
 * <pre>
 * run(() -> print(name));      String finalName = name;
 *                              run(() -> print(finalName));
 * </pre>
 *
 * The copy is made before the statement, or at the closure itself if the statement assigns the variable or can be
 * entered by a resume.
 */
final class Captures extends Rewriter {
    private final Set<Var> hoisted;
    private @Nullable Current current;

    private record Current(Stmt statement, Map<Var, Var> copies) {}

    private Captures(Set<Var> hoisted) {
        this.hoisted = hoisted;
    }

    static List<Stmt> run(List<Stmt> statements, Set<Var> hoisted) {
        return new Captures(hoisted).statements(statements);
    }

    /** The variables that the closures in {@code statements} may capture, the receiver included. */
    static Set<Var> in(List<Stmt> statements) {
        Set<Var> captured = new HashSet<>();
        new Rewriter() {
            @Override
            protected Code mark(Mark mark) {
                if (mark instanceof Mark.Closure closure) {
                    captured.addAll(Usage.of(closure.code()).free());
                    return mark;
                }
                return super.mark(mark);
            }
        }.statements(statements);
        return captured;
    }

    @Override
    protected List<Stmt> statement(Stmt statement) {
        Current outer = current;
        Current site = new Current(statement, new LinkedHashMap<>());
        current = site;
        List<Stmt> rebuilt = super.statement(statement);
        current = outer;
        return Stream.concat(declarations(site.copies()).stream(), rebuilt.stream())
                .toList();
    }

    @Override
    protected Code mark(Mark mark) {
        if (!(mark instanceof Mark.Closure closure)) {
            return super.mark(mark);
        }
        List<Var> captured =
                closure.captured().stream().filter(hoisted::contains).toList();
        if (captured.isEmpty()) {
            return code(closure.code());
        }
        Current site = requireNonNull(current);
        Usage usage = Usage.of(site.statement());
        boolean early = (site.statement() instanceof Stmt.Suspend || !usage.suspends())
                && Collections.disjoint(usage.written(), captured);
        Map<Var, Var> copies = early ? site.copies() : new LinkedHashMap<>();
        captured.forEach(variable ->
                copies.computeIfAbsent(variable, v -> v.copy("final" + Names.capitalized(v.name()))));
        Code code = code(Rewriter.substitute(closure.code(), copies));
        if (early) {
            return code;
        }
        if (closure.form() == Mark.Form.EXPRESSION) {
            return new Mark.Sequence(declarations(copies), code.cast(closure.cast()));
        }
        List<Stmt> inline = new ArrayList<>(declarations(copies));
        inline.add(new Stmt.Plain(code, true));
        return new Mark.Inline(inline, closure.form() == Mark.Form.STATEMENT);
    }

    private static List<Stmt> declarations(Map<Var, Var> copies) {
        return copies.entrySet().stream()
                .<Stmt>map(
                        copy -> new Stmt.Declare(copy.getValue(), copy.getKey().read()))
                .toList();
    }
}
