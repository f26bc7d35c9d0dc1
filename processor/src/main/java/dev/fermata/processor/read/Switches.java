package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Label;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Rewriter;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Usage;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings each switch that suspends in a case into one form: constant labels, with fall-through. A switch with patterns
 * or without a default that it needs is split in two, since a resume must not match again:
 *
 * <pre>
 * switch (shape) {                     switch (shape) { case Circle matched -> { c = matched; branch = 0; } ... }
 *     case Circle c -> draw(c);        switch (branch) { case 0: draw(c); break; ... }
 * </pre>
 */
final class Switches {
    private final Reading in;

    Switches(Reading in) {
        this.in = in;
    }

    /** A switch inside other code; null if it needs no change. */
    @Nullable
    Code inPlace(Tree tree) {
        Cases cases = tree instanceof SwitchTree t
                ? new Cases(in, t.getExpression(), t.getCases())
                : new Cases(
                        in, ((SwitchExpressionTree) tree).getExpression(), ((SwitchExpressionTree) tree).getCases());
        if (in.tree.anySuspends(cases.cases())) {
            Var value = in.variables.temporary("chosen", in.tree.type(tree), tree);
            in.jumps.yields(tree, value);
            List<Stmt> statements = new ArrayList<>(List.of(new Stmt.Declare(value, null)));
            statements.addAll(lower(tree, cases, value));
            return Code.of(new Part.Sequence(statements, value.read()));
        }
        return cases.cases().stream().allMatch(c -> cases.guard(c) == null)
                ? null
                : guarded(in.splicer.splice(tree), cases, tree instanceof SwitchTree);
    }

    List<Stmt> statement(SwitchTree tree) {
        return lower(tree, new Cases(in, tree.getExpression(), tree.getCases()), null);
    }

    /** A guard, like a lambda, may use only variables that are effectively final. */
    private Code guarded(Code code, Cases cases, boolean isStatement) {
        Set<Var> inGuards = cases.cases().stream()
                .map(cases::guard)
                .filter(Objects::nonNull)
                .flatMap(guard -> Javac.descendants(guard).stream())
                .filter(tree -> tree instanceof IdentifierTree && in.variables.isLocal(in.tree.element(tree)))
                .map(tree -> in.variables.usedBy((IdentifierTree) tree))
                .collect(Collectors.toSet());
        Usage usage = Usage.of(code);
        List<Var> captured = usage.free().stream()
                .filter(variable -> inGuards.contains(variable) && usage.read().contains(variable))
                .toList();
        if (!Collections.disjoint(captured, usage.written())) {
            throw in.refusal(
                    Problem.UNSUPPORTED,
                    cases.selector(),
                    "This selector assigns a variable that a guard uses. Assign it in a statement before the switch.");
        }
        return Code.of(
                new Part.Closure(code, isStatement ? Part.Form.STATEMENT : Part.Form.EXPRESSION, captured, Code.EMPTY));
    }

    private List<Stmt> lower(Tree tree, Cases cases, @Nullable Var value) {
        Label label = in.jumps.labelOf(tree, "selection");
        ExpressionTree written = Javac.unparenthesized(cases.selector());
        Var selector = in.variables.temporary("selector", in.tree.type(written), written);
        List<Stmt> out = new ArrayList<>(List.of(new Stmt.Declare(selector, in.code(written))));
        boolean direct = !cases.isEnhanced() && (value == null || cases.hasDefault());
        Var branch = new Var("branch", Type.INT);
        if (!direct) {
            out.addAll(
                    cases.cases().stream().anyMatch(c -> in.tree.anySuspends(cases.header(c)))
                            ? testInTurn(cases, selector, branch)
                            : testAtOnce(cases, selector, branch, value != null));
        }
        List<Stmt.Case> lowered = new ArrayList<>();
        for (int i = 0; i < cases.cases().size(); i++) {
            CaseTree each = cases.cases().get(i);
            int end = i + 1 < cases.cases().size() ? in.text.start(cases.cases().get(i + 1)) : in.text.end(tree) - 1;
            List<Stmt> body = body(tree, cases, each, end, label, value);
            lowered.add(
                    direct
                            ? new Stmt.Case(
                                    each.getExpressions().stream().map(in::code).toList(), body)
                            : Stmt.Case.of(i, body));
        }
        out.add(new Stmt.Switch(label, (direct ? selector : branch).read(), lowered));
        return out;
    }

    private List<Stmt> body(Tree whole, Cases cases, CaseTree tree, int end, Label label, @Nullable Var value) {
        if (tree.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
            List<Tree> header = cases.header(tree);
            return in.statements.list(
                    tree.getStatements(),
                    header.isEmpty() ? in.text.start(tree) : in.text.end(header.get(header.size() - 1)),
                    end,
                    true);
        }
        List<Stmt> body = new ArrayList<>(
                tree.getBody() instanceof StatementTree statement
                        ? in.statements.scoped(statement)
                        : List.of(in.operators.assign(
                                requireNonNull(value), in.tree.type(whole), (ExpressionTree) tree.getBody())));
        body.add(Stmt.Jump.breakOut(label));
        body.addAll(in.statements.list(List.of(), in.text.end(tree), end, false));
        return body;
    }

    /** The user's own labels choose the branch, so javac matches, and fails to, exactly as it would have. */
    private List<Stmt> testAtOnce(Cases cases, Var selector, Var branch, boolean isExpression) {
        List<Stmt> out = new ArrayList<>();
        List<Object> text = new ArrayList<>(List.of(Code.of("switch (", selector, ") {")));
        for (int i = 0; i < cases.cases().size(); i++) {
            CaseTree each = cases.cases().get(i);
            List<Tree> header = cases.header(each);
            Code labels = header.isEmpty()
                    ? Code.of("default")
                    : Code.of(
                            "case ",
                            in.splicer.range(
                                    in.text.start(header.get(0)), in.text.end(header.get(header.size() - 1)), header),
                            cases.isDefault(each) ? ", default" : "");
            Map<Var, Var> fresh = new HashMap<>();
            Code stores = Code.EMPTY;
            for (Var binding : usedBindings(each, header)) {
                Var matched = binding.copy("matched" + Names.capitalized(binding.name()));
                fresh.put(binding, matched);
                out.add(new Stmt.Declare(binding, null));
                stores = Code.of(stores, new Part.Local(binding, Part.Access.WRITE), " = ", matched, "; ");
            }
            Code choose = isExpression
                    ? Code.of("yield " + i)
                    : Code.of(new Part.Local(branch, Part.Access.WRITE), " = " + i);
            text.add(Code.of("\n    ", Rewriter.substitute(labels, fresh), " -> { ", stores, choose, "; }"));
        }
        text.add("\n}");
        Code test = guarded(Code.join("", text), cases, !isExpression);
        out.addAll(
                isExpression
                        ? List.of(new Stmt.Declare(branch, test))
                        : List.of(new Stmt.Declare(branch, Code.of("-1")), new Stmt.Plain(test, true)));
        return out;
    }

    private List<Var> usedBindings(CaseTree tree, List<Tree> header) {
        Set<Var> used = (tree.getBody() != null ? Stream.of(tree.getBody()) : tree.getStatements().stream())
                .flatMap(statement -> Javac.descendants(statement).stream())
                .filter(inner -> inner instanceof IdentifierTree && in.variables.isLocal(in.tree.element(inner)))
                .map(inner -> in.variables.usedBy((IdentifierTree) inner))
                .collect(Collectors.toSet());
        return header.stream()
                .flatMap(label -> in.operators.bindings(label).stream())
                .filter(used::contains)
                .toList();
    }

    /** A guard suspends, so the cases are tried one by one. */
    private List<Stmt> testInTurn(Cases cases, Var selector, Var branch) {
        Label matched = new Label("matching");
        List<Stmt> tests = new ArrayList<>();
        if (!cases.acceptsNull() && !(selector.type() instanceof Type.Primitive)) {
            tests.add(new Stmt.Evaluate(Code.of(Api.OBJECTS, ".requireNonNull(", selector, ")")));
        }
        Stmt otherwise = new Stmt.Plain(
                Code.of("throw new ", Type.Named.of("java.lang", "MatchException"), "(null, null);"), false);
        for (int i = 0; i < cases.cases().size(); i++) {
            CaseTree each = cases.cases().get(i);
            Stmt choose = new Stmt.Assign(branch, Code.of(Integer.toString(i)));
            otherwise = cases.isDefault(each) ? choose : otherwise;
            List<Code> alternatives = alternatives(cases, each, selector);
            if (!alternatives.isEmpty()) {
                List<Stmt> chosen = List.of(choose, Stmt.Jump.breakOut(matched));
                ExpressionTree guard = cases.guard(each);
                tests.add(new Stmt.If(
                        Code.join(" || ", alternatives),
                        guard == null ? chosen : List.of(new Stmt.If(in.operators.condition(guard), chosen, List.of())),
                        List.of()));
            }
        }
        tests.add(otherwise);
        return List.of(new Stmt.Declare(branch, null), new Stmt.Block(matched, tests));
    }

    private List<Code> alternatives(Cases cases, CaseTree tree, Var selector) {
        List<Code> alternatives = new ArrayList<>();
        for (Tree pattern : cases.patterns(tree)) {
            alternatives.add(Code.of(new Part.Match(
                    Code.of(selector, " instanceof ", in.code(pattern)), in.operators.bindings(pattern), false)));
        }
        for (ExpressionTree constant : tree.getExpressions()) {
            Code present = cases.acceptsNull() ? Code.of(selector, " != null && ") : Code.EMPTY;
            alternatives.add(
                    Cases.isNull(constant)
                            ? Code.of(selector, " == null")
                            : Code.of(
                                    present,
                                    "switch (",
                                    selector,
                                    ") { case ",
                                    in.code(constant),
                                    " -> true; default -> false; }"));
        }
        return alternatives;
    }
}
