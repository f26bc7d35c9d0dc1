package dev.fermata.processor.write;

import static java.util.Objects.requireNonNullElse;

import com.palantir.javapoet.CodeBlock;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Label;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Var;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints statements and code. Users' text goes in as arguments, never as a format, so a dollar sign stays one. */
final class Printer {
    private final CodeBlock.Builder out = CodeBlock.builder();
    private final VariableNames names;
    private final JumpLabels labels;

    /** The variables that we declared, which have lost an intersection type. */
    private final Set<Var> declared;

    /** Whether statements share a line, as they do inside untouched text. */
    private boolean inline;

    private boolean atStart = true;

    /** Text not yet handed to JavaPoet, which is slow with many small pieces. */
    private final StringBuilder text = new StringBuilder();

    private Printer(VariableNames names, List<Stmt> statements, Set<String> words, List<Var> parameters) {
        this.names = names;
        this.labels = new JumpLabels(statements, words);
        this.declared = new HashSet<>(parameters);
    }

    static CodeBlock statements(List<Stmt> statements, VariableNames names, Set<String> words, List<Var> parameters) {
        Printer printer = new Printer(names, statements, words, parameters);
        statements.forEach(printer::statement);
        return printer.flush().add(printer.atStart ? "" : "\n").build();
    }

    static CodeBlock code(Code code, VariableNames names, List<Var> parameters) {
        Printer printer = new Printer(names, List.of(new Stmt.Evaluate(code)), Set.of(), parameters);
        printer.print(code);
        return printer.flush().build();
    }

    /** Code that has no variables. */
    static CodeBlock code(Code code) {
        return code(code, new VariableNames(Set.of(), List.of(), List.of()), List.of());
    }

    private void statement(Stmt statement) {
        if (statement instanceof Stmt.Comment s && s.trailing() && !atStart) {
            print(" ", s.text());
            return;
        }
        if (!atStart) {
            newLine();
        }
        atStart = false;
        if (statement instanceof Stmt.Comment s) {
            print(s.text());
        } else if (statement instanceof Stmt.Plain s) {
            print(s.code());
        } else if (statement instanceof Stmt.Declare s) {
            declaration(s);
        } else if (statement instanceof Stmt.Assign s) {
            print(names.of(s.variable()), " = ", s.value(), ";");
        } else if (statement instanceof Stmt.Evaluate s) {
            print(s.value(), ";");
        } else if (statement instanceof Stmt.Return s) {
            print("return ", s.value() == null ? "null" : s.value(), ";");
        } else if (statement instanceof Stmt.Jump s) {
            print(s.isContinue() ? "continue" : "break", labels.spells(s) ? " " + labels.of(s.target()) : "", ";");
        } else {
            compound(statement);
        }
    }

    private void declaration(Stmt.Declare s) {
        if (s.prefix() == null) {
            declared.add(s.variable());
        }
        print(s.prefix() == null ? s.variable().type() : s.prefix(), " ", names.of(s.variable()));
        print(s.value() == null ? "" : Code.of(" = ", s.value()), ";");
    }

    private void compound(Stmt statement) {
        if (statement instanceof Stmt.Block s) {
            label(s.label());
            if (labels.of(s.label()) != null && s.body().size() == 1 && s.body().get(0) instanceof Stmt.Try only) {
                compound(only);
            } else {
                block(s.body());
            }
        } else if (statement instanceof Stmt.If s) {
            conditional(s);
        } else if (statement instanceof Stmt.Loop s) {
            label(s.label());
            if (s.update() == null) {
                print("while (", s.condition() == null ? "true" : s.condition(), ") ");
            } else {
                print("for (; ", requireNonNullElse(s.condition(), ""), "; ", s.update(), ") ");
            }
            block(s.body());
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
        if (s.otherwise().isEmpty()
                && s.then().size() == 1
                && (s.then().get(0) instanceof Stmt.Jump || s.then().get(0) instanceof Stmt.Return)) {
            atStart = true;
            statement(s.then().get(0));
            return;
        }
        block(s.then());
        if (s.otherwise().size() == 1 && s.otherwise().get(0) instanceof Stmt.If next) {
            print(" else ");
            conditional(next);
        } else if (!s.otherwise().isEmpty()) {
            print(" else ");
            block(s.otherwise());
        }
    }

    private void selection(Stmt.Switch s) {
        label(s.label());
        print("switch (", s.selector(), ") {");
        flush().indent();
        for (Stmt.Case c : s.cases()) {
            newLine();
            print(c.constants().isEmpty() ? "default:" : Code.of("case ", Code.join(", ", c.constants()), ":"));
            indented(c.body());
        }
        flush().unindent();
        newLine();
        print("}");
    }

    private void attempt(Stmt.Try s) {
        print("try ");
        block(s.body());
        for (Stmt.Catch clause : s.catches()) {
            print(" catch (", clause.types(), " ", names.of(clause.variable()), ") ");
            block(clause.body());
        }
        if (s.finalizer() != null) {
            print(" finally ");
            block(s.finalizer());
        }
    }

    private void label(@Nullable Label label) {
        if (labels.of(label) != null) {
            print(labels.of(label) + ": ");
        }
    }

    private void block(List<Stmt> body) {
        print("{");
        indented(body);
        newLine();
        print("}");
    }

    private void indented(List<Stmt> body) {
        flush().indent();
        body.forEach(this::statement);
        flush().unindent();
    }

    private void newLine() {
        text.append(inline ? ' ' : '\n');
    }

    private CodeBlock.Builder flush() {
        if (!text.isEmpty()) {
            out.add("$L", text.toString());
            text.setLength(0);
        }
        return out;
    }

    private void print(Object... pieces) {
        for (Part part : Code.of(pieces).parts()) {
            if (part instanceof Part.Text p) {
                text.append(p.text());
            } else if (part instanceof Part.TypeUse p) {
                flush().add("$T", TypeNames.of(p.type()));
            } else if (part instanceof Part.Local p) {
                local(p);
            } else if (part instanceof Part.Closure p) {
                print(p.code());
            } else if (part instanceof Part.Match p) {
                print(p.test());
            } else if (part instanceof Part.Exit p) {
                inline(() -> exit(p.statements()));
            } else if (part instanceof Part.Sequence p) {
                // Java's one way to declare a variable inside an expression.
                print("(switch (0) { default -> {");
                inline(() -> indented(p.before()));
                print(" yield ", p.value(), "; } })");
            } else {
                throw new IllegalStateException("Not lowered: " + part.getClass());
            }
        }
    }

    private void local(Part.Local local) {
        Var variable = local.variable();
        if (local.access() == Part.Access.READ
                && declared.contains(variable)
                && !variable.intersection().isEmpty()) {
            print("((", Code.join(" & ", variable.intersection()), ") ", names.of(variable), ")");
        } else {
            print(names.of(variable));
        }
    }

    private void exit(List<Stmt> statements) {
        if (statements.size() == 1) {
            atStart = true;
            statement(statements.get(0));
        } else {
            block(statements);
        }
    }

    private void inline(Runnable printing) {
        boolean before = inline;
        inline = true;
        atStart = false;
        printing.run();
        inline = before;
    }
}
