package dev.fermata.processor.read.expression;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.read.scope.Reading;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Names of types, and the annotations on them. */
final class TypeUses {
    private final Reading in;

    TypeUses(Reading in) {
        this.in = in;
    }

    Code name(Tree tree, Element element) {
        if (!(element instanceof TypeElement type)) {
            return in.types.upward(element.asType()).use();
        }
        Tree whole =
                in.tree.parent(tree) instanceof ParameterizedTypeTree parameterized && parameterized.getType() == tree
                        ? parameterized
                        : tree;
        Tree context = in.tree.parent(whole);
        if (context instanceof NewClassTree creation
                && creation.getIdentifier() == whole
                && in.receivers.hasOuterInstance(creation)) {
            return new Syntax.Member(null, type.getSimpleName().toString());
        }
        boolean isRaw = whole == tree
                && (needsRawType(context) || !type.getTypeParameters().isEmpty());
        TypeMirror written = in.tree.type(whole);
        if (isRaw || !(tree instanceof IdentifierTree) || written.getKind() != TypeKind.DECLARED) {
            return in.types.raw(type).use();
        }
        return in.types
                .withOwner((DeclaredType) (type.equals(Javac.element(written)) ? written : type.asType()))
                .use();
    }

    private boolean needsRawType(Tree context) {
        return context instanceof MemberSelectTree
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
    }

    /**
     * A type annotation may stand before {@code Entry}, but not before the {@code Map.Entry} or {@code java.util.List}
     * that the printer may write. It has no effect on what the code does, so it is dropped.
     */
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
        if (named.getKind() != TypeKind.DECLARED) {
            return null;
        }
        // Reflection can see an annotation on a member of a local class.
        boolean isOnMember = annotated instanceof MethodTree
                || in.tree.parent(annotated) instanceof ClassTree
                || in.tree.parent(annotated) instanceof MethodTree;
        return isOnMember && Javac.element(named).getNestingKind() == NestingKind.TOP_LEVEL
                ? null
                : new Syntax.Nothing();
    }

    private boolean isTypeUse(AnnotationTree tree) {
        Element annotation = in.tree.element(tree.getAnnotationType());
        AnnotationMirror target =
                annotation == null ? null : Suspending.annotation(annotation, "java.lang.annotation.Target");
        return target != null && target.toString().contains("TYPE_USE");
    }
}
