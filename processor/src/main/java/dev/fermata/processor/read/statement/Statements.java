package dev.fermata.processor.read.statement;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Tokens;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Ladder;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads statements. One that holds no suspension, or only in what it evaluates first and once, stays in one piece. */
public final class Statements {
    private final Reading in;
    private final Blocks blocks;
    private final Jumps jumps;
    private final Loops loops;
    private final Switches switches;
    private final HiddenCatches catches;
    private final Tries tries;
    private final Asserts asserts;

    public Statements(Reading in) {
        this.in = in;
        this.blocks = new Blocks(in, this::read);
        this.jumps = new Jumps(in);
        this.loops = new Loops(in, blocks, jumps);
        this.switches = new Switches(in, blocks, jumps);
        this.catches = new HiddenCatches(in, jumps);
        this.tries = new Tries(in, blocks, jumps, catches);
        this.asserts = new Asserts(in);
    }

    /** The body of the method or of a lambda. */
    public List<Stmt> block(BlockTree block) {
        return blocks.block(block);
    }

    /** The body of a method that holds {@code lock}. It does not suspend; it only creates lambdas that do. */
    public Stmt locked(Code lock, BlockTree block) {
        return jumps.plain(new Syntax.Synchronized(lock, in.code(block)), block);
    }

    public List<Stmt> returning(ExpressionTree value) {
        return jumps.returning(value);
    }

    public List<Stmt> returning(Code value, TypeMirror type) {
        return jumps.returning(value, type, false);
    }

    public Stmt evaluate(ExpressionTree tree) {
        if (tree instanceof AssignmentTree assignment
                && assignment.getVariable() instanceof IdentifierTree target
                && in.tree.isLocal(target)
                && !in.variables.isHeld(in.tree.element(target))) {
            return new Stmt.Assign(in.variables.usedBy(target), in.code(assignment.getExpression()));
        }
        return new Stmt.Evaluate(in.code(tree));
    }

    /** What stands for a switch or a statement inside copied text; null if its own text does. */
    public @Nullable Code rewrite(Tree tree) {
        if (tree instanceof SwitchTree || tree instanceof SwitchExpressionTree) {
            return switches.inPlace(tree);
        } else if (tree instanceof AssertTree t) {
            return new Mark.Inline(List.of(asserts.read(t)), true);
        } else if (tree instanceof TryTree t) {
            return catches.inPlace(t);
        } else if (tree instanceof ThrowTree t && catches.isUndeclared(t)) {
            return new Mark.Inline(List.of(thrown(t)), false);
        } else if (tree instanceof IfTree t && !in.tree.suspends(t)) {
            return flattened(t);
        }
        return tree instanceof StatementTree t ? jumps.nested(t) : null;
    }

    /** What stands for a resource that is no declaration. */
    public Code resource(ExpressionTree resource) {
        return tries.declared(resource);
    }

    private List<Stmt> read(StatementTree tree) {
        List<Stmt> jump = jumps.direct(tree);
        if (jump != null) {
            return jump;
        } else if (tree instanceof VariableTree t) {
            return declaration(t);
        } else if (tree instanceof ExpressionStatementTree t) {
            return List.of(evaluate(t.getExpression()));
        } else if (tree instanceof ThrowTree t) {
            return List.of(thrown(t));
        } else if (tree instanceof AssertTree t) {
            return List.of(in.tree.suspends(t) ? asserts.read(t) : new Stmt.Plain(in.code(t), true));
        } else if (staysWhole(tree)) {
            Code code = in.code(tree);
            return code instanceof Syntax.Nothing ? List.of() : List.of(jumps.plain(code, tree));
        } else if (tree instanceof BlockTree t) {
            return blocks.block(t);
        } else if (tree instanceof IfTree t) {
            return ladder(t);
        } else if (tree instanceof LabeledStatementTree t) {
            return loops.labelled(t);
        } else if (tree instanceof SwitchTree t) {
            return switches.statement(t);
        } else if (tree instanceof TryTree t) {
            return tries.read(t);
        }
        return loops.read(tree);
    }

    private Stmt thrown(ThrowTree tree) {
        Code value = in.code(tree.getExpression());
        return new Stmt.Throw(catches.isUndeclared(tree) ? Api.imported(Api.FRAMES, "rethrow", value) : value);
    }

    private boolean staysWhole(StatementTree tree) {
        if (!in.tree.suspends(tree)) {
            return true;
        } else if (tree instanceof IfTree t) {
            return !in.tree.suspends(t.getThenStatement()) && !in.tree.suspends(t.getElseStatement());
        } else if (tree instanceof SwitchTree t) {
            return !in.tree.anySuspends(t.getCases());
        } else if (tree instanceof EnhancedForLoopTree t) {
            return !in.tree.suspends(t.getStatement()) && !Streams.isOverStream(in.tree, t);
        } else if (tree instanceof LabeledStatementTree t) {
            return (t.getStatement() instanceof EnhancedForLoopTree || t.getStatement() instanceof SwitchTree)
                    && staysWhole(t.getStatement());
        }
        return !(tree instanceof BlockTree || tree instanceof TryTree || Javac.isLoop(tree));
    }

    private List<Stmt> ladder(IfTree first) {
        Ladder ladder = new Ladder();
        StatementTree rest = first;
        while (rest instanceof IfTree rung && !staysWhole(rung)) {
            ExpressionTree test = rung.getCondition();
            ladder.add(in.values.condition(test), in.tree.suspends(test), blocks.body(rung.getThenStatement()));
            rest = rung.getElseStatement();
        }
        return ladder.otherwise(blocks.body(rest));
    }

    /** A long ladder inside copied text; null for a short one. Its first test may declare a variable for what follows. */
    private @Nullable Code flattened(IfTree first) {
        List<IfTree> rungs = new ArrayList<>();
        StatementTree rest = first.getElseStatement();
        while (rest instanceof IfTree rung) {
            rungs.add(rung);
            rest = rung.getElseStatement();
        }
        if (rungs.size() <= Ladder.LONGEST) {
            return null;
        }
        Code test = in.values.condition(first.getCondition());
        List<Stmt> then = copied(first.getThenStatement());
        Ladder ladder = new Ladder();
        rungs.forEach(
                rung -> ladder.add(in.values.condition(rung.getCondition()), false, copied(rung.getThenStatement())));
        return new Mark.Inline(List.of(new Stmt.If(test, then, ladder.otherwise(copied(rest)))), false);
    }

    private List<Stmt> copied(@Nullable StatementTree tree) {
        return tree == null ? List.of() : List.of(in.cursor.inStatement(tree, () -> jumps.plain(in.code(tree), tree)));
    }

    private List<Stmt> declaration(VariableTree tree) {
        ExpressionTree initializer = tree.getInitializer();
        Code value = initializer == null ? null : in.values.standalone(initializer);
        Stmt declaration = new Stmt.Declare(in.variables.declaredBy(tree), prefix(tree), value);
        return Stream.concat(Stream.of(declaration), in.variables.generalCopy(tree).stream())
                .toList();
    }

    /** The user's modifiers and type, unless part of the type follows the name or spilling could change a {@code var}. */
    private @Nullable Code prefix(VariableTree tree) {
        Tree type = tree.getType();
        if (type == null || !in.text.isWritten(type)) {
            return tree.getInitializer() == null || in.tree.suspends(tree.getInitializer())
                    ? null
                    : Type.INFERRED.use();
        }
        Tokens.Token name = in.text.nameOf(tree);
        return name == null || in.text.end(type) > name.start()
                ? null
                : in.splicer.range(in.text.start(tree), in.text.end(type), List.of(tree.getModifiers(), type));
    }
}
