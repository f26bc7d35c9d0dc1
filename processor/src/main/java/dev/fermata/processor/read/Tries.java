package dev.fermata.processor.read;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Var;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads {@code try} statements, and spells out the closing of resources (JLS 14.20.3) where a suspension would trigger
 * it.
 */
final class Tries {
    private final Reading in;

    Tries(Reading in) {
        this.in = in;
    }

    List<Stmt> read(TryTree tree) {
        List<Stmt> body = guardedPart(tree);
        if (tree.getCatches().isEmpty() && tree.getFinallyBlock() == null) {
            return body;
        }
        List<Stmt.Catch> catches = new ArrayList<>();
        for (CatchTree clause : tree.getCatches()) {
            VariableTree parameter = clause.getParameter();
            catches.add(new Stmt.Catch(
                    in.code(parameter.getType()),
                    in.variables.declaredBy(parameter),
                    in.statements.block(clause.getBlock())));
        }
        BlockTree finalizer = tree.getFinallyBlock();
        return List.of(new Stmt.Try(body, catches, finalizer == null ? null : in.statements.block(finalizer)));
    }

    /** A variable that is a resource must be final, which a hoisted local or an accessor's call is not. */
    Code declared(ExpressionTree resource) {
        in.shared.lints.add("try");
        return Code.of(
                "var ",
                new Part.Local(new Var("resource", Type.OBJECT), Part.Access.DECLARE),
                " = ",
                in.code(resource));
    }

    private List<Stmt> guardedPart(TryTree tree) {
        BlockTree block = tree.getBlock();
        if (tree.getResources().isEmpty()) {
            return in.statements.block(block);
        }
        if (in.tree.suspends(block) || in.tree.anySuspends(tree.getResources())) {
            return resources(tree.getResources(), block);
        }
        List<Tree> parts = Stream.<Tree>concat(tree.getResources().stream(), Stream.of(block))
                .toList();
        return List.of(in.jumps.plain(
                in.splicer.range(in.text.start(tree), in.text.end(block), parts), completion -> completion.of(block)));
    }

    private List<Stmt> resources(List<? extends Tree> resources, BlockTree block) {
        if (resources.isEmpty()) {
            return in.statements.block(block);
        }
        List<Stmt> out = new ArrayList<>();
        Var resource;
        if (resources.get(0) instanceof VariableTree declaration) {
            resource = in.variables.declaredBy(declaration);
            out.add(new Stmt.Declare(resource, in.code(declaration.getInitializer())));
        } else {
            resource = new Var("resource", Type.Named.of("java.lang", "AutoCloseable"));
            out.add(new Stmt.Declare(resource, in.code(resources.get(0))));
        }
        Var failure = new Var("failure", Type.THROWABLE);
        Var caught = failure.copy("caught");
        out.add(new Stmt.Declare(failure, Code.of("null")));
        Stmt.Catch note = new Stmt.Catch(
                Code.of(Type.THROWABLE),
                caught,
                List.of(
                        new Stmt.Assign(failure, caught.read()),
                        new Stmt.Plain(Code.of("throw ", caught, ";"), false)));
        Stmt close = new Stmt.Evaluate(Code.of(Api.FRAMES, ".close(", resource, ", ", failure, ")"));
        out.add(new Stmt.Try(resources(resources.subList(1, resources.size()), block), List.of(note), List.of(close)));
        return out;
    }
}
