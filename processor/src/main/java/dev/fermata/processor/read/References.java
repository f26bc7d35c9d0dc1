package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.Receivers.Receiver;
import java.util.function.Function;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Names of variables, fields, methods and types, which must mean in a companion what they meant in the user's class.
 */
final class References {
    private final Reading in;

    References(Reading in) {
        this.in = in;
    }

    @Nullable
    Code identifier(IdentifierTree tree) {
        Element element = in.tree.element(tree);
        Tree parent = in.tree.parent(tree);
        boolean isCallee = parent instanceof MethodInvocationTree call && call.getMethodSelect() == tree;
        if (BodyTree.isKeyword(tree, "this") || BodyTree.isKeyword(tree, "super")) {
            return isCallee ? null : in.receivers.instance(tree);
        }
        if (element instanceof TypeElement || element instanceof TypeParameterElement) {
            return type(tree, element);
        }
        if (in.variables.isLocal(element)) {
            return local(tree, (VariableElement) requireNonNull(element));
        }
        if (element instanceof VariableElement field && field.getKind().isField()) {
            boolean isCaseLabel = field.getKind() == ElementKind.ENUM_CONSTANT
                    && (parent instanceof CaseTree c
                            ? c.getExpressions().contains(tree)
                            : parent.getKind().name().equals("CONSTANT_CASE_LABEL"));
            return isCaseLabel ? null : member(tree, field);
        }
        return isCallee && element != null ? member(tree, element) : null;
    }

    private Code local(IdentifierTree tree, VariableElement element) {
        VariableTree declaration = in.variables.declarationOf(element);
        if (element.getConstantValue() != null && declaration != null && in.tree.hasSplitScope(declaration)) {
            return Literals.constant(element);
        }
        Var variable = in.variables.usedBy(tree);
        Part.Access access = in.operators.access(tree);
        // javac may now infer this variable's type from one that has lost a side of its intersection.
        boolean mayBeNarrower = access == Part.Access.READ
                && !variable.intersection().isEmpty()
                && declaration != null
                && !in.tree.hasSplitScope(declaration)
                && in.calls.hasDegradedValues();
        return mayBeNarrower
                ? Code.of("((", Code.join(" & ", variable.intersection()), ") ", variable, ")")
                : Code.of(new Part.Local(variable, access));
    }

    private @Nullable Code member(IdentifierTree tree, Element member) {
        in.shared.noteUse(member);
        boolean isInstance = !Javac.is(member, Modifier.STATIC);
        if (member instanceof VariableElement field
                && field.getConstantValue() != null
                && !Receivers.isInBody(Javac.owner(field))
                && (isInstance || isHiddenField(tree) || !in.types.isNameable(Javac.owner(field)))) {
            return Literals.constant(field);
        }
        Accessors.Field hidden = hiddenField(tree);
        if (hidden != null) {
            return read(hidden, tree);
        }
        Receiver receiver = in.receivers.implicit(tree, member);
        if (receiver.kind() == Receivers.Kind.LOCAL) {
            return null;
        }
        return Code.of(isInstance ? receiver.object() : in.receivers.qualifier(receiver, member), "." + tree.getName());
    }

    @Nullable
    Code select(MemberSelectTree tree) {
        if (BodyTree.isKeyword(tree, "this") || BodyTree.isKeyword(tree, "super")) {
            Code instance = in.receivers.instance(tree);
            boolean namesLocalClass =
                    in.tree.element(tree.getExpression()) instanceof TypeElement type && Receivers.isInBody(type);
            return instance == null && namesLocalClass ? Code.of(in.text.raw(tree)) : instance;
        }
        Element element = in.tree.element(tree);
        if (element instanceof TypeElement) {
            return Javac.descendants(tree).stream().anyMatch(ParameterizedTypeTree.class::isInstance)
                    ? null
                    : type(tree, element);
        }
        if (element == null || element instanceof PackageElement || BodyTree.isKeyword(tree, "class")) {
            return null;
        }
        in.shared.noteUse(element);
        ExpressionTree qualifier = tree.getExpression();
        if (element instanceof VariableElement field
                && in.tree.isConstant(tree)
                && (isHiddenField(tree)
                        || (!in.types.isNameable(Javac.owner(field)) && !Receivers.isInBody(Javac.owner(field))))) {
            return Literals.constant(field);
        }
        Accessors.Field hidden = hiddenField(tree);
        if (hidden != null) {
            return read(hidden, tree);
        }
        TypeMirror erased = in.javac.types().erasure(in.tree.type(qualifier));
        if (erased.getKind() == TypeKind.DECLARED && !in.types.isForeign(erased)) {
            in.types.requireNameable(Javac.element(erased));
        }
        Code instance = BodyTree.isKeyword(qualifier, "super") ? in.receivers.instance(qualifier) : null;
        return instance == null
                ? null
                : Code.of(
                        "(",
                        Code.cast(in.types.upward(in.tree.type(qualifier)), instance),
                        ")." + tree.getIdentifier());
    }

    /** A generic getter's call would take its type from its context, which the field did not. */
    private Code read(Accessors.Field field, Tree tree) {
        TypeMirror type = in.tree.type(tree);
        boolean isGenericBox = requireNonNull(in.tree.element(tree)).asType().getKind() == TypeKind.TYPEVAR
                && type.getKind() == TypeKind.DECLARED
                && in.javac.unboxed(type).getKind().isPrimitive();
        return isGenericBox ? Code.of("(", Code.cast(in.types.upward(type), field.get()), ")") : field.get();
    }

    /** Whether {@code expression} is a field that only an accessor can reach. */
    boolean isHiddenField(ExpressionTree expression) {
        ExpressionTree tree = Javac.unparenthesized(expression);
        return (tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
                && !BodyTree.isKeyword(tree, "this")
                && !BodyTree.isKeyword(tree, "super")
                && in.tree.element(tree) instanceof VariableElement field
                && field.getKind() == ElementKind.FIELD
                && in.accessors.isHidden(field, tree);
    }

    Accessors.@Nullable Field hiddenField(ExpressionTree expression) {
        return hiddenField(expression, in.operands::value);
    }

    Accessors.@Nullable Field hiddenField(ExpressionTree expression, Function<ExpressionTree, Code> read) {
        if (!isHiddenField(expression)) {
            return null;
        }
        ExpressionTree tree = Javac.unparenthesized(expression);
        VariableElement field = (VariableElement) requireNonNull(in.tree.element(tree));
        Receiver receiver = in.receivers.of(tree, field, read);
        in.at = tree;
        return in.accessors.field(field, receiver);
    }

    private Code type(Tree tree, Element element) {
        if (!(element instanceof TypeElement type)) {
            return Code.of(in.types.upward(element.asType()));
        }
        Tree whole =
                in.tree.parent(tree) instanceof ParameterizedTypeTree parameterized && parameterized.getType() == tree
                        ? parameterized
                        : tree;
        Tree context = in.tree.parent(whole);
        if (context instanceof NewClassTree creation
                && creation.getIdentifier() == whole
                && in.calls.hasOuterInstance(creation)) {
            return Code.of(type.getSimpleName().toString());
        }
        boolean mustBeRaw = context instanceof MemberSelectTree
                || context instanceof AnnotationTree
                || context instanceof InstanceOfTree
                || in.tree
                        .ancestors(context)
                        .dropWhile(ArrayTypeTree.class::isInstance)
                        .findFirst()
                        .filter(around -> around instanceof NewArrayTree
                                || around instanceof MemberSelectTree
                                || (around != context && around instanceof MemberReferenceTree))
                        .isPresent();
        boolean isRaw = whole == tree && (mustBeRaw || !type.getTypeParameters().isEmpty());
        TypeMirror written = in.tree.type(whole);
        boolean isSimple = tree instanceof IdentifierTree && written.getKind() == TypeKind.DECLARED;
        return Code.of(
                isRaw || !isSimple
                        ? in.types.raw(type)
                        : in.types.withOwner(
                                (DeclaredType) (type.equals(Javac.element(written)) ? written : type.asType())));
    }

    /** A type annotation may stand before {@code Entry}, but not before the {@code Map.Entry} that we would write. */
    @Nullable
    Code annotation(AnnotationTree tree) {
        Tree annotated = in.tree.parent(tree) instanceof ModifiersTree modifiers
                ? in.tree.parent(modifiers)
                : in.tree.parent(tree);
        Tree type = annotated instanceof VariableTree v
                ? v.getType()
                : annotated instanceof MethodTree m
                        ? m.getReturnType()
                        : annotated instanceof AnnotatedTypeTree a ? a : null;
        if (type == null || !isTypeUse(tree)) {
            return null;
        }
        TypeMirror named = in.tree.type(type);
        while (named.getKind() == TypeKind.ARRAY) {
            named = ((ArrayType) named).getComponentType();
        }
        return named.getKind() == TypeKind.DECLARED && Javac.element(named).getNestingKind() != NestingKind.TOP_LEVEL
                ? Code.EMPTY
                : null;
    }

    private boolean isTypeUse(AnnotationTree tree) {
        Element annotation = in.tree.element(tree.getAnnotationType());
        AnnotationMirror target =
                annotation == null ? null : Suspending.annotation(annotation, "java.lang.annotation.Target");
        return target != null && target.toString().contains("TYPE_USE");
    }
}
