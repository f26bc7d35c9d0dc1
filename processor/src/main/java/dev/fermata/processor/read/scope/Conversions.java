package dev.fermata.processor.read.scope;

import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.YieldTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.Cases;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.link.Accessors;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value the type that its place wants, where the stand-in for a {@linkplain HiddenTypes hidden class} lacks a
 * supertype that the class has. Nothing is done to the value itself.
 */
public final class Conversions {
    private final BodyTree body;
    private final Javac javac;
    private final TypeReader types;
    private final HiddenTypes hidden;
    private final Accessors accessors;

    Conversions(BodyTree body, Linker link) {
        this.body = body;
        this.javac = body.javac();
        this.types = link.types();
        this.hidden = types.hidden();
        this.accessors = link.accessors();
    }

    /** The type that the code for {@code tree} has, once converted. */
    public TypeMirror typeOf(ExpressionTree tree) {
        return requireNonNullElse(target(tree), body.type(tree));
    }

    /** The same for the elements of a for-each. */
    public TypeMirror elementType(EnhancedForLoopTree loop) {
        return target(loop.getExpression()) == null
                ? body.elementType(loop)
                : javac.boxed(body.type(loop.getVariable()));
    }

    /** Null if {@code tree} needs no conversion. */
    public @Nullable Code convert(ExpressionTree tree, Supplier<Code> code) {
        if (types.hasStandIns()
                && Cases.isSelector(body, tree)
                && Cases.of(body, body.parent(body.parent(tree))).selectsByName(hidden)) {
            return Api.imported(Api.PRIVATE_TYPES, "nameOf", code.get());
        }
        TypeMirror target = target(tree);
        if (target == null) {
            return null;
        }
        return TypeParts.mentions(target, types::isCapture) && !isReceiver(tree)
                ? Api.frames("typed", code.get())
                : Api.typed(types.upward(target), code.get());
    }

    /** The object on which {@code member} is used, as a value of the class that declares it if it must be. */
    public Code receiver(Code object, TypeMirror type, Element member) {
        TypeMirror target = types.hasStandIns() && hidden.losesSupertypes(type) ? asOwner(type, member) : null;
        return target == null ? object : Api.typed(types.upward(target), object);
    }

    private @Nullable TypeMirror target(ExpressionTree tree) {
        if (!types.hasStandIns()
                || !body.isValue(tree)
                || tree instanceof AnnotationTree
                || tree instanceof LambdaExpressionTree
                || tree instanceof MemberReferenceTree
                || body.access(tree) != Var.Access.READ) {
            return null;
        }

        TypeMirror type = body.type(tree);
        TypeMirror wanted = hidden.areIn(type) || hidden.losesSupertypes(type) ? wanted(tree, type) : null;
        if (wanted == null || javac.types().isSameType(type, wanted) || Javac.isNamed(wanted, "java.lang.Object")) {
            return null;
        }
        boolean wantsRecord = TypeParts.mentions(wanted, t -> Javac.isNamed(t, "java.lang.Record"));
        return (hidden.losesSupertypes(type) || wantsRecord || givesOtherClass(tree))
                        && !wanted.getKind().isPrimitive()
                ? wanted
                : null;
    }

    /** {@code getClass()} gives the class of the stand-in's bound. */
    private boolean givesOtherClass(ExpressionTree tree) {
        return tree instanceof MethodInvocationTree call && Javac.isKeyword(call.getMethodSelect(), "getClass");
    }

    private boolean isReceiver(Tree tree) {
        return body.parent(tree) instanceof MemberSelectTree || body.parent(tree) instanceof MemberReferenceTree;
    }

    private @Nullable TypeMirror wanted(ExpressionTree tree, TypeMirror type) {
        Tree parent = body.parent(tree);
        if (isReceiver(tree)) {
            Element member = body.element(parent);
            return member == null || Javac.isThisOrSuper(parent) ? null : asOwner(type, member);
        } else if (parent instanceof VariableTree variable) {
            return variable.getInitializer() == tree ? body.type(variable) : null;
        } else if (parent instanceof MethodInvocationTree || parent instanceof NewClassTree) {
            return parameter(parent, tree);
        } else if (parent instanceof NewArrayTree array) {
            return array.getDimensions().contains(tree) ? null : ((ArrayType) body.type(array)).getComponentType();
        } else if (parent instanceof AssignmentTree || parent instanceof ConditionalExpressionTree) {
            return body.type(parent);
        } else if (parent instanceof ReturnTree || parent instanceof LambdaExpressionTree) {
            Tree function = body.function(tree);
            TypeMirror returns = function instanceof MethodTree
                    ? body.method(function).getReturnType()
                    : body.descriptor(function).getReturnType();
            return returns.getKind() == TypeKind.VOID ? null : returns;
        } else if (parent instanceof YieldTree || (parent instanceof CaseTree rule && rule.getBody() == tree)) {
            return body.ancestors(tree)
                    .skip(1)
                    .filter(SwitchExpressionTree.class::isInstance)
                    .findFirst()
                    .map(body::type)
                    .orElse(null);
        } else if (parent instanceof EnhancedForLoopTree loop
                && !Suspending.isEach(body.element(Javac.unparenthesized(tree)))) {
            Types all = javac.types();
            TypeMirror element = body.type(loop.getVariable());
            return !types.isExact(element)
                            || (type.getKind() == TypeKind.ARRAY
                                    && element.getKind().isPrimitive())
                    ? null
                    : type.getKind() == TypeKind.ARRAY
                            ? all.getArrayType(element)
                            : all.getDeclaredType(
                                    javac.elements().getTypeElement("java.lang.Iterable"), javac.boxed(element));
        }
        return null;
    }

    private @Nullable TypeMirror parameter(Tree call, ExpressionTree argument) {
        Invocation invocation = Invocation.of(body, call);
        int index = invocation.arguments().indexOf(argument);
        return index < 0 || invocation.isPolymorphic()
                ? null
                : invocation.parameter(Invocation.instantiated(body, call), index);
    }

    /** The supertype of {@code type} that declares {@code member}; null if an erased accessor takes any object. */
    private @Nullable TypeMirror asOwner(TypeMirror type, Element member) {
        if (!(member.getEnclosingElement() instanceof TypeElement owner)
                || Javac.isInBody(owner)
                || Javac.is(member, Modifier.STATIC)
                || Suspending.is(member)
                || accessors.isHidden(member)
                || !hidden.isNameable(owner)
                || Javac.isNamed(owner.asType(), "java.lang.Object")) {
            return null;
        }
        TypeMirror found = hidden.supertype(type, owner);
        return found == null || javac.types().isSameType(found, type) ? null : found;
    }
}
