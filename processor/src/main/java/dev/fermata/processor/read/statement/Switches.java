package dev.fermata.processor.read.statement;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Cases;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings each switch that suspends in a case into one form: constant labels, with fall-through. */
final class Switches {
    private final Reading in;
    private final Blocks blocks;
    private final Jumps jumps;

    Switches(Reading in, Blocks blocks, Jumps jumps) {
        this.in = in;
        this.blocks = blocks;
        this.jumps = jumps;
    }

    /** A switch inside other code; null if it needs no change. */
    @Nullable
    Code inPlace(Tree tree) {
        Cases cases = Cases.of(in.tree, tree);
        if (in.tree.anySuspends(cases.cases())) {
            Var value = in.variables.temporary("chosen", in.tree.type(tree), tree);
            jumps.yields(tree, value);
            List<Stmt> statements = new ArrayList<>(List.of(new Stmt.Declare(value, null)));
            statements.addAll(lower(tree, cases, value));
            return new Mark.Sequence(statements, value.read());
        }
        Matching matching = new Matching(in, cases);
        Code code = matching.hasHiddenLabels() ? matching.withTests(tree) : null;
        return cases.cases().stream().allMatch(c -> cases.guard(c) == null)
                ? code
                : matching.guarded(code == null ? in.splicer.splice(tree) : code, tree instanceof SwitchTree);
    }

    List<Stmt> statement(SwitchTree tree) {
        return lower(tree, Cases.of(in.tree, tree), null);
    }

    private List<Stmt> lower(Tree tree, Cases cases, @Nullable Var value) {
        Label label = jumps.labelOf(tree, "selection");
        ExpressionTree written = Javac.unparenthesized(cases.selector());
        boolean byName = cases.selectsByName(in.types.hidden());
        Var selector = byName
                ? new Var("selector", Type.STRING)
                : in.variables.temporary("selector", in.tree.type(written), written);
        Code selected = in.code(byName ? ((ParenthesizedTree) cases.selector()).getExpression() : written);
        List<Stmt> comments = blocks.list(
                List.of(),
                in.text.end(written),
                cases.cases().isEmpty()
                        ? in.text.end(tree)
                        : in.text.start(cases.cases().get(0)),
                false);
        List<Stmt> out = new ArrayList<>(comments);
        out.add(new Stmt.Declare(selector, selected));
        boolean direct = !cases.isEnhanced() && (value == null || cases.hasDefault());
        Var branch = new Var("branch", Type.INT);
        if (!direct) {
            out.addAll(new Matching(in, cases).choose(selector, branch, value != null));
        }
        List<Stmt.Case> lowered = new ArrayList<>();
        for (int i = 0; i < cases.cases().size(); i++) {
            CaseTree each = cases.cases().get(i);
            int end = i + 1 < cases.cases().size() ? in.text.start(cases.cases().get(i + 1)) : in.text.end(tree);
            List<Stmt> body = body(tree, cases, each, end, label, value);
            List<Code> constants =
                    direct ? each.getExpressions().stream().map(in::code).toList() : List.of(Code.literal(i));
            lowered.add(new Stmt.Case(constants, body, each.getCaseKind() == CaseTree.CaseKind.RULE));
        }
        Stmt asWritten = new Stmt.Switch(label, selected, lowered);
        if (direct
                && selected instanceof Syntax.Local local
                && !Usage.of(asWritten).written().contains(local.variable())) {
            return Stream.concat(comments.stream(), Stream.of(asWritten)).toList();
        }
        out.add(new Stmt.Switch(label, (direct ? selector : branch).read(), lowered));
        return out;
    }

    private List<Stmt> body(Tree whole, Cases cases, CaseTree tree, int end, Label label, @Nullable Var value) {
        if (tree.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
            List<Tree> header = cases.header(tree);
            int start = header.isEmpty() ? in.text.start(tree) : in.text.end(header.get(header.size() - 1));
            return blocks.list(tree.getStatements(), start, end, true);
        }
        List<Stmt> body = new ArrayList<>(
                tree.getBody() instanceof StatementTree statement
                        ? blocks.scoped(statement)
                        : List.of(in.values.assign(
                                requireNonNull(value), in.tree.type(whole), (ExpressionTree) tree.getBody())));
        body.add(Stmt.Jump.breakOut(label));
        body.addAll(blocks.list(List.of(), in.text.end(tree), end, false));
        return body;
    }
}
