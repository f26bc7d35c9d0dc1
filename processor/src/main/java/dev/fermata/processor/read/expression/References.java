package dev.fermata.processor.read.expression;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Cases;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.scope.Variables;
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
            Cases cases = field.getKind() == ElementKind.ENUM_CONSTANT ? labelled(tree) : null;
            if (cases != null && cases.selectsByName(in.types.hidden())) {
                return Code.literal(field.getSimpleName().toString());
            }
            return cases != null && !cases.selectsByTests(in.types.hidden()) ? null : member(tree, field);
        }
        return isCallee && element != null ? member(tree, element) : null;
    }

    /** The switch in which {@code tree} is a label; null if it is none. */
    private @Nullable Cases labelled(Tree tree) {
        Tree parent = in.tree.parent(tree);
        Tree around = parent.getKind().name().equals("CONSTANT_CASE_LABEL") ? in.tree.parent(parent) : parent;
        return around instanceof CaseTree label && label.getExpressions().contains(tree)
                ? Cases.of(in.tree, in.tree.parent(label))
                : null;
    }

    private Code local(IdentifierTree tree, VariableElement element) {
        if (in.variables.isHeld(element)) {
            return Variables.heldBy(in.variables.usedBy(tree));
        }
        Tree declaration = in.tree.declarationOf(element);
        boolean isSplit = declaration != null && in.tree.hasSplitScope(declaration);
        if (element.getConstantValue() != null
                && (isSplit
                        || (declaration != null
                                && in.tree.ancestors(declaration).noneMatch(around -> around == in.cursor.unit())))) {
            return constant(element);
        }
        Var variable = in.variables.usedBy(tree);
        Var.Access access = in.tree.access(tree);
        // javac may now infer this variable's type from one that has lost a side of its intersection.
        List<Type> lost = access == Var.Access.READ && declaration != null && !isSplit
                ? in.widened.lostTypes(element.asType())
                : List.of();
        boolean isNarrowed = !lost.isEmpty() && (lost.size() > 1 || !needsItsCapture(tree)) && in.widened.any();
        return isNarrowed ? variable.read().cast(lost) : variable.use(access);
    }

    /** Whether the bound of a captured type might not do in this place. */
    private boolean needsItsCapture(ExpressionTree tree) {
        Tree parent = in.tree.parent(tree);
        if (parent instanceof MethodInvocationTree || parent instanceof NewClassTree) {
            Invocation call = Invocation.of(in.tree, parent);
            return call.parameter(call.arguments().indexOf(tree)).getKind() == TypeKind.TYPEVAR;
        }
        return !(parent instanceof MemberSelectTree || parent instanceof BinaryTree || parent instanceof VariableTree);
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
        Code target = isInstance
                ? in.conversions.receiver(receiver.object(), receiver.type(), member)
                : in.link.plainCalls().qualifier(receiver, member);
        Code code = target.field(tree.getName());
        return member instanceof VariableElement ? in.splicer.checked(tree, code) : code;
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
        Cases cases = element.getKind() == ElementKind.ENUM_CONSTANT ? labelled(tree) : null;
        if (cases != null && cases.selectsByName(in.types.hidden())) {
            return Code.literal(element.getSimpleName().toString());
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
        TypeMirror through = in.tree.type(qualifier);
        if (Javac.is(element, Modifier.STATIC)
                && !in.tree.isValue(qualifier)
                && in.types.hidden().erasesToOne(through)) {
            return in.link
                    .plainCalls()
                    .qualifier(Receiver.ofClass(through), element)
                    .field(tree.getIdentifier());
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
