package dev.fermata.processor.write;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Copied;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Position;
import dev.fermata.processor.code.Precedence;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Text;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns the model into text. It alone decides on parentheses, from the precedence of the code and what its place asks.
 * It leaves spaces to {@link Output}, escapes to {@link Literals} and qualification to {@link Imports}.
 */
final class Printer {
    private final Output out;
    private final Imports imports;
    private final VariableNames names;
    private final StatementLayout layout;

    private Printer(
            Imports imports,
            VariableNames names,
            JumpLabels labels,
            List<Var> parameters,
            Body.@Nullable Origin origin) {
        this.out = new Output(origin);
        this.imports = imports;
        this.names = names;
        this.layout = new StatementLayout(out, labels, parameters, this::print);
    }

    /** Whole lines; {@code parameters} are declared with our types, and {@code words} are no names for labels. */
    static String statements(
            List<Stmt> statements,
            Imports imports,
            VariableNames names,
            Set<String> words,
            List<Var> parameters,
            Body.@Nullable Origin origin) {
        Printer printer = new Printer(imports, names, new JumpLabels(statements, words), parameters, origin);
        printer.layout.lines(statements);
        return printer.out.toString();
    }

    static String code(
            Code code, Imports imports, VariableNames names, List<Var> parameters, Body.@Nullable Origin origin) {
        Printer printer = new Printer(
                imports, names, new JumpLabels(List.of(new Stmt.Evaluate(code)), Set.of()), parameters, origin);
        printer.print(code, Position.ANY);
        return printer.out.toString();
    }

    private void print(Code marked, Position position) {
        if (marked instanceof Syntax.Located located) {
            out.place(located.site().line(), located.site().step());
            print(located.code(), position);
            return;
        }
        Code code = marked;
        while (code instanceof Mark.Closure || code instanceof Mark.Match) {
            code = code instanceof Mark.Closure closure ? closure.code() : ((Mark.Match) code).test();
        }
        Code bare = code;
        if (position.role() == Position.Role.YIELDED) {
            out.yielded(() -> print(bare, Position.ANY));
        } else if (position.role() == Position.Role.STATEMENT && !bare.isStatementExpression()) {
            bare(Api.frames("discard", bare));
        } else if (bare.precedence().compareTo(position.loosest()) < 0
                || (position.role() == Position.Role.VALUE_ONLY && bare.isStatementExpression())) {
            list("(", List.of(bare), ")");
        } else {
            bare(bare);
        }
    }

    private void bare(Code code) {
        if (code instanceof Syntax.Located) {
            print(code, Position.ANY);
        } else if (code instanceof Syntax.Checked checked) {
            out.edge(checked.meaning(), true);
            bare(checked.code());
            out.edge(checked.meaning(), false);
        } else if (code instanceof Copied copied) {
            for (Copied.Piece piece : copied.pieces()) {
                if (piece instanceof Copied.Hole hole) {
                    print(hole.code(), hole.position());
                } else if (piece instanceof Copied.Edge edge) {
                    out.edge(edge.meaning(), edge.opens());
                } else {
                    out.add((Text) piece);
                }
            }
        } else if (code instanceof Mark.Exit exit) {
            layout.inPlaceOfOne(exit.statements());
        } else if (code instanceof Mark.Inline inline) {
            layout.inLine(inline.statements(), inline.inBlock());
        } else if (code instanceof Mark.Lines lines) {
            layout.block(lines.statements());
        } else if (code instanceof Mark.Sequence sequence) {
            // Java's one way to declare a variable inside an expression.
            out.add("switch (0) { default -> { ");
            layout.inLine(sequence.before(), false);
            out.add(" yield ");
            print(sequence.value(), Position.YIELDED);
            out.add("; } }");
        } else if (!(name(code) || primary(code) || operation(code) || construct(code))) {
            throw new IllegalStateException("Not lowered: " + code.getClass());
        }
    }

    private boolean name(Code code) {
        if (code instanceof Syntax.Literal c) {
            out.add(c.name() == null ? "" : "/* " + c.name() + " */ ");
            out.add(Literals.of(c.value()));
        } else if (code instanceof Syntax.Local c) {
            local(c.variable(), c.access());
        } else if (code instanceof Syntax.Saved c) {
            out.add("this." + names.of(c.variable()));
        } else if (code instanceof Syntax.TypeUse c) {
            out.add(imports.spell(c.type()));
        } else if (code instanceof Syntax.Home c) {
            out.add(imports.spell(c.type()));
        } else {
            return code instanceof Syntax.Nothing;
        }
        return true;
    }

    /** A variable that we declared has only one side of its intersection type. */
    private void local(Var variable, Var.Access access) {
        if (access == Var.Access.READ
                && layout.hasDeclared(variable)
                && !variable.intersection().isEmpty()) {
            out.add("(");
            cast(variable.intersection());
            out.add(names.of(variable) + ")");
        } else {
            out.add(names.of(variable));
        }
    }

    private boolean primary(Code code) {
        if (code instanceof Syntax.Member c) {
            target(c.target(), c.name());
            out.add(c.name());
        } else if (code instanceof Syntax.Call c) {
            if (c.typeArguments().isEmpty()) {
                target(c.target(), c.name());
            } else {
                target(c.target());
                list("<", c.typeArguments(), "");
                out.closeTypeArguments();
            }
            arguments(c);
        } else if (code instanceof Syntax.Reference c) {
            print(c.target(), Position.TARGET);
            out.add("::" + c.name());
        } else if (code instanceof Syntax.New c) {
            creation(imports.spell(c.type()), c);
        } else if (code instanceof Syntax.Enclosed c) {
            target(c.outer());
            if (c.creation() instanceof Syntax.New inner) {
                creation(((Type.Named) inner.type()).simpleName(), inner);
            } else {
                bare(c.creation());
            }
        } else if (code instanceof Syntax.NewArray c) {
            out.add("new " + imports.spell(c.type()) + " ");
            print(c.initializer(), Position.ANY);
        } else if (code instanceof Syntax.Elements c) {
            list("{", c.elements(), "}");
        } else if (code instanceof Syntax.Index c) {
            print(c.array(), Position.TARGET);
            list("[", List.of(c.index()), "]");
        } else {
            return false;
        }
        return true;
    }

    private boolean operation(Code code) {
        if (code instanceof Syntax.Cast c) {
            cast(c.types());
            print(c.operand(), Position.castOperand(c.types().get(0) instanceof Type.Primitive));
        } else if (code instanceof Syntax.Unary c) {
            Operator operator = c.operator();
            boolean isPostfix = operator.precedence() == Precedence.POSTFIX;
            out.add(isPostfix ? "" : operator.symbol());
            print(c.operand(), operator.assigns() ? operator.left() : operator.right());
            out.add(isPostfix ? operator.symbol() : "");
        } else if (code instanceof Syntax.Binary c) {
            print(c.left(), c.operator().left());
            out.add(" " + c.operator().symbol() + " ");
            print(c.right(), c.operator().right());
        } else if (code instanceof Syntax.Binding c) {
            print(c.subject(), Position.atLeast(Precedence.RELATIONAL));
            list(" instanceof ", List.of(c.type()), " ");
            print(c.variable(), Position.ANY);
        } else if (code instanceof Syntax.Conditional c) {
            print(c.condition(), Position.atLeast(Precedence.OR));
            list(" ? ", List.of(c.then()), " : ");
            print(c.otherwise(), Position.atLeast(Precedence.CONDITIONAL));
        } else {
            return false;
        }
        return true;
    }

    private boolean construct(Code code) {
        if (code instanceof Syntax.Lambda c) {
            boolean isOne = c.parameters().size() == 1;
            list(isOne ? "" : "(", c.parameters(), isOne ? " -> " : ") -> ");
            print(c.body(), Position.ANY);
        } else if (code instanceof Syntax.Rules c) {
            list("switch (", List.of(c.selector()), ") {");
            out.indented(() -> c.rules().forEach(this::rule));
            out.add("\n}");
        } else if (code instanceof Syntax.GuardedLabel c) {
            list(imports.spell(Type.OBJECT) + " ", List.of(c.variable()), " when ");
            print(c.guard(), Position.atLeast(Precedence.OR));
        } else if (code instanceof Syntax.DefaultCase c) {
            list(
                    (c.afterBreak() ? "break; " : "") + (c.isRule() ? "default -> throw " : "default: throw "),
                    List.of(c.thrown()),
                    "; ");
        } else if (code instanceof Syntax.Returned c) {
            list("return ", List.of(c.value()), ";");
        } else if (code instanceof Syntax.CatchAll c) {
            list(" catch (" + imports.spell(Type.THROWABLE) + " ", List.of(c.variable()), ") ");
            print(c.block(), Position.ANY);
        } else if (code instanceof Syntax.Resource c) {
            list("var ", List.of(c.variable()), " = ");
            print(c.value(), Position.ANY);
        } else if (code instanceof Syntax.Synchronized c) {
            list("synchronized (", List.of(c.lock()), ") ");
            print(c.block(), Position.ANY);
        } else if (code instanceof Syntax.Constructor c) {
            list(c.className() + "() { ", List.of(c.call()), "; } ");
        } else {
            return false;
        }
        return true;
    }

    /** Several lambdas each get a line. */
    private void arguments(Syntax.Call call) {
        List<Code> arguments = call.arguments();
        if (arguments.size() < 2 || !arguments.stream().allMatch(Syntax.Lambda.class::isInstance)) {
            list(call.name() + "(", arguments, ")");
            return;
        }
        out.add(call.name() + "(");
        out.indented(() -> out.indented(() -> {
            for (int i = 0; i < arguments.size(); i++) {
                list("\n", List.of(arguments.get(i)), i + 1 < arguments.size() ? "," : ")");
            }
        }));
    }

    private void rule(Syntax.Rule rule) {
        if (rule.labels() == null) {
            out.add("\ndefault -> ");
        } else {
            list("\ncase ", List.of(rule.labels()), rule.isDefault() ? ", default -> " : " -> ");
        }
        Code value = rule.value();
        if (value != null && rule.effects().isEmpty()) {
            list("", List.of(value), ";");
            return;
        }
        out.add("{ ");
        for (Code effect : rule.effects()) {
            print(effect, Position.STATEMENT);
            out.add("; ");
        }
        if (value != null) {
            out.add("yield ");
            print(value, Position.YIELDED);
            out.add("; ");
        }
        out.add("}");
    }

    private void creation(String type, Syntax.New creation) {
        list("new " + type + (creation.diamond() ? "<>(" : "("), creation.arguments(), ")");
    }

    private void cast(List<Type> types) {
        out.add(types.stream().map(imports::spell).collect(Collectors.joining(" & ", "(", ") ")));
    }

    private void target(@Nullable Code target, String member) {
        target(target instanceof Syntax.Home home && imports.isInScope(home, member) ? null : target);
    }

    private void target(@Nullable Code target) {
        if (target != null) {
            print(target, Position.TARGET);
            out.add(".");
        }
    }

    private void list(String opening, List<Code> elements, String closing) {
        out.add(opening);
        for (int i = 0; i < elements.size(); i++) {
            out.add(i == 0 ? "" : ", ");
            print(elements.get(i), Position.ANY);
        }
        out.add(closing);
    }
}
