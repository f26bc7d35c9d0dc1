package dev.fermata.processor.read.statement;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/**
 * Spells out a for-each over {@code each()}. A channel needs no closing.
 *
 * <pre>
 * for (T x : flow.each()) body      Cursor&lt;T&gt; xCursor = Cursor.of(flow.each());
 *                                   try (closing xCursor) {
 *                                       while (xCursor.hasNext()) { T x = xCursor.next(); body }
 *                                   }
 * </pre>
 */
final class Streams {
    private final Reading in;
    private final Blocks blocks;

    Streams(Reading in, Blocks blocks) {
        this.in = in;
        this.blocks = blocks;
    }

    static boolean isOverStream(BodyTree body, EnhancedForLoopTree loop) {
        ExpressionTree source = Javac.unparenthesized(loop.getExpression());
        return body.isSuspension(source) && Suspending.isEach(body.element(source));
    }

    List<Stmt> read(EnhancedForLoopTree tree, Label label, TypeMirror yielded) {
        ExpressionTree source = Javac.unparenthesized(tree.getExpression());
        int line = in.text.line(in.text.end(source));
        Var element = in.variables.declaredBy(tree.getVariable());
        Var cursor = new Var(
                element.name() + "Cursor", Api.CURSOR.with(List.of(new Type.Wildcard(in.types.upward(yielded), true))));
        Stmt open = new Stmt.Declare(cursor, Api.CURSOR.use().call("of", in.code(source)));

        Code hasNext = new Mark.Call(
                cursor.read().call("hasNext", Mark.Slot.CONTINUATION),
                new Var("hasNext", Type.BOOLEAN),
                new Site(line),
                true);
        List<Stmt> turn = new ArrayList<>();
        turn.add(new Stmt.If(hasNext.not(), Stmt.Jump.breakOut(label)));
        turn.add(new Stmt.Declare(
                element, new Syntax.Located(line, cursor.read().call("next").cast(in.types.intersection(yielded)))));
        turn.addAll(blocks.scoped(tree.getStatement()));
        List<Stmt> loop = List.of(new Stmt.Loop(label, null, List.of(), turn));

        List<Stmt> out = new ArrayList<>(List.of(open));
        if (Javac.isNamed(Javac.owner(in.tree.method(source)).asType(), Suspending.CHANNEL)) {
            out.addAll(loop);
        } else {
            out.addAll(Tries.closing(
                    loop,
                    failure -> new Stmt.Evaluate(new Mark.Call(
                            cursor.read().call("close", failure.read(), Mark.Slot.CONTINUATION),
                            null,
                            new Site(line),
                            true))));
        }
        return out;
    }
}
