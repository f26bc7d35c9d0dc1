package dev.fermata.processor.read.expression;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Names of variables, fields and methods, which must mean in a companion what they meant in the user's class. */
final class References {
    private final Reading in;
    private final Fields fields;
    private final TypeUses typeUses;

    References(Reading in, Fields fields, TypeUses typeUses) {
        this.in = in;
        this.fields = fields;
        this.typeUses = typeUses;
    }

    @Nullable
    Code identifier(IdentifierTree tree) {
        Element element = in.tree.element(tree);
        Tree parent = in.tree.parent(tree);
        boolean isCallee = parent instanceof MethodInvocationTree call && call.getMethodSelect() == tree;
        if (Javac.isThisOrSuper(tree)) {
            return isCallee ? null : in.receivers.instance(tree);
        }
        if (element instanceof TypeElement || element instanceof TypeParameterElement) {
            return typeUses.name(tree, element);
        }
        if (in.tree.isLocal(tree)) {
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
        Tree declaration = in.tree.declarationOf(element);
        boolean isSplit = declaration != null && in.tree.hasSplitScope(declaration);
        if (element.getConstantValue() != null && isSplit) {
            return constant(element);
        }
        Var variable = in.variables.usedBy(tree);
        Var.Access access = in.tree.access(tree);
        // javac may now infer this variable's type from one that has lost a side of its intersection.
        boolean mayBeNarrower = access == Var.Access.READ
                && !variable.intersection().isEmpty()
                && declaration != null
                && !isSplit
                && in.widened.any();
        return mayBeNarrower ? variable.read().cast(variable.intersection()) : variable.use(access);
    }

    private @Nullable Code member(IdentifierTree tree, Element member) {
        in.scope.noteUse(member);
        boolean isInstance = !Javac.is(member, Modifier.STATIC);
        if (member instanceof VariableElement field
                && field.getConstantValue() != null
                && !Javac.isInBody(Javac.owner(field))
                && (isInstance || fields.isHidden(tree) || !in.types.isNameable(Javac.owner(field)))) {
            return constant(field);
        }
        if (fields.isHidden(tree)) {
            return fields.read(tree);
        }
        Receiver receiver = in.receivers.implicit(tree, member);
        if (receiver.kind() == Receiver.Kind.LOCAL) {
            return null;
        }
        Code target = isInstance ? receiver.object() : in.link.plainCalls().qualifier(receiver, member);
        return target.field(tree.getName());
    }

    @Nullable
    Code select(MemberSelectTree tree) {
        ExpressionTree qualifier = tree.getExpression();
        if (Javac.isThisOrSuper(tree)) {
            Code instance = in.receivers.instance(tree);
            boolean namesLocalClass = in.tree.element(qualifier) instanceof TypeElement type && Javac.isInBody(type);
            return instance == null && namesLocalClass
                    ? in.splicer.range(in.text.start(tree), in.text.end(tree), List.of())
                    : instance;
        }
        Element element = in.tree.element(tree);
        if (element instanceof TypeElement) {
            return Javac.descendants(tree).stream().anyMatch(ParameterizedTypeTree.class::isInstance)
                    ? null
                    : typeUses.name(tree, element);
        }
        if (element == null || element instanceof PackageElement || Javac.isKeyword(tree, "class")) {
            return null;
        }
        in.scope.noteUse(element);
        if (element instanceof VariableElement field
                && in.tree.isConstant(tree)
                && (fields.isHidden(tree)
                        || (!in.types.isNameable(Javac.owner(field)) && !Javac.isInBody(Javac.owner(field))))) {
            return constant(field);
        }
        if (fields.isHidden(tree)) {
            return fields.read(tree);
        }
        TypeMirror erased = in.javac.types().erasure(in.tree.type(qualifier));
        if (erased.getKind() == TypeKind.DECLARED && !in.types.isForeign(erased)) {
            in.types.requireNameable(Javac.element(erased));
        }
        Code instance = Javac.isKeyword(qualifier, "super") ? in.receivers.instance(qualifier) : null;
        return instance == null
                ? null
                : instance.cast(in.types.upward(in.tree.type(qualifier))).field(tree.getIdentifier());
    }

    /** The value of a constant that is out of reach. */
    private static Code constant(VariableElement variable) {
        return new Syntax.Literal(
                variable.getConstantValue(), variable.getSimpleName().toString());
    }
}
