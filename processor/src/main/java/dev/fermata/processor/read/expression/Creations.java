package dev.fermata.processor.read.expression;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The {@code new} of a class. */
final class Creations {
    private final Reading in;
    private final Erasure erasure;
    private final AnonymousClasses anonymousClasses;

    Creations(Reading in, Erasure erasure) {
        this.in = in;
        this.erasure = erasure;
        this.anonymousClasses = new AnonymousClasses(in);
    }

    Code creation(NewClassTree tree) {
        TypeElement created = in.tree.createdClass(tree);
        Invocation call = Invocation.of(in.tree, tree);
        Code outer = tree.getEnclosingExpression() == null ? in.receivers.outerInstance(created, tree) : null;
        boolean hidden = tree.getClassBody() == null && in.link.accessors().isHidden(call.method());
        Code code = tree.getClassBody() != null
                ? anonymous(tree, outer)
                : hidden ? throughAccessor(tree, call, outer) : direct(tree, call, outer);
        // Java initialises the class before it evaluates the arguments.
        boolean argumentsComeFirst = in.tree.suspends(tree)
                || (tree.getClassBody() != null && anonymousClasses.takesArguments(tree))
                || (hidden && !tree.getArguments().stream().allMatch(in.tree::isInert));
        if (argumentsComeFirst
                && created.getKind().isClass()
                && !created.equals(in.scope.host)
                && in.scope.mayHaveInitializer(created)) {
            Stmt initialize =
                    new Stmt.Evaluate(Api.frames("initialize", in.link.classes().of(created.asType())));
            return new Mark.Sequence(List.of(initialize), code);
        }
        return code;
    }

    private Code anonymous(NewClassTree tree, @Nullable Code outer) {
        ClassTree body = tree.getClassBody();
        in.classes.requireMovable(body);
        in.classes.superConstructors(body).stream()
                .limit(1)
                .forEach(called ->
                        erasure.requireSameOverload(tree, new Invocation(in.tree, called, tree.getArguments())));
        return anonymousClasses.creation(tree, outer);
    }

    private Code direct(NewClassTree tree, Invocation call, @Nullable Code outer) {
        TypeElement created = Javac.owner(call.method());
        in.scope.noteUse(call.method());
        if (in.receivers.hasOuterInstance(tree)) {
            erasure.requireSameOverload(tree, call);
        } else if (erasure.infersOtherArray(tree, call)) {
            List<Code> arguments =
                    tree.getArguments().stream().map(in.values::of).toList();
            Code code = new Syntax.New(in.types.ground(in.tree.type(tree)), erasure.gathered(tree, arguments, true));
            return in.splicer.checked(tree, code, false, true);
        } else if (erasure.losesCapture(tree, call, null) || erasure.mayChangeOverload(call, created.asType())) {
            List<Code> arguments =
                    erasure.arguments(call, (ExecutableType) call.method().asType());
            Code code = new Syntax.New(in.types.raw(created), arguments);
            return in.values.retyped(tree, in.splicer.checked(tree, code, false, erasure.gathers(call)));
        }
        return Syntax.Enclosed.of(outer, in.splicer.splice(tree));
    }

    private Code throughAccessor(NewClassTree tree, Invocation call, @Nullable Code implicitOuter) {
        ExecutableElement constructor = call.method();
        ExpressionTree written = tree.getEnclosingExpression();
        Code outer = written == null ? implicitOuter : Api.nonNull(in.values.of(written));
        TypeMirror type = in.tree.type(tree);
        Receiver receiver = Receiver.ofClass(type).with(outer);
        if (in.link.accessors().isErased(constructor, receiver)) {
            return erasure.throughAccessor(tree, receiver);
        }
        boolean erase = Javac.isRaw(type) || erasure.losesCapture(tree, call, null);
        List<Code> arguments = erase
                ? erasure.arguments(call, (ExecutableType) constructor.asType())
                : tree.getArguments().stream().map(in.values::of).toList();
        in.cursor.moveTo(tree);
        List<Code> typeArguments = new ArrayList<>();
        if (!erase
                && tree.getIdentifier() instanceof ParameterizedTypeTree named
                && !named.getTypeArguments().isEmpty()
                && constructor.getTypeParameters().size()
                        == tree.getTypeArguments().size()) {
            ((Type.Named) in.types.upward(type)).allArguments().forEach(argument -> typeArguments.add(argument.use()));
            tree.getTypeArguments().forEach(argument -> typeArguments.add(in.code(argument)));
        }
        Code code = in.link.accessors().call(constructor, receiver, typeArguments, arguments);
        code = in.splicer.checked(tree, code, true, erase && erasure.gathers(call));
        return erase ? erasure.restored(tree, code) : code;
    }
}
