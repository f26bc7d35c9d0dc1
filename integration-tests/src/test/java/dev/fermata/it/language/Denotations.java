package dev.fermata.it.language;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Names what an element stands for, in the same words whether the user's class or its companion uses it. */
final class Denotations {
    private final Elements elements;
    private final Types types;
    private final Trees trees;
    private final Map<Element, Optional<String>> known = new HashMap<>();

    Denotations(JavacTask task) {
        this.elements = task.getElements();
        this.types = task.getTypes();
        this.trees = Trees.instance(task);
    }

    static boolean isSuspending(Element element) {
        return element != null
                && element.getAnnotationMirrors().stream()
                        .anyMatch(annotation ->
                                annotation.getAnnotationType().toString().startsWith("dev.fermata.annotation."));
    }

    static boolean isCompanion(Element type) {
        return type instanceof TypeElement top
                && top.getNestingKind() == NestingKind.TOP_LEVEL
                && top.getSimpleName().toString().matches(".+Coroutines");
    }

    static String companionOf(TypeElement host) {
        List<String> names = new ArrayList<>();
        for (Element level = host; level instanceof TypeElement; level = level.getEnclosingElement()) {
            names.add(0, level.getSimpleName().toString());
        }
        return String.join("_", names) + "Coroutines";
    }

    /** A twin stands for its method, an accessor for its member, and an override for what it overrides. */
    Optional<String> of(Element used) {
        return known.computeIfAbsent(used, this::describe);
    }

    private Optional<String> describe(Element used) {
        Element member = used;
        Element owner = used.getEnclosingElement();
        if (isCompanion(owner.getEnclosingElement())) {
            member = used instanceof ExecutableElement operation ? reachedBy(operation) : null;
        } else if (isCompanion(owner) && used.getModifiers().contains(Modifier.PRIVATE)) {
            member = null;
        }
        if (member instanceof ExecutableElement method) {
            method = topmost(methodOf(method));
            return Optional.of(name(method.getEnclosingElement()) + "." + method.getSimpleName() + parameters(method));
        }
        return Optional.ofNullable(member)
                .map(field -> name(field.getEnclosingElement()) + "." + field.getSimpleName());
    }

    /** A local class goes by its simple name, as it may have moved. */
    String name(Element type) {
        for (Element level = type; level != null; level = level.getEnclosingElement()) {
            if (!(level instanceof TypeElement || level instanceof PackageElement || level instanceof ModuleElement)
                    || (level != type && isCompanion(level))) {
                return type.getSimpleName().toString();
            }
        }
        return type.toString();
    }

    String name(TypeMirror type) {
        TypeMirror erased = types.erasure(type);
        return erased instanceof ArrayType array
                ? name(array.getComponentType()) + "[]"
                : erased instanceof DeclaredType declared
                        ? name(declared.asElement())
                        : erased.getKind().name().toLowerCase(Locale.ROOT);
    }

    List<String> parameters(ExecutableElement method) {
        return method.getParameters().stream()
                .map(parameter -> name(parameter.asType()))
                .toList();
    }

    /** The parameters of a method's twin, which if it is static has the receiver first. */
    List<String> twinParameters(ExecutableElement method, boolean isStatic) {
        List<String> parameters = new ArrayList<>(parameters(method));
        if (isStatic && !method.getModifiers().contains(Modifier.STATIC)) {
            parameters.add(0, name(method.getEnclosingElement()));
        }
        parameters.add("dev.fermata.core.Continuation");
        return parameters;
    }

    /** The suspending method of which {@code called} is a twin, or else {@code called} itself. */
    ExecutableElement methodOf(ExecutableElement called) {
        if (!parameters(called).contains("dev.fermata.core.Continuation")) {
            return called;
        }
        Element owner = called.getEnclosingElement();
        boolean isGenerated = isCompanion(owner);
        Stream<? extends Element> homes = isGenerated
                ? typesIn(owner.getEnclosingElement())
                        .filter(host -> owner.getSimpleName().contentEquals(companionOf(host)))
                : Stream.of(owner);
        return homes.flatMap(home -> ElementFilter.methodsIn(home.getEnclosedElements()).stream())
                .filter(method -> isSuspending(method)
                        && called.getSimpleName()
                                .toString()
                                .matches(Pattern.quote(method.getSimpleName().toString()) + "(\\$own)?")
                        && twinParameters(method, isGenerated).equals(parameters(called)))
                .findFirst()
                .orElse(called);
    }

    private static Stream<TypeElement> typesIn(Element parent) {
        return ElementFilter.typesIn(parent.getEnclosedElements()).stream()
                .flatMap(type -> Stream.concat(Stream.of(type), typesIn(type)));
    }

    private ExecutableElement topmost(ExecutableElement method) {
        TypeElement owner = (TypeElement) method.getEnclosingElement();
        return supertypes(owner)
                .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                .filter(other -> elements.overrides(method, other, owner))
                .findFirst()
                .map(this::topmost)
                .orElse(method);
    }

    private Stream<TypeElement> supertypes(TypeElement type) {
        return Stream.concat(
                Stream.of(type),
                Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                        .filter(parent -> parent.getKind() == TypeKind.DECLARED)
                        .flatMap(parent -> supertypes((TypeElement) types.asElement(parent))));
    }

    /** The member that the handle of an accessor's method will find, or null if the method has no handle. */
    private Element reachedBy(ExecutableElement operation) {
        TreePath path = trees.getPath(operation);
        for (TreePath name : path == null ? List.<TreePath>of() : Bindings.all(path)) {
            Element used = name.getLeaf() instanceof IdentifierTree ? trees.getElement(name) : null;
            if (used != null
                    && used.getModifiers().contains(Modifier.STATIC)
                    && used.getEnclosingElement().equals(operation.getEnclosingElement())) {
                return used instanceof ExecutableElement other ? reachedBy(other) : foundBy(used);
            }
        }
        return null;
    }

    private Element foundBy(Element handle) {
        TreePath path = trees.getPath(handle);
        MethodInvocationTree search = (MethodInvocationTree) ((VariableTree) path.getLeaf()).getInitializer();
        if (search.getArguments().get(0) instanceof LambdaExpressionTree optional) {
            search = (MethodInvocationTree) optional.getBody();
        }
        MemberSelectTree finder = (MemberSelectTree) search.getMethodSelect();
        List<ExpressionTree> arguments = new ArrayList<>(search.getArguments());
        boolean isField = finder.getIdentifier().contentEquals("field");
        if (isField || (finder.getIdentifier().contentEquals("virtual") && arguments.size() == 1)) {
            // It looks in the class whose rights it has.
            Tree members = finder.getExpression() instanceof IdentifierTree shared
                    ? ((VariableTree) trees.getTree(trees.getElement(new TreePath(path, shared)))).getInitializer()
                    : finder.getExpression();
            List<? extends ExpressionTree> given = ((MethodInvocationTree) members).getArguments();
            arguments.add(0, given.get(given.size() - 1));
        }
        String name = "<init>";
        List<TypeMirror> classes = new ArrayList<>();
        for (ExpressionTree argument : arguments) {
            if (argument instanceof MemberSelectTree literal) {
                classes.add(trees.getTypeMirror(new TreePath(path, literal.getExpression())));
            } else {
                name = ((LiteralTree) argument).getValue().toString();
            }
        }
        return find(
                (TypeElement) types.asElement(classes.remove(0)),
                isField ? "getter" : finder.getIdentifier().toString(),
                name,
                classes);
    }

    private Element find(TypeElement home, String finder, String name, List<TypeMirror> classes) {
        boolean hasFirst = !name.equals("<init>")
                || (home.getNestingKind().isNested() && !home.getModifiers().contains(Modifier.STATIC));
        List<String> parameters =
                classes.stream().skip(hasFirst ? 1 : 0).map(this::name).toList();
        return supertypes(home)
                .flatMap(type -> type.getEnclosedElements().stream())
                .filter(member -> member instanceof ExecutableElement method
                        ? finder.equals("virtual")
                                ? name.replace('$', '.')
                                        .equals((method.getSimpleName() + "(" + String.join(",", parameters(method))
                                                        + ")")
                                                .replaceAll("java\\.lang\\.(?=[A-Z])", "")
                                                .replace('$', '.'))
                                : !finder.endsWith("etter")
                                        && method.getSimpleName().contentEquals(name)
                                        && parameters(method).equals(parameters)
                        : finder.endsWith("etter")
                                && member.getKind().isField()
                                && member.getSimpleName().contentEquals(name))
                .findFirst()
                .orElse(null);
    }
}
