package dev.fermata.processor.read.scope;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BindingPatternTree;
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
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.Cases;
import dev.fermata.processor.facts.Cursor;
import dev.fermata.processor.facts.Invocation;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The model's variable for each of the user's, and temporaries for the values of expressions. */
public final class Variables {
    private final CompanionScope scope;
    private final Javac javac;
    private final BodyTree body;
    private final TypeReader types;
    private final Cursor cursor;
    private final Conversions conversions;
    private final Map<Element, Var> variables = new HashMap<>();

    /** For each anonymous class, the expressions outside it that use a member which its supertype lacks. */
    private final Map<Element, List<Tree>> ownUses = new HashMap<>();

    /** For a variable of an anonymous class, the copy that has its supertype and so can outlive a suspension. */
    private final Map<Element, Var> general = new HashMap<>();

    private final @Nullable Var self;

    Variables(CompanionScope scope, BodyTree body, Linker link, Conversions conversions, Signature signature) {
        this.conversions = conversions;
        this.scope = scope;
        this.javac = scope.javac;
        this.body = body;
        this.types = link.types();
        this.cursor = link.cursor();
        ExecutableElement method = body.method(body.root());
        Iterator<Var> parameters = signature.parameters().iterator();
        this.self = Javac.is(method, Modifier.STATIC) ? null : parameters.next();
        method.getParameters().forEach(parameter -> variables.put(parameter, parameters.next()));
        for (Tree tree : body.all()) {
            if ((tree instanceof ClassTree || tree instanceof MethodTree)
                    && tree != body.root()
                    && body.element(tree) instanceof Parameterizable generic) {
                generic.getTypeParameters().forEach(types::declareInBody);
            } else if ((tree instanceof MemberSelectTree || tree instanceof MemberReferenceTree) && isOwnUse(tree)) {
                ownUses.computeIfAbsent(Javac.owner(requireNonNull(body.element(tree))), unused -> new ArrayList<>())
                        .add(tree);
            }
        }
    }

    private boolean isOwnUse(Tree use) {
        Element member = body.element(use);
        if (member == null
                || !(member.getEnclosingElement() instanceof TypeElement owner)
                || owner.getNestingKind() != NestingKind.ANONYMOUS
                || body.ancestors(use)
                        .anyMatch(tree -> tree instanceof ClassTree && owner.equals(body.element(tree)))) {
            return false;
        }
        return !(member instanceof ExecutableElement method)
                || javac.supertypes(owner).stream()
                        .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                        .filter(other -> Javac.is(other, Modifier.PUBLIC)
                                || javac.packageOf(other).equals(scope.name.packageName()))
                        .filter(other -> javac.elements().overrides(method, other, owner))
                        .filter(other -> other.getThrownTypes().stream()
                                .allMatch(thrown -> method.getThrownTypes().stream()
                                        .anyMatch(own -> javac.types().isSubtype(thrown, own))))
                        .map(other -> ((ExecutableType) javac.types().asMemberOf((DeclaredType) owner.asType(), other))
                                .getReturnType())
                        .noneMatch(returned -> javac.types()
                                .isSameType(
                                        javac.types().erasure(returned),
                                        javac.types().erasure(method.getReturnType())));
    }

    /** Whether code outside the anonymous class {@code type} uses a member that its supertype lacks. */
    public boolean hasOwnUses(TypeElement type) {
        return ownUses.containsKey(type);
    }

    public Var self() {
        return requireNonNull(self);
    }

    public Var declaredBy(VariableTree declaration) {
        return of(requireNonNull(body.element(declaration)));
    }

    /** The variables that the patterns in {@code tree} declare, in the order of the text. */
    public List<Var> boundBy(@Nullable Tree tree) {
        return Stream.ofNullable(tree)
                .flatMap(pattern -> Javac.descendants(pattern).stream())
                .filter(inner -> inner instanceof BindingPatternTree binding
                        && !binding.getVariable().getName().isEmpty())
                .sorted(Comparator.comparingInt(scope.text::start))
                .map(binding -> declaredBy(((BindingPatternTree) binding).getVariable()))
                .toList();
    }

    public Set<Var> usedIn(Tree tree) {
        return Javac.descendants(tree).stream()
                .filter(inner -> inner instanceof IdentifierTree && body.isLocal(inner) && scope.text.isWritten(inner))
                .map(inner -> usedBy((IdentifierTree) inner))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private Var of(Element element) {
        Var variable = variables.get(element);
        if (variable == null && isHeld(element)) {
            String name = element.getSimpleName().toString();
            variable = new Var(
                    name.isEmpty() ? "unused" : name, holderOf(element.asType()), List.of(), null, !name.isEmpty());
            variables.put(element, variable);
        } else if (variable == null) {
            boolean named = !element.getSimpleName().isEmpty();
            variable = create(
                    named ? element.getSimpleName().toString() : "unused",
                    element.asType(),
                    requireNonNullElse(body.declarationOf(element), cursor.at()),
                    named,
                    true);
            variables.put(element, variable);
        }
        return variable;
    }

    /** Whether {@code element} is a pattern's variable whose value the companion keeps in a {@linkplain #holderOf holder}. */
    public boolean isHeld(@Nullable Element element) {
        Tree declaration = types.hasStandIns() ? body.declarationOf(element) : null;
        return declaration != null && Cases.isTestedBinding(body, types.hidden(), declaration);
    }

    /** A type that {@code instanceof} can test for, and that holds a variable of {@code type}. */
    public Type holderOf(TypeMirror type) {
        return type.getKind().isPrimitive()
                ? new Type.Array(types.upward(type))
                : Api.PRIVATE_TYPES.nested("Matched").with(List.of(types.upward(type)));
    }

    /** The variable in a holder. */
    public static Code heldBy(Var holder) {
        return holder.type() instanceof Type.Array
                ? new Syntax.Index(holder.read(), Code.literal(0))
                : holder.read().field("value");
    }

    /** The variable that {@code use} means. */
    public Var usedBy(IdentifierTree use) {
        Element element = requireNonNull(body.element(use));
        return general.containsKey(element) && !isOwnUse(body.parent(use)) ? general.get(element) : of(element);
    }

    /** The declaration of the general copy of a variable of an anonymous class, where one is of use. */
    public List<Stmt> generalCopy(VariableTree declaration) {
        Element element = requireNonNull(body.element(declaration));
        List<Tree> uses = TypeParts.isAnonymous(element.asType()) ? ownUses.get(Javac.element(element.asType())) : null;
        if (uses == null
                || !uses.stream()
                        .allMatch(use -> Javac.children(use).get(0) instanceof IdentifierTree receiver
                                && element.equals(body.element(receiver)))) {
            return List.of();
        }
        Var copy = create(element.getSimpleName().toString(), element.asType(), declaration, true, false);
        general.put(element, copy);
        return List.of(new Stmt.Declare(copy, of(element).read()));
    }

    public Var temporary(String name, TypeMirror type, Tree source) {
        return create(name, type, source, false, true);
    }

    /** A temporary for the value of {@code tree}, named after it. */
    public Var temporary(ExpressionTree tree) {
        return isUncast(tree)
                ? new Var(nameFor(tree), Type.OBJECT)
                : temporary(nameFor(tree), conversions.typeOf(tree), tree);
    }

    /** javac does not cast a generic value that is used only as an object, so a polluted one must not fail here. */
    private boolean isUncast(ExpressionTree tree) {
        Element element =
                tree instanceof MethodInvocationTree || tree instanceof MemberSelectTree ? body.element(tree) : null;
        if (element == null
                || (element instanceof ExecutableElement method ? method.getReturnType() : element.asType()).getKind()
                        != TypeKind.TYPEVAR) {
            return false;
        }
        Tree parent = body.parent(tree);
        TypeMirror wanted = body.type(
                parent instanceof VariableTree || (parent instanceof AssignmentTree a && a.getExpression() == tree)
                        ? parent
                        : tree);
        if (parent instanceof MethodInvocationTree call
                && call.getArguments().contains(tree)
                && !Invocation.of(body, call).isPolymorphic()) {
            wanted = Invocation.of(body, call).parameter(call.getArguments().indexOf(tree));
        }
        return Javac.isNamed(wanted, "java.lang.Object") && (!body.isPoly(tree) || body.isSuspension(tree));
    }

    private static String nameFor(ExpressionTree expression) {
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
        Tree outer = cursor.at();
        cursor.moveTo(source);
        try {
            return new Var(
                    name,
                    types.upward(type),
                    types.intersection(type),
                    needsOwnMembers ? lostMember(type) : null,
                    isUsers);
        } catch (Refusal refusal) {
            // The variable may stay where it is, in which case its type is never spelt.
            return new Var(name, Type.OBJECT, List.of(), refusal.finding(), isUsers);
        } finally {
            cursor.moveTo(outer);
        }
    }

    private @Nullable Finding lostMember(TypeMirror type) {
        return ownUses.entrySet().stream()
                .filter(uses -> TypeParts.mentions(
                        type, t -> TypeParts.isAnonymous(t) && Javac.element(t).equals(uses.getKey())))
                .flatMap(uses -> uses.getValue().stream())
                .max(Comparator.comparingInt(scope.text::start))
                .map(
                        use -> scope.text.finding(
                                Problem.LOCAL_MEMBER,
                                use,
                                "This member belongs to an anonymous class, whose type cannot be written down to keep the object across a suspension. Give the class a name."))
                .orElse(null);
    }
}
