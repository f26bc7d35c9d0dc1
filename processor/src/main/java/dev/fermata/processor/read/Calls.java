package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.Receivers.Receiver;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Calls of methods and constructors that do not suspend, though their arguments may. */
final class Calls {
    private final Reading in;

    Calls(Reading in) {
        this.in = in;
    }

    @Nullable
    Code invocation(MethodInvocationTree tree) {
        ExecutableElement method = in.tree.method(tree);
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            boolean unqualified =
                    tree.getMethodSelect() instanceof IdentifierTree name && BodyTree.isKeyword(name, "super");
            return unqualified ? qualified(in.localClasses.outerOfSuperclass(tree), in.splicer.splice(tree)) : null;
        }
        if (in.tree.isSuspension(tree)) {
            return in.twinCalls.invocation(tree);
        }
        if (Suspending.returnsBlock(method)) {
            in.shared.lints.add(Problem.UNSTARTED_BLOCK.code()); // The original gets that warning, if it is due.
        }
        Tree select = tree.getMethodSelect();
        boolean isSuper = select instanceof MemberSelectTree s
                && BodyTree.isKeyword(s.getExpression(), "super")
                && in.receivers.instance(s.getExpression()) != null;
        boolean hidden = in.accessors.isHidden(method, select);
        boolean erase = losesCapture(tree, method, tree.getArguments(), select);
        boolean fromDegraded = in.operands.of(tree).stream().anyMatch(this::isDegraded);
        if (!isSuper && !hidden && !erase) {
            return fromDegraded && !in.types.intersection(in.tree.type(tree)).isEmpty()
                    ? restore(tree, in.splicer.splice(tree))
                    : null;
        }
        Receiver receiver = in.receivers.of(select, method, in.operands::value);
        if (erase && receiver.kind() == Receivers.Kind.INSTANCE) {
            receiver = new Receiver(
                    receiver.kind(),
                    Code.of("(", Code.cast(in.types.erased(receiver.type()), receiver.object()), ")"),
                    receiver.type());
        }
        List<Code> arguments = arguments(method, tree.getArguments(), erase);
        in.at = tree;
        Code typeArguments = erase
                ? Code.EMPTY
                : typeArguments(
                        hidden || isSuper ? classArguments(receiver, method) : List.of(), tree.getTypeArguments());
        Code call = call(method, receiver, hidden, typeArguments, arguments);
        // An accessor is generic in the class's type variables, so its call could take a type from its context.
        boolean retyped =
                (typeArguments.equals(Code.EMPTY) && !tree.getTypeArguments().isEmpty())
                        || (method.getReturnType().getKind() == TypeKind.TYPEVAR
                                && !in.tree.isPoly(tree)
                                && in.tree.type(tree).getKind() == TypeKind.DECLARED);
        return erase || retyped ? restore(tree, call) : call;
    }

    boolean hasDegradedValues() {
        return in.tree.all().stream()
                .anyMatch(tree -> (tree instanceof IdentifierTree || tree instanceof MethodInvocationTree)
                        && isDegraded((ExpressionTree) tree));
    }

    /**
     * Whether the type of {@code tree} has an intersection or anonymous class as an argument, which a variable of ours
     * lost.
     */
    private boolean isDegraded(ExpressionTree tree) {
        TypeMirror type = in.tree.type(tree);
        if (!TypeReader.mentions(
                type, t -> t != type && (t.getKind() == TypeKind.INTERSECTION || TypeReader.isAnonymous(t)))) {
            return false;
        }
        return in.operands.isSaved(tree)
                || in.tree.suspends(tree)
                || Javac.descendants(tree).stream()
                        .filter(inner ->
                                inner instanceof IdentifierTree && in.variables.isLocal(in.tree.element(inner)))
                        .map(inner -> in.variables.declarationOf(requireNonNull(in.tree.element(inner))))
                        .anyMatch(declaration -> declaration != null
                                && in.tree.hasSplitScope(declaration)
                                && !in.types.isExact(in.tree.type(declaration)));
    }

    /** A call of {@code method} itself, never of its twin. */
    Code call(ExecutableElement method, Receiver receiver, boolean hidden, Code typeArguments, List<Code> arguments) {
        if (hidden || receiver.kind() == Receivers.Kind.SUPER) {
            return in.accessors.call(method, receiver, typeArguments, arguments);
        }
        in.shared.noteUse(method);
        Object qualifier = receiver.value() != null ? receiver.value() : in.receivers.qualifier(receiver, method);
        return Code.of(qualifier, ".", typeArguments, method.getSimpleName() + "(", Code.join(", ", arguments), ")");
    }

    @Nullable
    Code creation(NewClassTree tree) {
        TypeElement created = createdClass(tree);
        ExecutableElement constructor = in.tree.method(tree);
        Code outer = tree.getEnclosingExpression() == null ? outerInstance(created, tree) : null;
        Code code;
        if (tree.getClassBody() != null) {
            in.localClasses.requireMovable(tree.getClassBody());
            code = qualified(outer, in.splicer.splice(tree));
        } else if (in.accessors.isHidden(constructor, tree)) {
            code = hiddenCreation(tree, constructor, outer);
        } else if (losesCapture(tree, constructor, tree.getArguments(), tree) && !hasOuterInstance(tree)) {
            code = restore(
                    tree,
                    Code.of(
                            "new ",
                            in.types.raw(created),
                            "(",
                            Code.join(", ", arguments(constructor, tree.getArguments(), true)),
                            ")"));
        } else {
            in.shared.noteUse(constructor);
            code = qualified(outer, in.splicer.splice(tree));
        }
        boolean discarded = in.statements.isDiscarded(tree);
        if (tree.getClassBody() != null) {
            code = in.localClasses.closure(
                    code, tree.getClassBody(), discarded ? Part.Form.STATEMENT_EXPRESSION : Part.Form.EXPRESSION);
        }
        // Java initialises the class before it evaluates the arguments.
        boolean argumentsComeFirst = in.tree.suspends(tree)
                || (in.accessors.isHidden(constructor, tree)
                        && !tree.getArguments().stream().allMatch(in.tree::isInert));
        if (argumentsComeFirst
                && created.getKind().isClass()
                && !created.equals(in.shared.host)
                && in.dispatch.mayHaveInitializer(created)) {
            Stmt initialize = new Stmt.Evaluate(Code.of(Api.FRAMES, ".initialize(", in.types.raw(created), ".class)"));
            return in.operators.asExpression(tree, new Part.Sequence(List.of(initialize), code));
        }
        return code;
    }

    private Code hiddenCreation(NewClassTree tree, ExecutableElement constructor, @Nullable Code implicitOuter) {
        ExpressionTree written = tree.getEnclosingExpression();
        Code outer = written == null
                ? implicitOuter
                : Code.of(Api.OBJECTS, ".requireNonNull(", in.operands.value(written), ")");
        DeclaredType type = (DeclaredType) in.tree.type(tree);
        boolean erase = TwinCalls.isRaw(type) || losesCapture(tree, constructor, tree.getArguments(), tree);
        List<Code> arguments = arguments(constructor, tree.getArguments(), erase);
        in.at = tree;
        boolean explicit = !erase
                && tree.getIdentifier() instanceof ParameterizedTypeTree p
                && !p.getTypeArguments().isEmpty()
                && constructor.getTypeParameters().size()
                        == tree.getTypeArguments().size();
        List<Object> all = new ArrayList<>(explicit ? argumentsOf(type) : List.of());
        tree.getTypeArguments().forEach(argument -> all.add(in.code(argument)));
        Code call = in.accessors.call(
                constructor,
                new Receiver(Receivers.Kind.STATIC, outer, type),
                explicit ? Code.of("<", Code.join(", ", all), ">") : Code.EMPTY,
                arguments);
        return erase ? restore(tree, call) : call;
    }

    /** Whether the creation will be written as {@code outer.new Inner()}. */
    boolean hasOuterInstance(NewClassTree tree) {
        TypeElement created = createdClass(tree);
        return tree.getEnclosingExpression() != null
                || in.localClasses.hasScope(created)
                || (Javac.isInnerMember(created)
                        && in.receivers.implicit(tree, created).kind() != Receivers.Kind.LOCAL);
    }

    /** The enclosing instance that {@code new} takes without the user's saying so, if we must say it. */
    @Nullable
    Code outerInstance(TypeElement created, Tree use) {
        if (in.localClasses.hasScope(created)) {
            return in.localClasses.scope(created);
        }
        return Javac.isInnerMember(created)
                ? in.receivers.implicit(use, created).value()
                : null;
    }

    static Code qualified(@Nullable Code outer, Code creation) {
        return outer == null ? creation : Code.of(outer, ".", creation);
    }

    private TypeElement createdClass(NewClassTree tree) {
        Tree name = tree.getIdentifier();
        while (name instanceof ParameterizedTypeTree || name instanceof AnnotatedTypeTree) {
            name = name instanceof ParameterizedTypeTree p
                    ? p.getType()
                    : ((AnnotatedTypeTree) name).getUnderlyingType();
        }
        return Javac.element(in.javac.types().erasure(in.tree.type(name)));
    }

    /**
     * Whether an argument that passes through a temporary loses a captured type that the call depends on. Such a call
     * is made with erased types, which changes nothing at run time.
     */
    private boolean losesCapture(
            Tree call, ExecutableElement method, List<? extends ExpressionTree> arguments, Tree select) {
        if (select instanceof MemberSelectTree s
                && in.tree.isValue(s.getExpression())
                && isDegraded(s.getExpression())) {
            // A wildcard can give values, but not take them.
            return method.getParameters().stream()
                    .anyMatch(p -> p.asType().getKind() == TypeKind.TYPEVAR
                            || (p.asType() instanceof DeclaredType type
                                    && type.getTypeArguments().stream()
                                            .anyMatch(a -> a.getKind() == TypeKind.TYPEVAR
                                                    || (a instanceof WildcardType w
                                                            && w.getExtendsBound() instanceof TypeVariable v
                                                            && !method.getTypeParameters()
                                                                    .contains(v.asElement())))));
        }
        if (!in.tree.suspends(call)) {
            return false;
        }
        List<TypeMirror> lossy = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            ExpressionTree argument = arguments.get(i);
            TypeMirror type = in.tree.type(argument);
            boolean stored = in.tree.suspends(argument)
                    || (in.operands.isSaved(argument) && in.operands.saving(argument) != Part.Saving.NEEDLESS);
            if (stored
                    && TypeReader.mentions(type, in.types::isCapture)
                    && TypeReader.mentions(parameterType(method, arguments, i), t -> t.getKind() == TypeKind.TYPEVAR)) {
                lossy.add(type);
            }
        }
        if (lossy.isEmpty()) {
            return false;
        }
        boolean receiverCaptures = select instanceof MemberSelectTree s
                && TypeReader.mentions(
                        in.tree.type(s.getExpression()),
                        t -> t.getKind() == TypeKind.WILDCARD || in.types.isCapture(t));
        boolean nested = lossy.get(0) instanceof DeclaredType type
                && type.getTypeArguments().stream()
                        .anyMatch(a -> !in.types.isCapture(a) && TypeReader.mentions(a, in.types::isCapture));
        boolean bounded = Stream.concat(
                        method.getTypeParameters().stream(), Javac.owner(method).getTypeParameters().stream())
                .anyMatch(parameter ->
                        !Javac.isNamed(((TypeVariable) parameter.asType()).getUpperBound(), "java.lang.Object"));
        return receiverCaptures || nested || bounded || lossy.size() > 1;
    }

    private List<Code> arguments(ExecutableElement method, List<? extends ExpressionTree> arguments, boolean erase) {
        List<Code> codes = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            ExpressionTree argument = arguments.get(i);
            Code code = in.operands.value(argument);
            TypeMirror parameter = parameterType(method, arguments, i);
            if (erase && !parameter.getKind().isPrimitive()) {
                boolean isFunction =
                        argument instanceof LambdaExpressionTree || argument instanceof MemberReferenceTree;
                Code typed =
                        isFunction ? Code.cast(in.types.ground(in.tree.type(argument)), code) : Code.of("(", code, ")");
                if (!isFunction
                        && in.tree.isPoly(argument)
                        && !in.operands.isSaved(argument)
                        && !in.tree.suspends(argument)
                        && (Javac.unparenthesized(argument) instanceof ConditionalExpressionTree
                                || Javac.unparenthesized(argument) instanceof SwitchExpressionTree)) {
                    Var chosen = new Var("chosen", in.types.ground(in.tree.type(argument)));
                    typed = Code.of(new Part.Sequence(List.of(new Stmt.Declare(chosen, code)), chosen.read()));
                }
                // The type of a gathered argument decides that of its array.
                boolean gathered = i >= method.getParameters().size() - 1
                        && method.isVarArgs()
                        && in.tree.type(argument).getKind() != TypeKind.NULL;
                code = Code.cast(in.types.erased(gathered ? in.javac.boxed(in.tree.type(argument)) : parameter), typed);
            }
            codes.add(code);
        }
        return codes;
    }

    /** Gives an erased call its type back. */
    private Code restore(ExpressionTree tree, Code call) {
        TypeMirror type = in.tree.type(tree);
        if (in.statements.isDiscarded(tree) || type.getKind().isPrimitive()) {
            return call;
        }
        List<Type> sides = in.types.intersection(type);
        return Code.of(
                "((", Code.join(" & ", sides.isEmpty() ? List.of(in.types.upward(type)) : sides), ") ", call, ")");
    }

    /** Explicit type arguments for a static stand-in of a method, which first takes those of the method's class. */
    Code typeArguments(List<Type> ofClass, List<? extends Tree> written) {
        if (written.isEmpty() || ofClass.stream().anyMatch(Type.Wildcard.class::isInstance)) {
            return Code.EMPTY;
        }
        return Code.of(
                "<",
                Code.join(
                        ", ",
                        Stream.concat(ofClass.stream(), written.stream().map(in::code))
                                .toList()),
                ">");
    }

    private List<Type> classArguments(Receiver receiver, ExecutableElement method) {
        if (receiver.kind() == Receivers.Kind.STATIC) {
            return List.of();
        }
        TypeMirror type = receiver.kind() == Receivers.Kind.SUPER ? in.shared.host.asType() : receiver.type();
        boolean known = type.getKind() == TypeKind.DECLARED
                && Javac.element(type).equals(Javac.is(method, Modifier.PRIVATE) ? Javac.owner(method) : in.shared.host)
                && ((DeclaredType) type).getTypeArguments().size()
                        == Javac.element(type).getTypeParameters().size();
        return known ? argumentsOf((DeclaredType) type) : List.of(Type.Wildcard.ANY);
    }

    private List<Type> argumentsOf(DeclaredType type) {
        List<Type> arguments = new ArrayList<>();
        for (Type.Named level = (Type.Named) in.types.upward(type); level != null; level = level.owner()) {
            arguments.addAll(0, level.arguments());
        }
        return arguments;
    }

    /** The declared type that takes the argument at {@code index}. */
    TypeMirror parameterType(ExecutableElement method, List<? extends ExpressionTree> arguments, int index) {
        List<? extends VariableElement> parameters = method.getParameters();
        int last = parameters.size() - 1;
        if (index >= last
                && spreads(method, arguments.stream().map(in.tree::type).toList())) {
            return ((ArrayType) parameters.get(last).asType()).getComponentType();
        }
        // The constructor of an anonymous class may have its superclass's enclosing instance first.
        return parameters
                .get(index + (method.isVarArgs() ? 0 : parameters.size() - arguments.size()))
                .asType();
    }

    /** Whether a call with these arguments gathers the last ones into an array. */
    boolean spreads(ExecutableElement method, List<TypeMirror> arguments) {
        int count = method.getParameters().size();
        return method.isVarArgs()
                && !(arguments.size() == count
                        && in.javac
                                .types()
                                .isAssignable(
                                        arguments.get(count - 1),
                                        in.javac
                                                .types()
                                                .erasure(method.getParameters()
                                                        .get(count - 1)
                                                        .asType())));
    }
}
