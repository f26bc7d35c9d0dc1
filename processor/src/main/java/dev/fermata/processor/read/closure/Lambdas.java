package dev.fermata.processor.read.closure;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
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
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.statement.Statements;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Lambdas. One that suspends becomes a class; any other stays as it is. */
public final class Lambdas {
    private final Reading in;
    private final Statements statements;
    private final ParameterCasts casts;

    public Lambdas(Reading in, Statements statements) {
        this.in = in;
        this.statements = statements;
        this.casts = new ParameterCasts(in);
    }

    public Code read(LambdaExpressionTree tree) {
        if (!in.tree.isLoweredLambda(tree)) {
            return closure(casts.lambda(tree), tree);
        }
        TypeMirror returns = in.tree.descriptor(tree).getReturnType();
        List<Var> parameters =
                tree.getParameters().stream().map(in.variables::declaredBy).toList();
        return lower(
                tree,
                parameters,
                () -> in.cursor.inUnit(
                        tree,
                        returns,
                        () -> Stream.concat(casts.of(tree.getParameters()).stream(), body(tree).stream())
                                .toList()));
    }

    private List<Stmt> body(LambdaExpressionTree tree) {
        if (tree.getBody() instanceof BlockTree block) {
            return statements.block(block);
        }
        ExpressionTree value = (ExpressionTree) tree.getBody();
        return in.cursor.returns().getKind() == TypeKind.VOID
                ? List.of(statements.evaluate(value))
                : statements.returning(value);
    }

    /** Adds the lambda's class to the companion, before those of the lambdas in it, and gives the code that creates it. */
    Code lower(ExpressionTree tree, List<Var> parameters, Supplier<List<Stmt>> reader) {
        String name = in.scope.invent(Names.capitalized(in.method.getSimpleName() + "Lambda"));
        int place = in.members.size();
        List<Stmt> body = reader.get();
        in.cursor.moveTo(tree);
        TypeMirror target = in.tree.type(tree);
        List<Var> captures = Usage.of(body).free().stream()
                .filter(variable -> !parameters.contains(variable))
                .toList();
        List<Var> all = Stream.concat(captures.stream(), parameters.stream()).toList();
        all.forEach(Var::type);
        List<TypeParameter> typeParameters = typeParametersAt(tree);

        Type returns = in.types.upward(in.tree.descriptor(tree).getReturnType());
        Body lowered = in.body(
                in.scope.invent(Names.capitalized(in.method.getSimpleName() + "Body")),
                tree,
                all,
                returns,
                List.of(Type.THROWABLE),
                body);
        List<DeclaredType> interfaces = Suspending.interfacesOf(target);
        interfaces.forEach(type -> in.scope.noteMembersOf(Javac.element(type)));
        if (in.javac.isA(target, "java.io.Serializable") || interfaces.size() > 1) {
            in.scope.lints.add("serial");
        }
        Signature implemented = implemented(tree, parameters, typeParameters);
        if (implemented.varargs()) {
            in.scope.lints.add("unchecked");
        }
        in.members.add(
                place,
                new Companion.Lambda<>(
                        name, interfaces.stream().map(in.types::ground).toList(), implemented, captures, lowered));

        Code creation = new Syntax.New(
                in.scope.name.nested(name).with(TypeParameter.variables(typeParameters)), Code.reads(captures));
        boolean fits = in.types.isExact(target)
                || target.getKind() == TypeKind.INTERSECTION
                || in.tree.isSuspension(in.tree.parent(tree));
        return fits ? creation : creation.cast(in.types.erased(target));
    }

    /** The interface's method, as the lambda's class declares it. */
    private Signature implemented(Tree lambda, List<Var> parameters, List<TypeParameter> typeParameters) {
        ExecutableElement method = requireNonNull(Suspending.functionalMethod(in.javac, in.tree.type(lambda)));
        in.scope.noteUse(method);
        ExecutableType descriptor = in.tree.descriptor(lambda);
        List<Var> declared = IntStream.range(0, parameters.size())
                .mapToObj(i -> new Var(
                        parameters.get(i).name(),
                        in.types.ground(descriptor.getParameterTypes().get(i))))
                .toList();
        Type returns = in.types.ground(descriptor.getReturnType());
        return new Signature(
                method.getSimpleName().toString(),
                true,
                typeParameters,
                declared,
                method.isVarArgs(),
                returns,
                List.of(),
                Type.THROWABLE,
                null);
    }

    /** The type variables in scope at {@code tree}: the method's, and those of the body's classes and their methods. */
    private List<TypeParameter> typeParametersAt(Tree tree) {
        Map<String, TypeParameter> all = new LinkedHashMap<>();
        in.signature.typeParameters().forEach(parameter -> all.put(parameter.name(), parameter));
        in.tree
                .ancestors(tree)
                .filter(around -> around instanceof ClassTree || around instanceof MethodTree)
                .flatMap(around ->
                        ((Parameterizable) requireNonNull(in.tree.element(around))).getTypeParameters().stream())
                .filter(parameter -> !parameter.getGenericElement().equals(in.method))
                .forEach(parameter -> all.putIfAbsent(
                        parameter.getSimpleName().toString(), in.types.parameter((TypeVariable) parameter.asType())));
        return List.copyOf(all.values());
    }

    Code closure(Code lambda, Tree tree) {
        return new Mark.Closure(lambda, Mark.Form.EXPRESSION, Usage.of(lambda).free(), targetOf(tree));
    }

    /** The types of the cast that lets a lambda stand anywhere, or none if they cannot be written. */
    List<Type> targetOf(Tree lambda) {
        List<DeclaredType> interfaces = Suspending.interfacesOf(in.tree.type(lambda));
        boolean writable = interfaces.stream()
                .allMatch(type -> in.types.isExact(type)
                        && !TypeParts.mentions(
                                type,
                                t -> t.getKind() == TypeKind.DECLARED
                                        && !in.types.isNameable(Javac.element(t))
                                        && !in.types.hidden().erasesToOne(t)));
        return writable ? interfaces.stream().map(in.types::upward).toList() : List.of();
    }
}
