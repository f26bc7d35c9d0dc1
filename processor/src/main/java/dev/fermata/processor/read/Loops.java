package dev.fermata.processor.read;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Label;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** Brings each loop that suspends into one form: test first, with a header that does not suspend. */
final class Loops {
    private final Reading in;

    Loops(Reading in) {
        this.in = in;
    }

    static boolean isLoop(Tree tree) {
        return tree instanceof WhileLoopTree
                || tree instanceof DoWhileLoopTree
                || tree instanceof ForLoopTree
                || tree instanceof EnhancedForLoopTree;
    }

    List<Stmt> labelled(LabeledStatementTree tree) {
        Label label = new Label(tree.getLabel().toString(), true);
        in.jumps.breaks(tree, label);
        if (isLoop(tree.getStatement()) || tree.getStatement() instanceof SwitchTree) {
            in.jumps.breaks(tree.getStatement(), label);
            return in.statements.statement(tree.getStatement());
        }
        return List.of(new Stmt.Block(label, in.statements.body(tree.getStatement())));
    }

    List<Stmt> read(StatementTree tree) {
        Label label = in.jumps.labelOf(tree, "loop");
        in.jumps.continues(tree, new Stmt.Jump(true, label, true));
        if (tree instanceof WhileLoopTree t) {
            return List.of(testFirst(label, t.getCondition(), null, in.statements.scoped(t.getStatement())));
        }
        if (tree instanceof DoWhileLoopTree t) {
            List<Stmt> body = new ArrayList<>(thenRest(t, t.getStatement()));
            body.addAll(leaveUnless(t.getCondition(), label));
            return List.of(new Stmt.Loop(label, null, null, body));
        }
        return tree instanceof ForLoopTree t ? counted(t, label) : each((EnhancedForLoopTree) tree, label);
    }

    private List<Stmt> counted(ForLoopTree tree, Label label) {
        List<Stmt> out = new ArrayList<>();
        tree.getInitializer().forEach(statement -> out.addAll(in.statements.statement(statement)));
        if (in.tree.anySuspends(tree.getUpdate())) {
            List<Stmt> body = new ArrayList<>(thenRest(tree, tree.getStatement()));
            tree.getUpdate().forEach(statement -> body.addAll(in.statements.statement(statement)));
            out.add(testFirst(label, tree.getCondition(), null, body));
        } else {
            List<Stmt> body = in.statements.scoped(tree.getStatement());
            Code update = tree.getUpdate().isEmpty()
                    ? null
                    : Code.join(
                            ", ",
                            tree.getUpdate().stream()
                                    .map(statement -> in.code(statement.getExpression()))
                                    .toList());
            out.add(testFirst(label, tree.getCondition(), update, body));
        }
        return out;
    }

    private Stmt testFirst(Label label, @Nullable ExpressionTree condition, @Nullable Code update, List<Stmt> body) {
        if (condition != null && !in.tree.suspends(condition) && !in.tree.isConstant(condition)) {
            return new Stmt.Loop(label, in.operators.condition(condition), update, body);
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
        return List.of(new Stmt.If(in.operators.negated(condition), List.of(Stmt.Jump.breakOut(loop)), List.of()));
    }

    /** A body that more statements follow in each turn, so that {@code continue} must only leave the body. */
    private List<Stmt> thenRest(StatementTree loop, StatementTree body) {
        if (!in.jumps.isContinued(loop)) {
            return in.statements.scoped(body);
        }
        Label turn = new Label("turn");
        in.jumps.continues(loop, Stmt.Jump.breakOut(turn));
        return List.of(new Stmt.Block(turn, in.statements.body(body)));
    }

    private List<Stmt> each(EnhancedForLoopTree tree, Label label) {
        ExpressionTree source = tree.getExpression();
        TypeMirror type = in.tree.type(source);
        while (type.getKind() == TypeKind.TYPEVAR) {
            type = ((TypeVariable) type).getUpperBound();
        }
        Var element = in.variables.declaredBy(tree.getVariable());
        List<Stmt> out = new ArrayList<>();
        Code more;
        Code next;
        Code update = null;
        if (type.getKind() == TypeKind.ARRAY) {
            Var array = in.variables.temporary(element.name() + "Array", type, source);
            Var index = new Var(element.name() + "Index", Type.INT);
            out.add(new Stmt.Declare(array, in.code(source)));
            out.add(new Stmt.Declare(index, Code.of("0")));
            more = Code.of(index, " < ", array, ".length");
            next = Code.of(array, "[", index, "]");
            update = Code.of(new Part.Local(index, Part.Access.UPDATE), "++");
        } else {
            TypeMirror yielded = elementType(type);
            Type bound = in.types.upward(yielded);
            Var iterator = new Var(
                    element.name() + "Iterator",
                    Type.Named.of("java.util", "Iterator").with(List.of(new Type.Wildcard(bound, true))));
            boolean primary = source instanceof IdentifierTree
                    || source instanceof MemberSelectTree
                    || source instanceof MethodInvocationTree;
            out.add(new Stmt.Declare(
                    iterator, Code.of(primary ? in.code(source) : Code.of("(", in.code(source), ")"), ".iterator()")));
            more = Code.of(iterator, ".hasNext()");
            next = Code.of(iterator, ".next()");
            if (!in.types.intersection(yielded).isEmpty()) {
                next = Code.of("(", Code.join(" & ", in.types.intersection(yielded)), ") ", next);
            }
        }
        List<Stmt> body = new ArrayList<>(List.of(new Stmt.Declare(element, next)));
        body.addAll(in.statements.scoped(tree.getStatement()));
        out.add(new Stmt.Loop(label, more, update, body));
        return out;
    }

    private TypeMirror elementType(TypeMirror iterable) {
        if (Javac.isNamed(iterable, "java.lang.Iterable")) {
            List<? extends TypeMirror> arguments = ((DeclaredType) iterable).getTypeArguments();
            return arguments.isEmpty()
                    ? in.javac.elements().getTypeElement("java.lang.Object").asType()
                    : arguments.get(0);
        }
        TypeMirror captured =
                iterable.getKind() == TypeKind.DECLARED ? in.javac.types().capture(iterable) : iterable;
        return elementType(in.javac.types().directSupertypes(captured).stream()
                .filter(parent -> in.javac.isA(parent, "java.lang.Iterable"))
                .findFirst()
                .orElseThrow());
    }
}
