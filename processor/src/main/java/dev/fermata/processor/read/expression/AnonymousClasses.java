package dev.fermata.processor.read.expression;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.scope.Splicer;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Creates an anonymous class in a static method of its own where it can, since one that is created in a frame holds that
 * frame and its callers, and cannot be serialized.
 */
final class AnonymousClasses {
    private final Reading in;

    AnonymousClasses(Reading in) {
        this.in = in;
    }

    /** {@code outer} is the enclosing instance of the superclass, if that must be said. */
    Code creation(NewClassTree tree, @Nullable Code outer) {
        if (canStandApart(tree)) {
            return apart(tree, outer);
        }
        if (in.tree.suspends(tree) && hasInitializer(tree)) {
            throw in.refusal(
                    Problem.UNSUPPORTED,
                    tree,
                    "Java initialises this anonymous class before its arguments, which suspend. Assign them to variables first.");
        }
        return in.classes.closure(
                Syntax.Enclosed.of(outer, in.splicer.splice(tree)), tree.getClassBody(), Mark.Form.EXPRESSION);
    }

    /** Whether the arguments of {@code tree} are evaluated before its {@code new}. */
    boolean takesArguments(NewClassTree tree) {
        return !tree.getArguments().stream().allMatch(this::staysInside) && canStandApart(tree);
    }

    private Code apart(NewClassTree tree, @Nullable Code outer) {
        List<Var> parameters = new ArrayList<>();
        List<Code> arguments = new ArrayList<>();
        List<Splicer.Replacement> replacements = new ArrayList<>();
        for (ExpressionTree argument : tree.getArguments()) {
            if (!staysInside(argument)) {
                Var parameter = in.variables.temporary("argument", in.conversions.typeOf(argument), argument);
                parameters.add(parameter);
                arguments.add(in.values.of(argument));
                replacements.add(new Splicer.Replacement(
                        in.text.start(argument), in.text.end(argument), List.of(argument), parameter.read()));
            }
        }
        Code creation = in.cursor.inUnit(
                tree,
                in.cursor.returns(),
                () -> Syntax.Enclosed.of(outer, in.splicer.spliceReplacing(tree, replacements)));
        List<Var> captures = Usage.of(creation).free().stream()
                .filter(variable -> !parameters.contains(variable))
                .toList();
        parameters.addAll(captures);
        arguments.addAll(Code.reads(captures));

        String supertype = in.tree.createdClass(tree).getSimpleName().toString();
        String name = in.scope.inventMethod("new" + Names.capitalized(supertype));
        Body.Origin origin = in.scope.origin(in.method.getSimpleName().toString(), tree);
        List<TypeParameter> typeParameters = in.signature.typeParameters();
        in.members.add(new Companion.Helper<>(
                "The anonymous {@code " + supertype + "} at " + origin.file() + ":" + origin.line() + ".",
                origin,
                new Companion.Operation(
                        name,
                        typeParameters,
                        parameters,
                        false,
                        in.types.upward(in.tree.type(tree)),
                        in.tree.method(tree).getThrownTypes().stream()
                                .map(in.types::upward)
                                .toList(),
                        List.of(new Stmt.Return(creation))),
                in.words));
        List<Code> variables =
                TypeParameter.variables(typeParameters).stream().map(Type::use).toList();
        Code call = new Syntax.Call(new Syntax.Home(in.scope.name, true), variables, name, arguments);
        return replacements.isEmpty() || !hasInitializer(tree)
                ? call
                : new Mark.Sequence(
                        List.of(new Stmt.Evaluate(in.scope.link().call("initializeClassIn", Code.literal(name)))),
                        call);
    }

    private boolean staysInside(ExpressionTree argument) {
        return in.tree.isInert(argument) || in.tree.type(argument).getKind() == TypeKind.NULL;
    }

    private boolean hasInitializer(NewClassTree tree) {
        return tree.getClassBody().getMembers().stream()
                .anyMatch(member -> member instanceof BlockTree block
                        ? block.isStatic()
                        : in.tree.element(member) instanceof VariableElement field
                                && Javac.is(field, Modifier.STATIC)
                                && field.getConstantValue() == null);
    }

    /** Its own type must be needed nowhere else, and each type that the method would declare must be one that can be written. */
    private boolean canStandApart(NewClassTree tree) {
        TypeElement created = (TypeElement) requireNonNull(in.tree.element(tree.getClassBody()));
        Stream<TypeMirror> declared = Stream.of(
                        in.javac.types().directSupertypes(created.asType()).stream(),
                        in.tree.method(tree).getThrownTypes().stream(),
                        tree.getArguments().stream().map(in.tree::type))
                .flatMap(types -> types.map(TypeMirror.class::cast));
        return tree.getEnclosingExpression() == null
                && in.tree.ancestors(tree).noneMatch(ClassTree.class::isInstance)
                && declared.allMatch(type -> in.types.isExact(type) && !hasClassLeftBehind(type, tree))
                && !in.variables.hasOwnUses(created)
                && in.tree.all().stream().noneMatch(other -> needsClass(other, created))
                && Javac.descendants(tree.getClassBody()).stream().allMatch(inner -> canMove(inner, tree));
    }

    private boolean needsClass(Tree tree, TypeElement created) {
        Predicate<TypeMirror> isIt = type ->
                type.getKind() == TypeKind.DECLARED && Javac.element(type).equals(created);
        if (tree instanceof TryTree statement) {
            return statement.getResources().stream().map(in.tree::type).anyMatch(isIt);
        }
        // An argument or a result may have been inferred from it, as for an array or a list of such objects.
        return tree instanceof ExpressionTree
                && in.tree.type(tree) instanceof ExecutableType method
                && Stream.concat(method.getParameterTypes().stream(), Stream.of(method.getReturnType()))
                        .anyMatch(type -> !isIt.test(type) && TypeParts.mentions(type, isIt));
    }

    private boolean canMove(Tree inner, NewClassTree tree) {
        if (!(inner instanceof ExpressionTree)) {
            return true;
        }
        Tree declaration = in.tree.isLocal(inner) ? in.tree.declarationOf(in.tree.element(inner)) : null;
        boolean isCaptured =
                declaration != null && in.tree.ancestors(declaration).noneMatch(around -> around == tree);
        return !hasClassLeftBehind(in.tree.type(inner), tree)
                && (!isCaptured || in.types.isExact(in.tree.type(requireNonNull(declaration))));
    }

    private boolean hasClassLeftBehind(TypeMirror type, NewClassTree tree) {
        return TypeParts.mentions(type, part -> {
            Tree declaration = part.getKind() == TypeKind.DECLARED ? in.tree.declarationOf(Javac.element(part)) : null;
            return declaration != null
                    && in.tree.ancestors(declaration).noneMatch(around -> around == tree.getClassBody());
        });
    }
}
