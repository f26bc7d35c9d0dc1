package dev.fermata.processor.read.statement;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.WhileLoopTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** Brings each loop that suspends into one form: test first, with a header that does not suspend. */
final class Loops {
    private final Reading in;

    private final Blocks blocks;
    private final Jumps jumps;
    private final Streams streams;

    Loops(Reading in, Blocks blocks, Jumps jumps) {
        this.in = in;
        this.blocks = blocks;
        this.jumps = jumps;
        this.streams = new Streams(in, blocks);
    }

    List<Stmt> labelled(LabeledStatementTree tree) {
        Label label = new Label(tree.getLabel().toString(), true);
        jumps.breaks(tree, label);
        if (Javac.isLoop(tree.getStatement()) || tree.getStatement() instanceof SwitchTree) {
            jumps.breaks(tree.getStatement(), label);
            return blocks.statement(tree.getStatement());
        }
        return List.of(new Stmt.Block(label, blocks.body(tree.getStatement())));
    }

    List<Stmt> read(StatementTree tree) {
        Label label = jumps.labelOf(tree, "loop");
        jumps.continues(tree, new Stmt.Jump(true, label, true));
        if (tree instanceof WhileLoopTree t) {
            return List.of(testFirst(label, t.getCondition(), List.of(), blocks.scoped(t.getStatement())));
        }
        if (tree instanceof DoWhileLoopTree t) {
            List<Stmt> body = new ArrayList<>(thenRest(t, t.getStatement()));
            body.addAll(leaveUnless(t.getCondition(), label));
            return List.of(new Stmt.Loop(label, null, List.of(), body));
        }
        return tree instanceof ForLoopTree t ? counted(t, label) : each((EnhancedForLoopTree) tree, label);
    }

    private List<Stmt> counted(ForLoopTree tree, Label label) {
        List<Stmt> out = new ArrayList<>();
        tree.getInitializer().forEach(statement -> out.addAll(blocks.statement(statement)));
        if (in.tree.anySuspends(tree.getUpdate())) {
            List<Stmt> body = new ArrayList<>(thenRest(tree, tree.getStatement()));
            tree.getUpdate().forEach(statement -> body.addAll(blocks.statement(statement)));
            out.add(testFirst(label, tree.getCondition(), List.of(), body));
        } else {
            List<Stmt> body = blocks.scoped(tree.getStatement());
            List<Code> update = tree.getUpdate().stream()
                    .map(statement -> in.code(statement.getExpression()))
                    .toList();
            out.add(testFirst(label, tree.getCondition(), update, body));
        }
        return out;
    }

    private Stmt testFirst(Label label, @Nullable ExpressionTree condition, List<Code> update, List<Stmt> body) {
        if (condition != null && !in.tree.suspends(condition) && !in.tree.isConstant(condition)) {
            return new Stmt.Loop(label, in.values.condition(condition), update, body);
        }
        return new Stmt.Loop(
                label,
                null,
                update,
                Stream.concat(leaveUnless(condition, label).stream(), body.stream())
                        .toList());
    }

    private List<Stmt> leaveUnless(@Nullable ExpressionTree condition, Label loop) {
        if (condition == null
                || (Javac.unparenthesized(condition) instanceof LiteralTree literal
                        && literal.getValue().equals(true))) {
            return List.of();
        }
        return List.of(new Stmt.If(in.values.condition(condition).not(), Stmt.Jump.breakOut(loop)));
    }

    /** A body that more statements follow in each turn, so that {@code continue} must only leave the body. */
    private List<Stmt> thenRest(StatementTree loop, StatementTree body) {
        if (!jumps.isContinued(loop)) {
            return blocks.scoped(body);
        }
        Label turn = new Label("turn");
        jumps.continues(loop, Stmt.Jump.breakOut(turn));
        return List.of(new Stmt.Block(turn, blocks.body(body)));
    }

    private List<Stmt> each(EnhancedForLoopTree tree, Label label) {
        ExpressionTree source = tree.getExpression();
        TypeMirror type = in.conversions.typeOf(source);
        while (type.getKind() == TypeKind.TYPEVAR) {
            type = ((TypeVariable) type).getUpperBound();
        }
        if (Streams.isOverStream(in.tree, tree)) {
            return streams.read(tree, label, in.tree.elementType(tree));
        }
        Var element = in.variables.declaredBy(tree.getVariable());
        List<Stmt> out = new ArrayList<>();
        Code more;
        Code next;
        List<Code> update = List.of();
        Var toClose = null;
        if (type.getKind() == TypeKind.ARRAY) {
            Var array = in.variables.temporary(element.name() + "Array", type, source);
            Var index = new Var(element.name() + "Index", Type.INT);
            out.add(new Stmt.Declare(array, in.code(source)));
            out.add(new Stmt.Declare(index, Code.literal(0)));
            more = index.read().with(Operator.LESS_THAN, array.read().field("length"));
            next = new Syntax.Index(array.read(), index.read());
            update = List.of(new Syntax.Unary(Operator.POSTFIX_INCREMENT, index.use(Var.Access.UPDATE)));
        } else {
            int line = in.text.line(in.text.start(source));
            TypeMirror yielded = in.conversions.elementType(tree);
            Type bound = in.types.upward(yielded);
            boolean isSequence = Javac.isNamed(type, Suspending.SEQUENCE);
            Type.Named kind = isSequence ? Api.SEQUENCE_ITERATOR : Type.Named.of("java.util", "Iterator");
            Var iterator = new Var(element.name() + "Iterator", kind.with(List.of(new Type.Wildcard(bound, true))));
            toClose = isSequence ? iterator : null;
            out.add(new Stmt.Declare(
                    iterator, new Syntax.Located(line, in.code(source).call("iterator"))));
            more = new Syntax.Located(line, iterator.read().call("hasNext"));
            next = new Syntax.Located(line, iterator.read().call("next").cast(in.types.intersection(yielded)));
        }
        List<Stmt> body = new ArrayList<>(List.of(new Stmt.Declare(element, next)));
        body.addAll(blocks.scoped(tree.getStatement()));
        List<Stmt> loop = List.of(new Stmt.Loop(label, more, update, body));
        Var generator = toClose;
        // Any suspension in the loop may leave it, by a cancellation or because this generator is closed.
        out.addAll(
                generator == null
                        ? loop
                        : Tries.closing(
                                loop,
                                failure -> new Stmt.Evaluate(Api.frames("close", generator.read(), failure.read()))));
        return out;
    }
}
