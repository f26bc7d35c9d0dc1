package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The model's variable for each of the user's, and temporaries for the values of expressions. */
final class Variables {
    private static final Set<ElementKind> LOCAL = EnumSet.of(
            ElementKind.LOCAL_VARIABLE,
            ElementKind.PARAMETER,
            ElementKind.EXCEPTION_PARAMETER,
            ElementKind.RESOURCE_VARIABLE,
            ElementKind.BINDING_VARIABLE);

    private final Reading in;
    private final Map<Element, Var> variables = new HashMap<>();
    private final Map<Element, VariableTree> declarations = new HashMap<>();

    /** For each anonymous class, the expressions outside it that use a member which its supertype lacks. */
    private final Map<Element, List<Tree>> ownUses = new HashMap<>();

    /** For a variable of an anonymous class, the copy that has its supertype and so can outlive a suspension. */
    private final Map<Element, Var> general = new HashMap<>();

    private @Nullable Var self;

    Variables(Reading in) {
        this.in = in;
    }

    /** Takes the variables of the method's signature, and surveys the body. */
    void begin(Signature signature) {
        Iterator<Var> parameters = signature.parameters().iterator();
        self = Javac.is(in.method, Modifier.STATIC) ? null : parameters.next();
        in.method.getParameters().forEach(parameter -> variables.put(parameter, parameters.next()));
        for (Tree tree : in.tree.all()) {
            if (tree instanceof VariableTree declaration && in.tree.element(tree) instanceof VariableElement element) {
                declarations.put(element, declaration);
            } else if ((tree instanceof ClassTree || tree instanceof MethodTree)
                    && tree != in.unit
                    && in.tree.element(tree) instanceof Parameterizable generic) {
                generic.getTypeParameters().forEach(in.types::declareInBody);
            } else if ((tree instanceof MemberSelectTree || tree instanceof MemberReferenceTree) && isOwnUse(tree)) {
                ownUses.computeIfAbsent(Javac.owner(requireNonNull(in.tree.element(tree))), unused -> new ArrayList<>())
                        .add(tree);
            }
        }
    }

    private boolean isOwnUse(Tree use) {
        Element member = in.tree.element(use);
        if (member == null
                || !(member.getEnclosingElement() instanceof TypeElement owner)
                || owner.getNestingKind() != NestingKind.ANONYMOUS
                || in.tree
                        .ancestors(use)
                        .anyMatch(tree -> tree instanceof ClassTree && owner.equals(in.tree.element(tree)))) {
            return false;
        }
        return !(member instanceof ExecutableElement method)
                || in.javac.supertypes(owner).stream()
                        .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                        .filter(other -> Javac.is(other, Modifier.PUBLIC)
                                || in.javac.packageOf(other).equals(in.shared.name.packageName()))
                        .filter(other -> in.javac.elements().overrides(method, other, owner))
                        .filter(other -> other.getThrownTypes().stream()
                                .allMatch(thrown -> method.getThrownTypes().stream()
                                        .anyMatch(own -> in.javac.types().isSubtype(thrown, own))))
                        .map(other -> ((ExecutableType)
                                        in.javac.types().asMemberOf((DeclaredType) owner.asType(), other))
                                .getReturnType())
                        .noneMatch(returned -> in.javac
                                .types()
                                .isSameType(
                                        in.javac.types().erasure(returned),
                                        in.javac.types().erasure(method.getReturnType())));
    }

    Var self() {
        return requireNonNull(self);
    }

    /** The parameters of a record's constructor must keep their names, so they stay plain text. */
    boolean isLocal(@Nullable Element element) {
        return element != null
                && LOCAL.contains(element.getKind())
                && !element.getSimpleName().isEmpty()
                && !(element.getKind() == ElementKind.PARAMETER
                        && element.getEnclosingElement() instanceof ExecutableElement owner
                        && owner.getKind() == ElementKind.CONSTRUCTOR
                        && Javac.owner(owner).getKind() == ElementKind.RECORD
                        && owner.getParameters().contains(element));
    }

    Var declaredBy(VariableTree declaration) {
        return of(requireNonNull(in.tree.element(declaration)));
    }

    @Nullable
    VariableTree declarationOf(Element element) {
        return declarations.get(element);
    }

    Var of(Element element) {
        Var variable = variables.get(element);
        if (variable == null) {
            boolean named = !element.getSimpleName().isEmpty();
            variable = create(
                    named ? element.getSimpleName().toString() : "unused",
                    element.asType(),
                    requireNonNullElse(declarations.get(element), in.at),
                    named,
                    true);
            variables.put(element, variable);
        }
        return variable;
    }

    /** The variable that {@code use} means. */
    Var usedBy(IdentifierTree use) {
        Element element = requireNonNull(in.tree.element(use));
        return general.containsKey(element) && !isOwnUse(in.tree.parent(use)) ? general.get(element) : of(element);
    }

    /** The declaration of the general copy of a variable of an anonymous class, where one is of use. */
    List<Stmt> generalCopy(VariableTree declaration) {
        Element element = requireNonNull(in.tree.element(declaration));
        List<Tree> uses =
                TypeReader.isAnonymous(element.asType()) ? ownUses.get(Javac.element(element.asType())) : null;
        if (uses == null
                || !uses.stream()
                        .allMatch(use -> Javac.children(use).get(0) instanceof IdentifierTree receiver
                                && element.equals(in.tree.element(receiver)))) {
            return List.of();
        }
        Var copy = create(element.getSimpleName().toString(), element.asType(), declaration, true, false);
        general.put(element, copy);
        return List.of(new Stmt.Declare(copy, of(element).read()));
    }

    Var temporary(String name, TypeMirror type, Tree source) {
        return create(name, type, source, false, true);
    }

    /** A temporary for the value of {@code tree}, named after it. */
    Var temporary(ExpressionTree tree) {
        return isUncast(tree)
                ? new Var(nameFor(tree), Type.OBJECT)
                : temporary(nameFor(tree), in.tree.type(tree), tree);
    }

    /** javac does not cast a generic value that is used only as an object, so a polluted one must not fail here. */
    private boolean isUncast(ExpressionTree tree) {
        Element element =
                tree instanceof MethodInvocationTree || tree instanceof MemberSelectTree ? in.tree.element(tree) : null;
        if (element == null
                || (element instanceof ExecutableElement method ? method.getReturnType() : element.asType()).getKind()
                        != TypeKind.TYPEVAR) {
            return false;
        }
        Tree parent = in.tree.parent(tree);
        TypeMirror wanted = in.tree.type(
                parent instanceof VariableTree || (parent instanceof AssignmentTree a && a.getExpression() == tree)
                        ? parent
                        : tree);
        if (parent instanceof MethodInvocationTree call && call.getArguments().contains(tree)) {
            wanted = in.calls.parameterType(
                    in.tree.method(call),
                    call.getArguments(),
                    call.getArguments().indexOf(tree));
        }
        return Javac.isNamed(wanted, "java.lang.Object") && (!in.tree.isPoly(tree) || in.tree.isSuspension(tree));
    }

    static String nameFor(ExpressionTree expression) {
        ExpressionTree tree = Javac.unparenthesized(expression);
        if (tree instanceof MethodInvocationTree call) {
            return lastName(call.getMethodSelect()) + "Result";
        }
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            return Names.camelCase(lastName(tree).toString()) + "Value";
        }
        return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree ? "function" : "operand";
    }

    private static Name lastName(Tree tree) {
        return tree instanceof MemberSelectTree select ? select.getIdentifier() : ((IdentifierTree) tree).getName();
    }

    private Var create(String name, TypeMirror type, Tree source, boolean isUsers, boolean needsOwnMembers) {
        Tree outer = in.at;
        in.at = in.text.isWritten(source) ? source : outer;
        try {
            return new Var(
                    name,
                    in.types.upward(type),
                    in.types.intersection(type),
                    needsOwnMembers ? lostMember(type) : null,
                    isUsers);
        } catch (Refusal refusal) {
            // The variable may stay where it is, in which case its type is never spelt.
            return new Var(name, Type.OBJECT, List.of(), refusal.finding(), isUsers);
        } finally {
            in.at = outer;
        }
    }

    private @Nullable Finding lostMember(TypeMirror type) {
        return ownUses.entrySet().stream()
                .filter(uses -> TypeReader.mentions(
                        type, t -> TypeReader.isAnonymous(t) && Javac.element(t).equals(uses.getKey())))
                .flatMap(uses -> uses.getValue().stream())
                .max(Comparator.comparingInt(in.text::start))
                .map(
                        use -> in.text.finding(
                                Problem.LOCAL_MEMBER,
                                use,
                                "This member belongs to an anonymous class, whose type cannot be written down to keep the object across a suspension. Give the class a name."))
                .orElse(null);
    }
}
