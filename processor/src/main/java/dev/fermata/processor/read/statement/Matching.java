package dev.fermata.processor.read.statement;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Cases;
import dev.fermata.processor.facts.Completion;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.read.expression.PatternTests;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.scope.Splicer;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Chooses the branch of a switch that has patterns, or lacks a default that it needs. A resume must not match again, so
 * such a switch is split in two:
 *
 * <pre>
 * switch (shape) {                     switch (shape) { case Circle matched -> { c = matched; branch = 0; } ... }
 *     case Circle c -> draw(c);        switch (branch) { case 0: draw(c); break; ... }
 * </pre>
 */
final class Matching {
    private final Reading in;
    private final Cases cases;

    Matching(Reading in, Cases cases) {
        this.in = in;
        this.cases = cases;
    }

    /** Declares {@code branch}, and sets it to the index of the case that takes {@code selector}. */
    List<Stmt> choose(Var selector, Var branch, boolean isExpression) {
        return hasHiddenLabels() || cases.cases().stream().anyMatch(c -> in.tree.anySuspends(cases.header(c)))
                ? inTurn(selector, branch)
                : atOnce(selector, branch, isExpression);
    }

    boolean hasHiddenLabels() {
        return in.types.hasStandIns()
                && (cases.selectsByName(in.types.hidden()) || cases.selectsByTests(in.types.hidden()));
    }

    /** The text of a switch with hidden labels, in which each label that needs it is a guard. */
    Code withTests(Tree tree) {
        List<Splicer.Replacement> replacements = new ArrayList<>();
        for (CaseTree each : cases.selectsByTests(in.types.hidden()) ? cases.cases() : List.<CaseTree>of()) {
            List<Tree> header = cases.header(each);
            if (!header.isEmpty() && each.getExpressions().stream().noneMatch(Cases::isNull)) {
                Var subject = new Var("subject", Type.OBJECT);
                Code test = alternatives(each, subject.read()).stream()
                        .reduce((one, other) -> one.with(Operator.CONDITIONAL_OR, other))
                        .orElseThrow();
                ExpressionTree guard = cases.guard(each);
                replacements.add(new Splicer.Replacement(
                        in.text.start(header.get(0)),
                        in.text.end(header.get(header.size() - 1)),
                        header,
                        new Syntax.GuardedLabel(
                                subject.use(Var.Access.DECLARE),
                                guard == null ? test : test.with(Operator.CONDITIONAL_AND, in.code(guard)))));
            }
        }
        if (!cases.hasDefault() && (tree instanceof SwitchExpressionTree || cases.isEnhanced())) {
            CaseTree last = cases.cases().get(cases.cases().size() - 1);
            boolean isRule = last.getCaseKind() == CaseTree.CaseKind.RULE;
            boolean runsOn = !isRule
                    && tree instanceof SwitchTree
                    && (last.getStatements().isEmpty()
                            || new Completion(in.tree, true)
                                    .of(last.getStatements()
                                            .get(last.getStatements().size() - 1)));
            int end = in.text.closingBrace(tree);
            replacements.add(
                    new Splicer.Replacement(end, end, List.of(), new Syntax.DefaultCase(isRule, runsOn, unmatched())));
        }
        return in.splicer.spliceReplacing(tree, replacements);
    }

    /** What javac throws from an exhaustive switch when a class has changed. */
    private Code unmatched() {
        return in.javac.elements().getTypeElement("java.lang.MatchException") == null
                ? new Syntax.New(Type.Named.of("java.lang", "IncompatibleClassChangeError"), List.of())
                : new Syntax.New(Api.MATCH_EXCEPTION, List.of(Code.literal(null), Code.literal(null)));
    }

    /** A guard, like a lambda, may use only variables that are effectively final. */
    Code guarded(Code code, boolean isStatement) {
        Set<Var> inGuards = new HashSet<>();
        cases.cases().stream()
                .map(cases::guard)
                .filter(Objects::nonNull)
                .forEach(guard -> inGuards.addAll(in.variables.usedIn(guard)));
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
        return new Mark.Closure(code, isStatement ? Mark.Form.STATEMENT : Mark.Form.EXPRESSION, captured, List.of());
    }

    /** The user's own labels choose the branch, so javac matches, and fails to, exactly as it would have. */
    private List<Stmt> atOnce(Var selector, Var branch, boolean isExpression) {
        List<Stmt> out = new ArrayList<>();
        List<Syntax.Rule> rules = new ArrayList<>();
        for (CaseTree each : cases.cases()) {
            List<Tree> header = cases.header(each);
            Code labels = header.isEmpty()
                    ? null
                    : in.splicer.range(
                            in.text.start(header.get(0)), in.text.end(header.get(header.size() - 1)), header);
            Map<Var, Var> fresh = new HashMap<>();
            List<Code> effects = new ArrayList<>();
            for (Var binding : usedBindings(each, header)) {
                Var matched = binding.copy("matched" + Names.capitalized(binding.name()));
                fresh.put(binding, matched);
                out.add(new Stmt.Declare(binding, null));
                effects.add(binding.assign(matched.read()));
            }
            Code index = Code.literal(rules.size());
            if (!isExpression) {
                effects.add(branch.assign(index));
            }
            rules.add(new Syntax.Rule(
                    labels == null ? null : Rewriter.substitute(labels, fresh),
                    cases.isDefault(each),
                    effects,
                    isExpression ? index : null));
        }
        Code test = guarded(new Syntax.Rules(selector.read(), rules), !isExpression);
        out.addAll(
                isExpression
                        ? List.of(new Stmt.Declare(branch, test))
                        : List.of(new Stmt.Declare(branch, Code.literal(-1)), new Stmt.Plain(test, true)));
        return out;
    }

    private List<Var> usedBindings(CaseTree tree, List<Tree> header) {
        Set<Var> used = new HashSet<>();
        (tree.getBody() != null ? List.of(tree.getBody()) : tree.getStatements())
                .forEach(part -> used.addAll(in.variables.usedIn(part)));
        return header.stream()
                .flatMap(label -> in.variables.boundBy(label).stream())
                .filter(used::contains)
                .toList();
    }

    /** A guard suspends, so the cases are tried one by one. */
    private List<Stmt> inTurn(Var selector, Var branch) {
        Label matched = new Label("matching");
        List<Stmt> tests = new ArrayList<>();
        if (!cases.acceptsNull() && !(selector.type() instanceof Type.Primitive)) {
            tests.add(new Stmt.Evaluate(Api.nonNull(selector.read())));
        }
        Stmt otherwise = new Stmt.Throw(unmatched());
        for (int i = 0; i < cases.cases().size(); i++) {
            CaseTree each = cases.cases().get(i);
            Stmt choose = new Stmt.Assign(branch, Code.literal(i));
            otherwise = cases.isDefault(each) ? choose : otherwise;
            List<Stmt> chosen = List.of(choose, Stmt.Jump.breakOut(matched));
            ExpressionTree guard = cases.guard(each);
            alternatives(each, selector.read()).stream()
                    .reduce((one, other) -> one.with(Operator.CONDITIONAL_OR, other))
                    .ifPresent(test -> tests.add(new Stmt.If(
                            test,
                            guard == null
                                    ? chosen
                                    : List.of(new Stmt.If(in.values.condition(guard), chosen, List.of())),
                            List.of())));
        }
        tests.add(otherwise);
        return List.of(new Stmt.Declare(branch, null), new Stmt.Block(matched, tests));
    }

    private List<Code> alternatives(CaseTree tree, Code selector) {
        List<Code> alternatives = new ArrayList<>();
        boolean byTests = in.types.hasStandIns() && cases.selectsByTests(in.types.hidden());
        for (Tree pattern : cases.patterns(tree)) {
            alternatives.add(
                    byTests
                            ? new PatternTests(in).of(pattern, selector)
                            : new Mark.Match(
                                    selector.with(Operator.INSTANCE_OF, in.code(pattern)),
                                    in.variables.boundBy(pattern),
                                    false));
        }
        for (ExpressionTree constant : tree.getExpressions()) {
            if (Cases.isNull(constant) || byTests) {
                alternatives.add(selector.with(
                        Operator.EQUAL_TO, byTests ? in.code(constant).cast(Type.OBJECT) : Code.literal(null)));
                continue;
            }
            Code isEqual = new Syntax.Rules(
                    selector,
                    List.of(
                            new Syntax.Rule(in.code(constant), false, List.of(), Code.literal(true)),
                            new Syntax.Rule(null, true, List.of(), Code.literal(false))));
            alternatives.add(
                    cases.acceptsNull()
                            ? selector.with(Operator.NOT_EQUAL_TO, Code.literal(null))
                                    .with(Operator.CONDITIONAL_AND, isEqual)
                            : isEqual);
        }
        return alternatives;
    }
}
