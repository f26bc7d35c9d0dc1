package dev.fermata.processor.query;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** The utilities of one compilation: the user's, or a shadow. Elements and types of two must never meet. */
public record Javac(@Nullable Trees treesIfAny, Elements elements, Types types) {
    /** Those of another compiler, which shows only elements. */
    public static Javac withoutTrees(Elements elements, Types types) {
        return new Javac(null, elements, types);
    }

    public Trees trees() {
        return requireNonNull(treesIfAny);
    }

    public boolean isKnownSource(TypeElement type) {
        return treesIfAny != null && treesIfAny.getTree(type) != null;
    }

    public static Javac of(JavacTask task) {
        return new Javac(Trees.instance(task), task.getElements(), task.getTypes());
    }

    public boolean isSubclass(Element type, Element ancestor) {
        return types.isSubtype(types.erasure(type.asType()), types.erasure(ancestor.asType()));
    }

    /** Whether the erasure of {@code type} is the class of this qualified name, or extends it. */
    public boolean isA(TypeMirror type, String qualifiedName) {
        return type.getKind() == TypeKind.DECLARED
                && supertypes(element(type)).stream()
                        .anyMatch(t -> t.getQualifiedName().contentEquals(qualifiedName));
    }

    public boolean isUnchecked(TypeMirror exception) {
        return isA(exception, "java.lang.RuntimeException") || isA(exception, "java.lang.Error");
    }

    /** {@code type} and all that it extends or implements, nearest first. */
    public Set<TypeElement> supertypes(TypeElement type) {
        Set<TypeElement> found = new LinkedHashSet<>(List.of(type));
        for (TypeMirror parent : types.directSupertypes(type.asType())) {
            if (parent.getKind() == TypeKind.DECLARED) {
                found.addAll(supertypes(element(parent)));
            }
        }
        return found;
    }

    public String packageOf(Element element) {
        return elements.getPackageOf(element).getQualifiedName().toString();
    }

    /** The primitive type in a box, or else {@code type} itself. */
    public TypeMirror unboxed(TypeMirror type) {
        TypeMirror erased = type.getKind() == TypeKind.TYPEVAR || type.getKind() == TypeKind.INTERSECTION
                ? types.erasure(type)
                : type;
        boolean isBox = erased.getKind() == TypeKind.DECLARED
                && BOXES.contains(element(erased).getQualifiedName().toString());
        return isBox ? types.unboxedType(erased) : type;
    }

    public TypeMirror boxed(TypeMirror type) {
        return type.getKind().isPrimitive()
                ? types.boxedClass((PrimitiveType) type).asType()
                : type;
    }

    private static final Set<String> BOXES = Set.of(
            "java.lang.Boolean",
            "java.lang.Byte",
            "java.lang.Short",
            "java.lang.Character",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Float",
            "java.lang.Double");

    public static TypeElement element(TypeMirror declared) {
        return (TypeElement) ((DeclaredType) declared).asElement();
    }

    public static TypeElement owner(Element member) {
        return (TypeElement) requireNonNull(member.getEnclosingElement());
    }

    public static boolean is(Element element, Modifier modifier) {
        return element.getModifiers().contains(modifier);
    }

    public static boolean isNamed(TypeMirror type, String qualifiedName) {
        return type.getKind() == TypeKind.DECLARED
                && element(type).getQualifiedName().contentEquals(qualifiedName);
    }

    public static boolean isInnerMember(TypeElement type) {
        return type.getNestingKind() == NestingKind.MEMBER
                && type.getKind() == ElementKind.CLASS
                && !is(type, Modifier.STATIC);
    }

    public static boolean isLocal(TypeElement type) {
        return type.getNestingKind() == NestingKind.LOCAL || type.getNestingKind() == NestingKind.ANONYMOUS;
    }

    /** Whether {@code type} is, or is inside, a local or anonymous class. */
    public static boolean isInBody(TypeElement type) {
        return nest(type).stream().anyMatch(Javac::isLocal);
    }

    public static boolean isRaw(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED
                && ((DeclaredType) type).getTypeArguments().size()
                        != element(type).getTypeParameters().size();
    }

    public static @Nullable TypeElement superclass(TypeElement type) {
        return type.getSuperclass().getKind() == TypeKind.DECLARED ? element(type.getSuperclass()) : null;
    }

    /** {@code type} and the classes around it, innermost first. */
    public static List<TypeElement> nest(TypeElement type) {
        List<TypeElement> nest = new ArrayList<>();
        for (Element element = type; element != null; element = element.getEnclosingElement()) {
            if (element instanceof TypeElement enclosing) {
                nest.add(enclosing);
            }
        }
        return nest;
    }

    /** The direct children of any tree, also of a kind that Java 17 does not have. */
    public static List<Tree> children(Tree tree) {
        return Children.of(tree);
    }

    /** A class of its own, so that the one around it can be loaded where javac's are absent. */
    private static final class Children extends TreeScanner<@Nullable Void, @Nullable Void> {
        private final List<Tree> found = new ArrayList<>();

        static List<Tree> of(Tree tree) {
            Children children = new Children();
            tree.accept(children, null);
            return children.found;
        }

        @Override
        public @Nullable Void scan(@Nullable Tree child, @Nullable Void unused) {
            if (child != null) {
                found.add(child);
            }
            return null;
        }
    }

    /** {@code tree} and all trees in it, parents first. */
    public static List<Tree> descendants(Tree tree) {
        List<Tree> found = new ArrayList<>(List.of(tree));
        for (int i = 0; i < found.size(); i++) {
            found.addAll(children(found.get(i)));
        }
        return found;
    }

    /** Whether {@code tree} is {@code keyword}, perhaps after a class name. */
    public static boolean isKeyword(Tree tree, String keyword) {
        return (tree instanceof IdentifierTree identifier
                        && identifier.getName().contentEquals(keyword))
                || (tree instanceof MemberSelectTree select
                        && select.getIdentifier().contentEquals(keyword));
    }

    public static boolean isThisOrSuper(Tree tree) {
        return isKeyword(tree, "this") || isKeyword(tree, "super");
    }

    public static boolean isLoop(Tree tree) {
        return tree instanceof WhileLoopTree
                || tree instanceof DoWhileLoopTree
                || tree instanceof ForLoopTree
                || tree instanceof EnhancedForLoopTree;
    }

    public static ExpressionTree unparenthesized(ExpressionTree tree) {
        return tree instanceof ParenthesizedTree parenthesized ? unparenthesized(parenthesized.getExpression()) : tree;
    }
}
