package dev.fermata.processor.read.statement;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.link.TwinCalls;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * Reads {@code try} statements, and spells out the closing of resources (JLS 14.20.3) where a suspension would trigger
 * it.
 */
final class Tries {
    private final Reading in;

    private final Blocks blocks;
    private final Jumps jumps;
    private final HiddenCatches hiddenCatches;

    Tries(Reading in, Blocks blocks, Jumps jumps, HiddenCatches hiddenCatches) {
        this.hiddenCatches = hiddenCatches;
        this.in = in;
        this.blocks = blocks;
        this.jumps = jumps;
    }

    List<Stmt> read(TryTree tree) {
        List<Stmt> body = guardedPart(tree);
        if (tree.getCatches().isEmpty() && tree.getFinallyBlock() == null && !hiddenCatches.areSorted(tree)) {
            return body;
        }
        List<Stmt.Catch> catches = new ArrayList<>();
        if (hiddenCatches.areSorted(tree)) {
            catches.add(hiddenCatches.clause(tree, blocks::block));
        }
        for (CatchTree clause : catches.isEmpty() ? tree.getCatches() : List.<CatchTree>of()) {
            VariableTree parameter = clause.getParameter();
            catches.add(new Stmt.Catch(
                    in.code(parameter.getType()), in.variables.declaredBy(parameter), blocks.block(clause.getBlock())));
        }
        BlockTree finalizer = tree.getFinallyBlock();
        return List.of(new Stmt.Try(body, catches, finalizer == null ? null : blocks.block(finalizer)));
    }

    /** A variable that is a resource must be final, which a hoisted local or an accessor's call is not. */
    Code declared(ExpressionTree resource) {
        in.scope.lints.add("try");
        return new Syntax.Resource(new Var("resource", Type.OBJECT).use(Var.Access.DECLARE), in.code(resource));
    }

    private List<Stmt> guardedPart(TryTree tree) {
        BlockTree block = tree.getBlock();
        if (tree.getResources().isEmpty()) {
            return blocks.block(block);
        }
        if (in.tree.isSuspension(tree) || in.tree.suspends(block) || in.tree.anySuspends(tree.getResources())) {
            return resources(tree.getResources(), block);
        }
        List<Tree> parts = Stream.<Tree>concat(tree.getResources().stream(), Stream.of(block))
                .toList();
        return List.of(jumps.plain(in.splicer.range(in.text.start(tree), in.text.end(block), parts), block));
    }

    private List<Stmt> resources(List<? extends Tree> resources, BlockTree block) {
        if (resources.isEmpty()) {
            return blocks.block(block);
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
        ExecutableElement close = in.tree.closeOf(resources.get(0));
        out.addAll(closing(
                resources(resources.subList(1, resources.size()), block),
                failure -> close == null
                        ? new Stmt.Evaluate(Api.frames("close", resource.read(), failure.read()))
                        : suspendingClose(close, resource, failure, block)));
        return out;
    }

    private Stmt suspendingClose(ExecutableElement close, Var resource, Var failure, BlockTree block) {
        Types types = in.javac.types();
        TypeMirror type = types.getDeclaredType(Javac.owner(close), types.getWildcardType(null, null));
        Code call = in.link
                .twinCalls()
                .call(new TwinCalls.Request(
                        close,
                        Receiver.of(Api.typed(in.types.upward(type), resource.read()), type),
                        List.of(),
                        (ExecutableType) types.erasure(close.asType()),
                        null,
                        new Site(in.text.line(in.text.closingBrace(block)))));
        Var thrown = new Var("e", Type.THROWABLE);
        Stmt failed = new Stmt.Evaluate(Api.frames("closeFailed", thrown.read(), failure.read()));
        return new Stmt.If(
                resource.read().with(Operator.NOT_EQUAL_TO, Code.literal(null)),
                new Stmt.Try(
                        List.of(new Stmt.Evaluate(call)),
                        List.of(new Stmt.Catch(Type.THROWABLE.use(), thrown, List.of(failed))),
                        null));
    }

    /** Runs {@code body} and then, however that ends, what {@code close} gives for its failure or null. */
    static List<Stmt> closing(List<Stmt> body, Function<Var, Stmt> close) {
        Var failure = new Var("failure", Type.THROWABLE);
        return List.of(
                new Stmt.Declare(failure, Code.literal(null)),
                new Stmt.Try(body, List.of(Stmt.Catch.noting(failure)), List.of(close.apply(failure))));
    }
}
