package dev.fermata.processor.facts;

import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import dev.fermata.convention.Convention;
import dev.fermata.processor.code.Meaning;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the {@link Meaning} of attributed trees: first in the user's method, and then again in its companion. */
public final class Meanings {
    private final Javac javac;
    private final HiddenTypes hidden;
    private final boolean seesOverrides;
    private final Map<Element, Set<String>> members = new HashMap<>();

    /** Without {@code seesOverrides} a meaning has only the member itself, and javac need load no further class for it. */
    public Meanings(Javac javac, HiddenTypes hidden, boolean seesOverrides) {
        this.seesOverrides = seesOverrides;
        this.javac = javac;
        this.hidden = hidden;
    }

    /** Null for a tree whose text alone says what it does, and for one with an error. */
    public @Nullable Meaning of(TreePath path) {
        Tree tree = path.getLeaf();
        if (tree instanceof MethodInvocationTree call) {
            return call(path, call.getArguments(), type(path, call.getMethodSelect()));
        } else if (tree instanceof NewClassTree creation) {
            return creation(path, creation);
        } else if (tree instanceof MemberReferenceTree) {
            return javac.trees().getElement(path) instanceof ExecutableElement method ? use(method, "", "") : null;
        } else if (tree instanceof MemberSelectTree || tree instanceof IdentifierTree) {
            return !Javac.isThisOrSuper(tree)
                            && !Javac.isKeyword(tree, "class")
                            && javac.trees().getElement(path) instanceof VariableElement variable
                    ? use(variable, "", "")
                    : null;
        } else if (tree instanceof TypeCastTree t) {
            return typed("cast to ", name(type(path, t.getType())));
        } else if (tree instanceof InstanceOfTree t && t.getType() != null) {
            return typed("test for ", name(type(path, t.getType())));
        } else if (tree instanceof BinaryTree t) {
            return operation(tree, type(path, t.getLeftOperand()), type(path, t.getRightOperand()));
        } else if (tree instanceof CompoundAssignmentTree t) {
            return operation(tree, type(path, t.getVariable()), type(path, t.getExpression()));
        } else if (tree instanceof UnaryTree t) {
            return typed("work on ", operand(type(path, t.getExpression())));
        } else if (tree instanceof ConditionalExpressionTree || tree instanceof SwitchExpressionTree) {
            return typed("give ", type(path).getKind().isPrimitive() ? name(type(path)) : "an object");
        }
        return tree instanceof NewArrayTree ? typed("create ", name(type(path))) : null;
    }

    /** What a call of the twin of {@code method} must reach. */
    public Meaning ofTwin(ExecutableElement method) {
        Set<String> twins = new HashSet<>();
        overridden(method).forEach(other -> twins.add(twin(other.getParameters())));
        return new Meaning(twins, "", "call " + method);
    }

    /** An anonymous class passes its arguments to the constructor that javac chose. */
    private @Nullable Meaning creation(TreePath path, NewClassTree tree) {
        if (!(javac.trees().getElement(path) instanceof ExecutableElement constructor)
                || !(type(path) instanceof DeclaredType created)
                || created.getKind() != TypeKind.DECLARED) {
            return null;
        }
        if (tree.getClassBody() == null) {
            return call(path, tree.getArguments(), javac.types().asMemberOf(created, constructor));
        }
        for (Tree member : tree.getClassBody().getMembers()) {
            if (member instanceof MethodTree made
                    && made.getReturnType() == null
                    && made.getBody().getStatements().get(0) instanceof ExpressionStatementTree call
                    && javac.trees().getElement(new TreePath(path, call.getExpression()))
                            instanceof ExecutableElement chosen) {
                return use(chosen, "", "");
            }
        }
        return null;
    }

    private @Nullable Meaning call(TreePath path, List<? extends ExpressionTree> arguments, TypeMirror instantiated) {
        if (!(javac.trees().getElement(path) instanceof ExecutableElement method)
                || !(instantiated instanceof ExecutableType seen)) {
            return null;
        }
        if (Invocation.isPolymorphic(javac, method)) {
            boolean isExact = method.getSimpleName().contentEquals("invokeExact");
            Function<TypeMirror, String> spell = type -> name(isExact ? type : hidden.erasureOfStandIn(type));
            String descriptor = seen.getParameterTypes().stream().map(spell).collect(Collectors.joining(", ", "(", ")"))
                    + (isExact || seen.getReturnType().getKind() != TypeKind.VOID
                            ? spell.apply(seen.getReturnType())
                            : "java.lang.Object");
            return use(method, descriptor, " as " + descriptor);
        }
        if (!method.isVarArgs()
                || !Invocation.spreads(
                        javac,
                        method,
                        arguments.stream().map(each -> type(path, each)).toList())) {
            return use(method, "", "");
        }
        String array =
                name(seen.getParameterTypes().get(seen.getParameterTypes().size() - 1));
        boolean isUnknown = method.getKind() == ElementKind.CONSTRUCTOR
                && !method.getTypeParameters().isEmpty();
        return use(
                method, isUnknown || Invocation.onlyReadsArray(javac, method) ? "..." : array, " with a new " + array);
    }

    private Meaning use(Element member, String types, String remark) {
        String verb = member instanceof ExecutableElement ? "call " : "use " + ownerOf(member) + ".";
        return new Meaning(members.computeIfAbsent(member, this::identities), types, verb + member + remark);
    }

    private String ownerOf(Element variable) {
        return variable.getEnclosingElement() instanceof TypeElement owner ? name(owner.asType()) : "a local variable";
    }

    private Set<String> identities(Element member) {
        if (!(member instanceof ExecutableElement method)) {
            return Set.of(ownerOf(member) + "." + member.getSimpleName());
        }
        Set<String> found = new HashSet<>();
        overridden(method).forEach(other -> found.add(identity(other)));
        List<? extends VariableElement> parameters = method.getParameters();
        int last = parameters.size() - 1;
        if (last >= 0 && Javac.isNamed(parameters.get(last).asType(), Suspending.CONTINUATION)) {
            // A static twin may have the receiver first.
            found.add(twin(parameters.subList(0, last)));
            found.add(twin(parameters.subList(Javac.is(method, Modifier.STATIC) ? Math.min(1, last) : 0, last)));
        }
        return found;
    }

    /** A call of any of these runs the same code, so a value may be kept as a supertype that has one of them. */
    private List<ExecutableElement> overridden(ExecutableElement method) {
        TypeElement owner = Javac.owner(method);
        List<ExecutableElement> found = new ArrayList<>(List.of(method));
        boolean mayDiffer = seesOverrides
                && isVirtual(method)
                && (isOfBody(owner) || !method.getParameters().isEmpty());
        for (TypeElement type : mayDiffer ? javac.supertypes(owner) : Set.<TypeElement>of()) {
            for (Element other : type.equals(owner) ? List.<Element>of() : type.getEnclosedElements()) {
                if (other.getSimpleName().equals(method.getSimpleName())
                        && other instanceof ExecutableElement candidate
                        && javac.elements().overrides(method, candidate, owner)) {
                    found.add(candidate);
                }
            }
        }
        return found;
    }

    private static boolean isVirtual(ExecutableElement method) {
        return method.getKind() == ElementKind.METHOD
                && !Javac.is(method, Modifier.STATIC)
                && !Javac.is(method, Modifier.PRIVATE);
    }

    /** A class of the body has other erased types in the companion, and the same members in the same order. */
    private String identity(ExecutableElement method) {
        TypeElement owner = Javac.owner(method);
        String name = (isVirtual(method) ? "" : name(owner.asType()) + ".") + method.getSimpleName();
        return isOfBody(owner)
                ? name + "#"
                        + owner.getEnclosedElements().stream()
                                .filter(other -> other.getSimpleName().equals(method.getSimpleName()))
                                .toList()
                                .indexOf(method)
                : name
                        + method.getParameters().stream()
                                .map(p -> name(p.asType()))
                                .toList();
    }

    private String twin(List<? extends VariableElement> parameters) {
        return "twin"
                + parameters.stream()
                        .map(p -> name(hidden.erasureOfStandIn(javac.types().erasure(p.asType()))))
                        .toList();
    }

    private @Nullable Meaning operation(Tree tree, TypeMirror left, TypeMirror right) {
        boolean isEquality = tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO;
        if (isEquality && !left.getKind().isPrimitive() && !right.getKind().isPrimitive()) {
            return typed("compare ", "objects");
        }
        // A box and its value give the same text.
        boolean joins = Javac.isNamed(left, "java.lang.String") || Javac.isNamed(right, "java.lang.String");
        return joins && !isEquality
                ? typed("join ", "text")
                : typed("work on ", operand(left) + " and " + operand(right));
    }

    private String operand(TypeMirror type) {
        TypeMirror unboxed = javac.unboxed(type);
        return unboxed.getKind().isPrimitive() ? name(unboxed) : "an object";
    }

    private static Meaning typed(String verb, String types) {
        return new Meaning(Set.of(), types, verb + types);
    }

    private String name(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return name(((ArrayType) type).getComponentType()) + "[]";
        } else if (type.getKind() == TypeKind.TYPEVAR || type.getKind() == TypeKind.INTERSECTION) {
            return name(javac.types().erasure(type));
        } else if (type.getKind() != TypeKind.DECLARED) {
            return type.getKind().name().toLowerCase(Locale.ROOT);
        }
        TypeElement element = Javac.element(type);
        return (isOfBody(element) ? element.getSimpleName() : element.getQualifiedName()).toString();
    }

    /** Whether a suspending method declares {@code type}. In the companion it may have moved into a class for its scope. */
    private static boolean isOfBody(TypeElement type) {
        List<TypeElement> nest = Javac.nest(type);
        return Javac.isInBody(type)
                || (nest.size() > 2
                        && nest.get(nest.size() - 1)
                                .getSimpleName()
                                .toString()
                                .endsWith(Convention.companion(List.of())));
    }

    private TypeMirror type(TreePath parent, Tree child) {
        return type(new TreePath(parent, child));
    }

    private TypeMirror type(TreePath path) {
        return requireNonNullElse(
                javac.trees().getTypeMirror(path), javac.types().getNoType(TypeKind.NONE));
    }
}
