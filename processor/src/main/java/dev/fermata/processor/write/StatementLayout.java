package dev.fermata.processor.write;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Copied;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Position;
import dev.fermata.processor.code.Precedence;
import dev.fermata.processor.code.Reachability;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Text;
import dev.fermata.processor.code.Var;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The printer's half for statements: keywords, braces and lines. */
final class StatementLayout {
    /** About how many characters may follow an {@code if} on its line, and how many a name has. */
    private static final int SHORT = 50;

    private static final int NAME = 8;

    private final Output out;
    private final JumpLabels labels;
    private final BiConsumer<Code, Position> printer;

    /** The variables that are declared with a type of ours. */
    private final Set<Var> declared;

    /** Whether statements share a line, as they do inside the author's text. */
    private boolean inline;

    StatementLayout(Output out, JumpLabels labels, List<Var> parameters, BiConsumer<Code, Position> printer) {
        this.out = out;
        this.labels = labels;
        this.printer = printer;
        this.declared = new HashSet<>(parameters);
    }

    boolean hasDeclared(Var variable) {
        return declared.contains(variable);
    }

    void lines(List<Stmt> statements) {
        sequence(statements);
        out.add(statements.isEmpty() ? "" : "\n");
    }

    /** Statements where the grammar has room for one, perhaps before an {@code else}. */
    void inPlaceOfOne(List<Stmt> statements) {
        inLine(statements, !isOneExit(statements));
    }

    void inLine(List<Stmt> statements, boolean inBlock) {
        boolean before = inline;
        // A ladder is too long for one line.
        inline = statements.stream()
                .noneMatch(s -> s instanceof Stmt.If first && !first.otherwise().isEmpty());
        if (inBlock) {
            block(statements);
        } else {
            sequence(statements);
        }
        inline = before;
    }

    private void sequence(List<Stmt> statements) {
        for (int i = 0; i < statements.size(); i++) {
            if (i > 0) {
                separate(statements.get(i));
            }
            statement(statements.get(i));
        }
    }

    private void separate(Stmt next) {
        boolean trails = next instanceof Stmt.Comment comment && comment.trailing() && !out.isInLineComment();
        out.add(inline || trails ? " " : "\n");
    }

    private void statement(Stmt statement) {
        if (statement instanceof Stmt.Comment s) {
            comment(s);
        } else if (statement instanceof Stmt.Plain s) {
            print("", s.code(), "");
        } else if (statement instanceof Stmt.Declare s) {
            declaration(s);
        } else if (statement instanceof Stmt.Assign s) {
            print("", s.variable().assign(s.value()), ";");
        } else if (statement instanceof Stmt.Evaluate s) {
            printer.accept(s.value(), Position.STATEMENT);
            out.add(";");
        } else if (statement instanceof Stmt.Return s) {
            print("return ", requireNonNullElse(s.value(), Code.literal(null)), ";");
        } else if (statement instanceof Stmt.Throw s) {
            print("throw ", s.value(), ";");
        } else if (statement instanceof Stmt.Jump s) {
            out.add((s.isContinue() ? "continue" : "break") + (labels.spells(s) ? " " + labels.of(s.target()) : "")
                    + ";");
        } else {
            compound(statement);
        }
    }

    private void comment(Stmt.Comment comment) {
        Text authors = comment.authors();
        if (authors != null) {
            out.add(authors);
        } else if (!comment.note().isEmpty()) {
            out.addLineComment(comment.note());
        }
    }

    private void declaration(Stmt.Declare s) {
        Code prefix = s.prefix();
        if (prefix == null) {
            declared.add(s.variable());
        }
        print("", prefix == null ? s.variable().type().use() : prefix, " ");
        Code name = s.variable().use(Var.Access.DECLARE);
        Code value = s.value();
        print("", value == null ? name : name.with(Operator.ASSIGNMENT, value), ";");
    }

    private void compound(Stmt statement) {
        if (statement instanceof Stmt.Block s) {
            label(s.label());
            if (s.body().size() == 1 && s.body().get(0) instanceof Stmt.Try only) {
                attempt(only);
            } else {
                block(s.body());
            }
        } else if (statement instanceof Stmt.If s) {
            conditional(s);
        } else if (statement instanceof Stmt.Loop s) {
            loop(s);
        } else if (statement instanceof Stmt.Switch s) {
            selection(s);
        } else if (statement instanceof Stmt.Try s) {
            attempt(s);
        } else {
            throw new IllegalStateException("Not lowered: " + statement.getClass());
        }
    }

    private void conditional(Stmt.If s) {
        print("if (", s.condition(), ") ");
        if (s.otherwise().isEmpty() && (isOneExit(s.then()) || isOneShortStep(s.then()))) {
            statement(s.then().get(0));
            return;
        }
        block(s.then());
        if (s.otherwise().size() == 1 && s.otherwise().get(0) instanceof Stmt.If next) {
            out.add(" else ");
            conditional(next);
        } else if (!s.otherwise().isEmpty()) {
            out.add(" else ");
            block(s.otherwise());
        }
    }

    private static boolean isOneExit(List<Stmt> statements) {
        return statements.size() == 1
                && (statements.get(0) instanceof Stmt.Jump
                        || statements.get(0) instanceof Stmt.Return
                        || statements.get(0) instanceof Stmt.Throw);
    }

    private static boolean isOneShortStep(List<Stmt> statements) {
        Code code = statements.size() != 1
                ? null
                : statements.get(0) instanceof Stmt.Assign s
                        ? s.value()
                        : statements.get(0) instanceof Stmt.Evaluate s ? s.value() : null;
        return code != null && roughWidth(code) <= SHORT;
    }

    /** Counts the author's characters, and guesses at each name. */
    private static int roughWidth(Code code) {
        int[] width = {0};
        new Rewriter() {
            @Override
            public Code code(Code part) {
                if (part instanceof Copied copied) {
                    for (Copied.Piece piece : copied.pieces()) {
                        String text = piece instanceof Text own ? own.characters() : "";
                        width[0] += text.contains("\n") ? SHORT + 1 : text.length();
                    }
                } else if (!(part instanceof Syntax.Located || part instanceof Syntax.Checked)) {
                    width[0] += NAME;
                }
                return super.code(part);
            }
        }.code(code);
        return width[0];
    }

    private void loop(Stmt.Loop s) {
        label(s.label());
        if (s.update().isEmpty()) {
            print("while (", requireNonNullElse(s.condition(), Code.literal(true)), ") ");
        } else {
            print("for (; ", requireNonNullElse(s.condition(), new Syntax.Nothing()), "; ");
            for (int i = 0; i < s.update().size(); i++) {
                printer.accept(s.update().get(i), Position.STATEMENT);
                out.add(i + 1 < s.update().size() ? ", " : ") ");
            }
        }
        block(s.body());
    }

    private void selection(Stmt.Switch s) {
        label(s.label());
        print("switch (", s.selector(), ") {");
        // Rules mean the same only if javac can tell that no case runs on.
        boolean asRules = s.cases().stream().allMatch(c -> c.isRule() && !Reachability.completes(c.body()));
        out.indented(() -> {
            for (Stmt.Case c : s.cases()) {
                newLine();
                for (int i = 0; i < c.constants().size(); i++) {
                    out.add(i == 0 ? "case " : ", ");
                    printer.accept(c.constants().get(i), Position.atLeast(Precedence.CONDITIONAL));
                }
                out.add((c.constants().isEmpty() ? "default" : "") + (asRules ? " -> " : ":"));
                if (asRules) {
                    rule(c.body(), s.label());
                } else {
                    indented(c.body());
                }
            }
        });
        newLine();
        out.add("}");
    }

    /** The break that ends a case goes without saying, and the comments after it follow the rule. */
    private void rule(List<Stmt> body, Label label) {
        int end = body.size();
        while (body.get(end - 1) instanceof Stmt.Comment) {
            end--;
        }
        boolean breaks = body.get(end - 1).equals(Stmt.Jump.breakOut(label));
        List<Stmt> statements = body.subList(0, breaks ? end - 1 : body.size());
        if (isOneShortStep(statements) || (statements.size() == 1 && statements.get(0) instanceof Stmt.Throw)) {
            statement(statements.get(0));
        } else {
            block(statements);
        }
        for (Stmt comment : body.subList(breaks ? end : body.size(), body.size())) {
            separate(comment);
            statement(comment);
        }
    }

    private void attempt(Stmt.Try s) {
        out.add("try ");
        block(s.body());
        for (Stmt.Catch clause : s.catches()) {
            print(" catch (", clause.types(), " ");
            print("", clause.variable().use(Var.Access.DECLARE), ") ");
            block(clause.body());
        }
        List<Stmt> finalizer = s.finalizer();
        if (finalizer != null) {
            out.add(" finally ");
            block(finalizer);
        }
    }

    private void label(@Nullable Label label) {
        if (labels.of(label) != null) {
            out.add(labels.of(label) + ": ");
        }
    }

    void block(List<Stmt> body) {
        out.add("{");
        indented(body);
        newLine();
        out.add("}");
    }

    private void indented(List<Stmt> body) {
        if (!body.isEmpty()) {
            out.indented(() -> {
                separate(body.get(0));
                sequence(body);
            });
        }
    }

    private void newLine() {
        out.add(inline ? " " : "\n");
    }

    private void print(String before, Code code, String after) {
        out.add(before);
        printer.accept(code, Position.ANY);
        out.add(after);
    }
}
