package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Declares the stand-ins that a body needs for {@linkplain HiddenTypes hidden classes}, where one can serve. */
final class StandIns {

    private final CompanionScope scope;
    private final Javac javac;
    private final BodyTree body;

    /** Each class that must be widened, and why. */
    private final Map<TypeElement, String> needed = new LinkedHashMap<>();

    private @Nullable Tree first;

    private StandIns(CompanionScope scope, BodyTree body) {
        this.scope = scope;
        this.javac = scope.javac;
        this.body = body;
    }

    /** Gives those that the signature lacks. It refuses a body that needs a class itself, and names all such classes. */
    static List<TypeParameter> declare(CompanionScope scope, BodyTree body, TypeReader types) {
        List<TypeParameter> added = types.declareStandIns(body.all().stream().flatMap(tree -> typesOf(body, tree)));
        if (types.hasStandIns()) {
            scope.lints.addAll(HiddenTypes.LINTS);
        }
        new StandIns(scope, body).requireNoneItself(types.hasStandIns());
        return added;
    }

    private static Stream<TypeMirror> typesOf(BodyTree body, Tree tree) {
        Element element = tree instanceof ExpressionTree || tree instanceof VariableTree ? body.element(tree) : null;
        TypeMirror type = tree instanceof VariableTree && element == null
                ? body.javac().types().getNullType()
                : body.type(tree);
        Stream<TypeMirror> more = Stream.empty();
        if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
            more = Stream.of(body.descriptor(tree));
        } else if (tree instanceof EnhancedForLoopTree loop) {
            more = Stream.of(body.elementType(loop));
        }
        boolean isCall = element instanceof ExecutableElement && !(tree instanceof MethodInvocationTree);
        return Stream.of(
                        Stream.of(type),
                        more,
                        isCall ? Stream.of(requireNonNull(element).asType()) : Stream.<TypeMirror>empty())
                .flatMap(some -> some);
    }

    private void requireNoneItself(boolean hasStandIns) {
        for (Tree tree : body.all()) {
            if (tree instanceof ClassTree && body.element(tree) instanceof TypeElement type) {
                subclass(tree, type);
            } else if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
                lambda(tree);
            } else if (hasStandIns && tree instanceof ExpressionTree && isInStaticCode(tree)) {
                need(tree, Stream.of(body.type(tree)), "is used in a local record, enum or static member");
            }
        }
        if (first != null) {
            throw new Refusal(scope.text.finding(
                    Problem.UNNAMEABLE_TYPE,
                    first,
                    "This code moves to " + scope.name.simpleName() + ", which cannot name "
                            + needed.entrySet().stream()
                                    .map(type -> type.getKey().getQualifiedName() + " (" + type.getValue() + ")")
                                    .collect(Collectors.joining(", nor "))
                            + ". Make " + (needed.size() == 1 ? "that type" : "those types")
                            + " package-private or public, or move that code to a plain method."));
        }
    }

    private void subclass(Tree tree, TypeElement type) {
        Types types = javac.types();
        Tree at = scope.text.isWritten(tree) && !(body.parent(tree) instanceof NewClassTree) ? tree : body.parent(tree);
        need(at, types.directSupertypes(type.asType()).stream().map(types::erasure), "is extended or implemented");
        // A library may read a type argument by reflection, as it does that of a type token, and would find a variable.
        need(
                at,
                types.directSupertypes(type.asType()).stream()
                        .filter(parent -> !Javac.isInBody(Javac.element(parent))
                                && !javac.packageOf(Javac.element(parent)).startsWith("java.")),
                "is a type argument of a supertype");
        for (Element member : type.getEnclosedElements()) {
            if (member instanceof ExecutableElement own) {
                method(at, own);
            }
        }

        for (TypeElement parent : javac.supertypes(type)) {
            for (ExecutableElement inherited :
                    ElementFilter.methodsIn(Javac.isInBody(parent) ? List.of() : parent.getEnclosedElements())) {
                if (ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                        .anyMatch(own -> javac.elements().overrides(own, inherited, type))) {
                    need(
                            at,
                            Stream.of(declaredType(type.asType(), inherited)),
                            "stands in a method that is overridden");
                }
            }
        }
        for (Tree inner : Javac.descendants(tree)) {
            if ((inner instanceof MethodInvocationTree || inner instanceof IdentifierTree)
                    && body.element(inner) instanceof ExecutableElement called
                    && called.getKind() == ElementKind.CONSTRUCTOR
                    && Javac.owner(called).equals(Javac.superclass(type))
                    && !Javac.isInBody(Javac.owner(called))) {
                need(at, called.getParameters().stream().map(Element::asType), "is passed to a superclass");
            }
        }
    }

    private void method(Tree at, ExecutableElement own) {
        List<TypeMirror> parameters =
                own.getParameters().stream().map(Element::asType).toList();
        if (parameters.stream().noneMatch(scope.hidden::erasesToOne)) {
            return;
        }
        TypeElement type = Javac.owner(own);
        if (own.getAnnotationMirrors().stream()
                .anyMatch(mark ->
                        !javac.packageOf(mark.getAnnotationType().asElement()).equals("java.lang"))) {
            need(at, parameters.stream(), "is a parameter of an annotated method");
        }
        boolean clashes = (own.getKind() == ElementKind.METHOD ? javac.supertypes(type).stream() : Stream.of(type))
                .flatMap(level -> level.getEnclosedElements().stream())
                .filter(other -> other.getSimpleName().equals(own.getSimpleName()) && !other.equals(own))
                .anyMatch(other -> other instanceof ExecutableElement overload
                        && !javac.elements().overrides(own, overload, type)
                        && erased(overload).equals(erased(own)));
        if (clashes) {
            need(at, parameters.stream(), "tells two overloads apart");
        }
    }

    private List<String> erased(ExecutableElement method) {
        return method.getParameters().stream()
                .map(p -> Signatures.typeName(
                        javac, scope.hidden.erasureOfStandIn(javac.types().erasure(p.asType()))))
                .toList();
    }

    private void lambda(Tree tree) {
        ExecutableElement method = requireNonNull(Suspending.functionalMethod(javac, body.type(tree)));
        for (DeclaredType target : Suspending.interfacesOf(body.type(tree))) {
            need(tree, Stream.of(javac.types().erasure(target)), "is implemented by a lambda");
            if (!Javac.isInBody(Javac.owner(method)) && javac.isSubclass(target.asElement(), Javac.owner(method))) {
                need(tree, Stream.of(declaredType(target, method)), "stands in the method that a lambda implements");
            }
        }
    }

    /** The type of {@code method} in the nearest class, from {@code type} up, that is declared outside the body. */
    private TypeMirror declaredType(TypeMirror type, ExecutableElement method) {
        TypeElement nearest = javac.supertypes(Javac.element(type)).stream()
                .filter(parent -> !Javac.isInBody(parent) && javac.isSubclass(parent, Javac.owner(method)))
                .findFirst()
                .orElseThrow();
        return javac.types().asMemberOf((DeclaredType) nearest.asType(), method);
    }

    /** No type variable of the method is in scope there. */
    private boolean isInStaticCode(Tree tree) {
        return body.ancestors(tree)
                .filter(around -> around != body.root())
                .anyMatch(around -> around instanceof BlockTree block
                        ? block.isStatic()
                        : (around instanceof ClassTree || body.parent(around) instanceof ClassTree)
                                && body.element(around) != null
                                && Javac.is(requireNonNull(body.element(around)), Modifier.STATIC));
    }

    private void need(Tree at, Stream<? extends TypeMirror> types, String reason) {
        for (TypeElement type : scope.hidden.in(types)) {
            needed.putIfAbsent(type, reason);
            if (scope.text.isWritten(at) && (first == null || scope.text.start(at) < scope.text.start(first))) {
                first = at;
            }
        }
    }
}
