package dev.fermata.processor.facts;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** The trees of one method, with what javac knows of each and which of them hold a suspension. */
public final class BodyTree {
    private static final Set<ElementKind> LOCAL = EnumSet.of(
            ElementKind.LOCAL_VARIABLE,
            ElementKind.PARAMETER,
            ElementKind.EXCEPTION_PARAMETER,
            ElementKind.RESOURCE_VARIABLE,
            ElementKind.BINDING_VARIABLE);

    private final Javac javac;
    private final Map<Element, Tree> declarations = new HashMap<>();
    private final Tree root;
    private final IdentityHashMap<Tree, TreePath> paths = new IdentityHashMap<>();
    private final List<Tree> all = new ArrayList<>();
    private final Set<Tree> suspensions = identitySet();
    private final Set<Tree> suspending = identitySet();
    private final Set<Tree> loweredLambdas = identitySet();
    private final Set<Tree> moving = identitySet();

    public BodyTree(Javac javac, TreePath method) {
        this.javac = javac;
        this.root = method.getLeaf();
        paths.put(root, method);
        all.add(root);
        for (int i = 0; i < all.size(); i++) {
            TreePath parent = path(all.get(i));
            for (Tree child : Javac.children(parent.getLeaf())) {
                if (paths.putIfAbsent(child, new TreePath(parent, child)) == null) {
                    all.add(child);
                }
            }
        }
        for (Tree tree : all) {
            if (tree instanceof TryTree statement
                    && statement.getResources().stream().anyMatch(resource -> closeOf(resource) != null)) {
                markSuspension(tree, false);
            } else if (tree instanceof MethodInvocationTree call && Suspending.is(element(tree))) {
                markSuspension(tree, answersAtOnce(call));
            } else if (tree instanceof MemberReferenceTree
                    && Suspending.is(element(tree))
                    && hasSuspendingTarget(tree)) {
                loweredLambdas.add(tree);
                ancestors(tree).forEach(moving::add);
            } else if ((tree instanceof VariableTree || tree instanceof ClassTree) && element(tree) != null) {
                declarations.put(requireNonNull(element(tree)), tree);
            }
        }
    }

    private void markSuspension(Tree call, boolean answersAtOnce) {
        Tree function = function(call);
        if (function != root && !(function instanceof LambdaExpressionTree && hasSuspendingTarget(function))) {
            return; // A plain call that the author allowed.
        }
        suspensions.add(call);
        if (!answersAtOnce) {
            ancestors(call).takeWhile(tree -> tree != function).forEach(suspending::add);
        }
        ancestors(call).forEach(moving::add);
        if (function != root) {
            loweredLambdas.add(function);
        }
    }

    /** Such a call needs its caller's continuation and no label, so the code around it stays as it is. */
    private boolean answersAtOnce(MethodInvocationTree call) {
        return Suspending.neverSuspends(method(call))
                && !(call.getMethodSelect() instanceof MemberSelectTree select && isValue(select.getExpression()));
    }

    private boolean hasSuspendingTarget(Tree lambda) {
        return Suspending.is(Suspending.functionalMethod(javac, type(lambda)));
    }

    public Javac javac() {
        return javac;
    }

    /** The method's own tree. */
    public MethodTree root() {
        return (MethodTree) root;
    }

    /** Every tree of the method, parents first. */
    public List<Tree> all() {
        return all;
    }

    /** The suspending method that closes the resource of a {@code try}; null if a plain one does. */
    public @Nullable ExecutableElement closeOf(Tree resource) {
        return Suspending.closeOf(javac, path(resource));
    }

    /** Whether {@code tree} is a suspending call, or a {@code try} that makes one to close a resource. */
    public boolean isSuspension(Tree tree) {
        return suspensions.contains(tree);
    }

    /** Whether evaluating {@code tree} may suspend. */
    public boolean suspends(@Nullable Tree tree) {
        return suspending.contains(tree);
    }

    public boolean anySuspends(List<? extends Tree> trees) {
        return trees.stream().anyMatch(this::suspends);
    }

    public boolean branchSuspends(ConditionalExpressionTree choice) {
        return suspends(choice.getTrueExpression()) || suspends(choice.getFalseExpression());
    }

    /** The class that a {@code new} names; for an anonymous class, its supertype. */
    public TypeElement createdClass(NewClassTree tree) {
        Tree name = tree.getIdentifier();
        while (name instanceof ParameterizedTypeTree || name instanceof AnnotatedTypeTree) {
            name = name instanceof ParameterizedTypeTree p
                    ? p.getType()
                    : ((AnnotatedTypeTree) name).getUnderlyingType();
        }
        return Javac.element(javac.types().erasure(type(name)));
    }

    /** Whether this lambda or method reference suspends, and so becomes a class. */
    public boolean isLoweredLambda(Tree tree) {
        return loweredLambdas.contains(tree);
    }

    /**
     * Whether the scope in which {@code declaration} stands is split by a suspension or reaches into a lowered lambda.
     */
    public boolean hasSplitScope(Tree declaration) {
        Tree scope = parent(declaration);
        return moves(scope instanceof CaseTree ? parent(scope) : scope);
    }

    /** Whether there is a suspension or a lowered lambda anywhere in {@code tree}. */
    public boolean moves(Tree tree) {
        return moving.contains(tree);
    }

    /** The method, lambda or class whose code {@code tree} is. */
    public Tree function(Tree tree) {
        return ancestors(parent(tree))
                .filter(t -> t instanceof LambdaExpressionTree || t instanceof MethodTree || t instanceof ClassTree)
                .findFirst()
                .orElseThrow();
    }

    /** {@code tree} and the trees around it, up to the method. */
    public Stream<Tree> ancestors(Tree tree) {
        return Stream.iterate(path(tree), path -> paths.containsKey(path.getLeaf()), TreePath::getParentPath)
                .map(TreePath::getLeaf);
    }

    public Tree parent(Tree tree) {
        return path(tree).getParentPath().getLeaf();
    }

    public TreePath path(Tree tree) {
        return requireNonNull(paths.get(tree));
    }

    public @Nullable Element element(Tree tree) {
        return javac.trees().getElement(path(tree));
    }

    public ExecutableElement method(Tree tree) {
        return (ExecutableElement) requireNonNull(element(tree));
    }

    public TypeMirror type(Tree tree) {
        TypeMirror type = tree instanceof VariableTree
                ? requireNonNull(element(tree)).asType()
                : javac.trees().getTypeMirror(path(tree));
        return type != null ? type : javac.types().getNoType(TypeKind.NONE);
    }

    /** Whether the qualifier {@code tree} is evaluated, rather than a type, a package or {@code super}. */
    public boolean isValue(Tree tree) {
        if (tree instanceof ParameterizedTypeTree
                || tree instanceof ArrayTypeTree
                || tree instanceof PrimitiveTypeTree
                || tree instanceof AnnotatedTypeTree
                || Javac.isKeyword(tree, "super")) {
            return false;
        }
        return !(tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
                || element(tree) instanceof VariableElement;
    }

    /** Where the method declares a variable or class; null if it does not. */
    public @Nullable Tree declarationOf(@Nullable Element element) {
        return declarations.get(element);
    }

    /** Whether {@code tree} is the name or the declaration of a local variable that the companion may rename. */
    public boolean isLocal(Tree tree) {
        Element element = tree instanceof IdentifierTree || tree instanceof VariableTree ? element(tree) : null;
        // The parameters of a record's constructor must keep their names.
        return element != null
                && LOCAL.contains(element.getKind())
                && !element.getSimpleName().isEmpty()
                && !(element.getEnclosingElement() instanceof ExecutableElement owner
                        && owner.getKind() == ElementKind.CONSTRUCTOR
                        && Javac.owner(owner).getKind() == ElementKind.RECORD
                        && owner.getParameters().contains(element));
    }

    /** What the code around {@code variable} does to it. */
    public Var.Access access(Tree variable) {
        Tree parent = parent(variable);
        if (parent instanceof ParenthesizedTree) {
            return access(parent);
        }
        if (parent instanceof AssignmentTree assignment && assignment.getVariable() == variable) {
            return Var.Access.WRITE;
        }
        return (parent instanceof UnaryTree && parent.getKind().name().endsWith("CREMENT"))
                        || (parent instanceof CompoundAssignmentTree compound && compound.getVariable() == variable)
                ? Var.Access.UPDATE
                : Var.Access.READ;
    }

    /** The classes around {@code tree}, innermost first. */
    public List<TypeElement> enclosingClasses(Tree tree) {
        Stream<TypeElement> inBody = ancestors(tree)
                .filter(ClassTree.class::isInstance)
                .map(type -> (TypeElement) requireNonNull(element(type)));
        return Stream.concat(inBody, Javac.nest(Javac.owner(method(root))).stream())
                .toList();
    }

    /** The type of the method that a lambda or method reference implements. */
    public ExecutableType descriptor(Tree lambda) {
        TypeMirror target = type(lambda);
        ExecutableElement method = requireNonNull(Suspending.functionalMethod(javac, target));
        DeclaredType owner = Suspending.interfacesOf(target).stream()
                .filter(type -> javac.isSubclass(type.asElement(), Javac.owner(method)))
                .findFirst()
                .orElseThrow();
        TypeMirror type = javac.types().asMemberOf(owner, method);
        return (ExecutableType)
                (method.getTypeParameters().isEmpty() ? type : javac.types().erasure(type));
    }

    /** The type of the elements that a for-each gets from its array or iterable. */
    public TypeMirror elementType(EnhancedForLoopTree loop) {
        return elementType(type(loop.getExpression()));
    }

    private TypeMirror elementType(TypeMirror source) {
        if (source.getKind() == TypeKind.ARRAY || source.getKind() == TypeKind.TYPEVAR) {
            return source instanceof ArrayType array
                    ? array.getComponentType()
                    : elementType(((TypeVariable) source).getUpperBound());
        }
        if (Javac.isNamed(source, "java.lang.Iterable")) {
            List<? extends TypeMirror> arguments = ((DeclaredType) source).getTypeArguments();
            return arguments.isEmpty()
                    ? javac.elements().getTypeElement("java.lang.Object").asType()
                    : arguments.get(0);
        }
        TypeMirror captured =
                source.getKind() == TypeKind.DECLARED ? javac.types().capture(source) : source;
        return elementType(javac.types().directSupertypes(captured).stream()
                .filter(parent -> javac.isA(parent, "java.lang.Iterable"))
                .findFirst()
                .orElseThrow());
    }

    /** Whether {@code tree} stands where Java wants a statement expression. */
    public boolean isDiscarded(Tree tree) {
        Tree parent = parent(tree);
        return parent instanceof ExpressionStatementTree
                || (parent instanceof LambdaExpressionTree
                        && descriptor(parent).getReturnType().getKind() == TypeKind.VOID);
    }

    /** Whether the type of {@code tree} may depend on where it stands (JLS 15.2). It errs towards yes. */
    public boolean isPoly(ExpressionTree expression) {
        ExpressionTree tree = Javac.unparenthesized(expression);
        if (tree instanceof MethodInvocationTree call) {
            ExecutableElement method = method(call);
            return call.getTypeArguments().isEmpty()
                    && TypeParts.mentions(
                            method.getReturnType(),
                            t -> t instanceof TypeVariable v
                                    && method.getTypeParameters().contains(v.asElement()));
        }
        if (tree instanceof NewClassTree creation) {
            return creation.getIdentifier() instanceof ParameterizedTypeTree type
                    && type.getTypeArguments().isEmpty();
        }
        if (tree instanceof ConditionalExpressionTree choice) {
            return Stream.of(choice.getTrueExpression(), choice.getFalseExpression())
                    .anyMatch(branch -> isPoly(branch) || !javac.types().isSameType(type(branch), type(tree)));
        }
        return tree instanceof SwitchExpressionTree
                || ((tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree)
                        && !isLoweredLambda(tree));
    }

    /** Whether {@code tree} is a constant expression (JLS 15.29). */
    public boolean isConstant(Tree tree) {
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            return element(tree) instanceof VariableElement variable
                    && variable.getConstantValue() != null
                    && !(tree instanceof MemberSelectTree select && isValue(select.getExpression()));
        }
        if (tree instanceof TypeCastTree cast) {
            return (type(cast).getKind().isPrimitive() || Javac.isNamed(type(cast), "java.lang.String"))
                    && isConstant(cast.getExpression());
        }
        if (tree instanceof ParenthesizedTree
                || tree instanceof UnaryTree
                || tree instanceof BinaryTree
                || tree instanceof ConditionalExpressionTree) {
            return Javac.children(tree).stream().allMatch(this::isConstant);
        }
        return tree instanceof LiteralTree && tree.getKind() != Tree.Kind.NULL_LITERAL;
    }

    /**
     * Whether it makes no difference when {@code tree} is evaluated. {@code 1 / 0} looks like a constant, but throws.
     */
    public boolean isInert(Tree tree) {
        return isConstant(tree)
                && Javac.descendants(tree).stream()
                        .noneMatch(
                                inner -> inner.getKind() == Tree.Kind.DIVIDE || inner.getKind() == Tree.Kind.REMAINDER);
    }

    public static Set<Tree> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
