package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Part;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.model.Usage;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Problem;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/**
 * Local classes. One whose scope is split moves into the companion, nested in a scope class so that it keeps its name.
 * If it captures, it is an inner class of that scope, and {@code new Local()} becomes {@code new Scope(x).new Local()}.
 */
final class LocalClasses {
    /** A moved class; {@code captures} is null while its own body is being read. */
    private record Moved(
            Type.Named scope, boolean isInner, @Nullable List<Var> captures) {}

    private final Reading in;
    private final Map<Element, ClassTree> trees = new HashMap<>();
    private final Map<Element, Moved> moved = new HashMap<>();

    LocalClasses(Reading in) {
        this.in = in;
    }

    /** Keeps our names and imports clear of those that mean something else inside the body's classes. */
    void begin() {
        for (Tree tree : in.tree.all()) {
            if (tree instanceof ClassTree declaration && in.tree.element(tree) instanceof TypeElement type) {
                trees.put(type, declaration);
                in.shared.shadowedNames.addAll(
                        type.getSimpleName().isEmpty()
                                ? List.of()
                                : List.of(type.getSimpleName().toString()));
                for (Element member : in.javac.elements().getAllMembers(type)) {
                    if (member instanceof TypeElement) {
                        in.shared.shadowedNames.add(member.getSimpleName().toString());
                    } else if (member instanceof VariableElement) {
                        in.words.add(member.getSimpleName().toString());
                    }
                }
            }
        }
    }

    /** The type variables in scope at {@code tree}: the method's, and those of the body's classes and their methods. */
    List<TypeParameter> typeParametersAt(Tree tree) {
        Map<String, TypeParameter> all = new LinkedHashMap<>();
        in.typeParameters.forEach(parameter -> all.put(parameter.name(), parameter));
        in.tree
                .ancestors(tree)
                .filter(around -> around instanceof ClassTree || around instanceof MethodTree)
                .flatMap(around ->
                        ((Parameterizable) requireNonNull(in.tree.element(around))).getTypeParameters().stream())
                .filter(parameter -> !parameter.getGenericElement().equals(in.method))
                .forEach(parameter -> all.putIfAbsent(
                        parameter.getSimpleName().toString(), in.types.parameter((TypeVariable) parameter.asType())));
        return List.copyOf(all.values());
    }

    ClassTree treeOf(TypeElement type) {
        return requireNonNull(trees.get(type));
    }

    @Nullable
    Code declaration(ClassTree tree) {
        TypeElement type = (TypeElement) requireNonNull(in.tree.element(tree));
        if (type.getNestingKind() != NestingKind.LOCAL) {
            return null;
        }
        requireMovable(tree);
        if (!in.tree.hasSplitScope(tree) && !movesAll()) {
            return closure(text(tree), tree, Part.Form.CLASS_DECLARATION);
        }
        move(tree, type);
        return Code.EMPTY;
    }

    /** A subclass of a moved class must move too, and with it whatever it may use. */
    private boolean movesAll() {
        return trees.keySet().stream()
                .map(TypeElement.class::cast)
                .filter(type -> type.getNestingKind() == NestingKind.LOCAL)
                .anyMatch(type -> trees.containsKey(superclass(type))
                        && !in.tree.hasSplitScope(treeOf(type))
                        && in.tree.hasSplitScope(treeOf(requireNonNull(superclass(type)))));
    }

    /** The declaration, with a constructor if the default one would lack its superclass's enclosing instance. */
    private Code text(ClassTree tree) {
        boolean hasDefault = tree.getMembers().stream()
                .anyMatch(member -> member instanceof MethodTree method
                        && method.getReturnType() == null
                        && !in.text.isWritten(member));
        Code outer = hasDefault ? outerOfSuperclass(tree) : null;
        return outer == null
                ? in.splicer.splice(tree)
                : Code.of(
                        in.splicer.range(in.text.start(tree), in.text.end(tree) - 1, Javac.children(tree)),
                        " " + tree.getSimpleName() + "() { ",
                        outer,
                        ".super(); } }");
    }

    /** The body of a constructor that must now spell out its call of {@code super()}; null for any other block. */
    @Nullable
    Code constructorBody(BlockTree body) {
        boolean implicitCall = in.tree.parent(body) instanceof MethodTree method
                && method.getReturnType() == null
                && !body.getStatements().isEmpty()
                && !in.text.isWritten(body.getStatements().get(0));
        Code outer = implicitCall ? outerOfSuperclass(body) : null;
        return outer == null
                ? null
                : Code.of(
                        "{ ",
                        outer,
                        ".super();",
                        in.splicer.range(in.text.start(body) + 1, in.text.end(body), body.getStatements()));
    }

    /**
     * For the local class in which {@code tree} lies, the enclosing instance of its superclass if that must be said.
     */
    @Nullable
    Code outerOfSuperclass(Tree tree) {
        TypeElement type = in.receivers.enclosingClasses(tree).get(0);
        TypeElement parent = superclass(type);
        boolean needed = parent != null
                && Javac.isInnerMember(parent)
                && !Receivers.isInBody(parent)
                && type.getNestingKind() != NestingKind.ANONYMOUS;
        return needed
                ? in.receivers
                        .implicit(in.tree.parent(treeOf(type)), requireNonNull(parent))
                        .value()
                : null;
    }

    private void move(ClassTree tree, TypeElement type) {
        boolean captures = type.getKind() == ElementKind.CLASS
                && Javac.descendants(tree).stream().anyMatch(inner -> reachesOut(inner, tree));
        boolean generic = captures && !in.typeParameters.isEmpty();
        List<TypeParameter> typeParameters = generic ? in.typeParameters : List.of();
        Type.Named scope = in.shared
                .name
                .nested(in.shared.invent(type.getSimpleName() + "Scope"))
                .with(TypeParameter.variables(typeParameters));
        in.types.move(type, scope.nested(type.getSimpleName().toString()));
        moved.put(type, new Moved(scope, captures, null));
        Code code = in.inUnit(tree, in.returns, () -> text(tree));
        if (in.javac.isA(type.asType(), "java.io.Serializable")) {
            in.shared.lints.add("serial");
        }

        Moved parent = hasScope(superclass(type)) ? moved.get(superclass(type)) : null;
        List<Var> inherited = parent == null ? List.of() : requireNonNull(parent.captures());
        List<Var> all = Stream.concat(inherited.stream(), Usage.of(code).free().stream())
                .distinct()
                .toList();
        all.forEach(Var::type);
        moved.put(type, new Moved(scope, captures, all));
        Code declaration = captures || type.getKind() != ElementKind.CLASS ? code : Code.of("static ", code);
        in.members.add(new Companion.LocalClass<>(
                scope.simpleName(),
                typeParameters,
                parent == null ? null : parent.scope(),
                inherited.size(),
                all,
                declaration,
                in.javac.isA(type.asType(), "java.io.Serializable"),
                in.words));
    }

    /** Whether {@code tree}, inside {@code local}, needs a variable, an instance or a type variable from outside it. */
    private boolean reachesOut(Tree tree, ClassTree local) {
        if (!(tree instanceof IdentifierTree || BodyTree.isKeyword(tree, "this") || BodyTree.isKeyword(tree, "super"))
                || !in.text.isWritten(tree)) {
            return false;
        }
        Element element = tree instanceof MemberSelectTree select
                ? in.tree.element(select.getExpression())
                : in.tree.element(tree);
        if (element == null || element.getKind() == ElementKind.CONSTRUCTOR || element instanceof PackageElement) {
            return false;
        }
        if (element instanceof TypeElement type) {
            return (tree instanceof MemberSelectTree && type.equals(in.shared.host))
                    || hasScope(type)
                    || (Javac.isInnerMember(type) && !Receivers.isInBody(type));
        }
        if (element instanceof TypeParameterElement parameter) {
            return parameter.getGenericElement().equals(in.method)
                    || (parameter.getGenericElement() instanceof TypeElement owner && !Receivers.isInBody(owner));
        }
        if (in.variables.isLocal(element)) {
            VariableTree declaration = in.variables.declarationOf(element);
            return declaration == null || in.tree.ancestors(declaration).noneMatch(around -> around == local);
        }
        boolean isMember = (element.getKind().isField() || in.tree.parent(tree) instanceof MethodInvocationTree)
                && !BodyTree.isKeyword(tree, "this")
                && !BodyTree.isKeyword(tree, "super");
        return isMember
                && !Javac.is(element, Modifier.STATIC)
                && element.getEnclosingElement() instanceof TypeElement
                && in.inUnit(local, in.returns, () -> in.receivers.implicit(tree, element))
                                .kind()
                        != Receivers.Kind.LOCAL;
    }

    /** Whether creating {@code type} from here takes a new scope. Inside the class, the scope is at hand. */
    boolean hasScope(@Nullable TypeElement type) {
        Moved entry = moved.get(type);
        return entry != null && entry.isInner() && entry.captures() != null;
    }

    Code scope(TypeElement type) {
        Moved entry = requireNonNull(moved.get(type));
        return Code.of("new ", entry.scope(), "(", Code.join(", ", requireNonNull(entry.captures())), ")");
    }

    /** Marks code in which the class {@code body} captures variables. */
    Code closure(Code code, ClassTree body, Part.Form form) {
        Set<Var> inBody = Javac.descendants(body).stream()
                .filter(tree -> tree instanceof IdentifierTree
                        && in.variables.isLocal(in.tree.element(tree))
                        && in.text.isWritten(tree))
                .map(tree -> in.variables.usedBy((IdentifierTree) tree))
                .collect(Collectors.toSet());
        moved.values().forEach(entry -> inBody.addAll(requireNonNullElse(entry.captures(), List.of())));
        return Code.of(new Part.Closure(
                code,
                form,
                Usage.of(code).free().stream().filter(inBody::contains).toList(),
                Code.EMPTY));
    }

    /** Refuses a subclass that only the user's own class could construct. */
    void requireMovable(ClassTree tree) {
        TypeElement type = (TypeElement) requireNonNull(in.tree.element(tree));
        TypeElement parent = superclass(type);
        if (parent == null || Receivers.isInBody(parent)) {
            return;
        }
        for (Tree inner : Javac.descendants(tree)) {
            if (inner instanceof MethodInvocationTree call
                    && in.tree.element(call) instanceof ExecutableElement constructor
                    && constructor.getKind() == ElementKind.CONSTRUCTOR
                    && Javac.owner(constructor).equals(parent)
                    && Javac.is(constructor, Modifier.PRIVATE)) {
                throw in.refusal(
                        Problem.UNNAMEABLE_TYPE,
                        in.text.isWritten(tree) ? tree : in.at,
                        "This class moves to " + in.shared.name.simpleName()
                                + ", from where it cannot call the private constructor of " + parent.getSimpleName()
                                + ". Make that package-private, or create the object in a plain method.");
            }
        }
    }

    private static @Nullable TypeElement superclass(TypeElement type) {
        return type.getSuperclass().getKind() == TypeKind.DECLARED ? Javac.element(type.getSuperclass()) : null;
    }
}
