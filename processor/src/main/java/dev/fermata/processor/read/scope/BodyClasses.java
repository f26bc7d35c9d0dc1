package dev.fermata.processor.read.scope;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The local and anonymous classes of a body: what they hide, what they capture, and which have moved out of it. */
public final class BodyClasses {
    /** A moved class; {@code captures} is null while its own body is being read. */
    public record Moved(
            Type.Named scope, boolean isInner, @Nullable List<Var> captures) {}

    private final CompanionScope scope;
    private final BodyTree body;
    private final Linker link;
    private final Variables variables;
    private final List<TypeElement> all = new ArrayList<>();
    private final Set<String> fieldNames = new HashSet<>();
    private final Map<Element, Moved> moved = new HashMap<>();

    BodyClasses(CompanionScope scope, BodyTree body, Linker link, Variables variables) {
        this.scope = scope;
        this.body = body;
        this.link = link;
        this.variables = variables;
        for (Tree tree : body.all()) {
            if (tree instanceof ClassTree && body.element(tree) instanceof TypeElement type) {
                all.add(type);
                scope.shadowedNames.add(type.getSimpleName().toString());
                fieldNames.addAll(scope.noteMembersOf(type));
            }
        }
    }

    public List<TypeElement> all() {
        return all;
    }

    /** The fields that these classes declare or inherit, any of which would hide a variable. */
    Set<String> fieldNames() {
        return fieldNames;
    }

    public Tree treeOf(TypeElement type) {
        return requireNonNull(body.declarationOf(type));
    }

    public void move(TypeElement type, Moved to) {
        moved.put(type, to);
    }

    /** Where {@code type} has moved to, if creating it from here takes a new scope. Inside it, the scope is at hand. */
    public @Nullable Moved scoped(@Nullable TypeElement type) {
        Moved entry = moved.get(type);
        return entry != null && entry.isInner() && entry.captures() != null ? entry : null;
    }

    /** Marks code in which the class {@code tree} captures variables. */
    public Code closure(Code code, ClassTree tree, Mark.Form form) {
        Set<Var> used = variables.usedIn(tree);
        moved.values().forEach(entry -> used.addAll(requireNonNullElse(entry.captures(), List.of())));
        return new Mark.Closure(
                code,
                form,
                Usage.of(code).free().stream().filter(used::contains).toList(),
                List.of());
    }

    /** The constructors of its superclass that a class calls. */
    public List<ExecutableElement> superConstructors(ClassTree tree) {
        TypeElement parent = Javac.superclass((TypeElement) requireNonNull(body.element(tree)));
        return Javac.descendants(tree).stream()
                .filter(MethodInvocationTree.class::isInstance)
                .map(body::method)
                .filter(called -> called.getKind() == ElementKind.CONSTRUCTOR
                        && Javac.owner(called).equals(parent))
                .toList();
    }

    /** Refuses a subclass that only the user's own class could construct. */
    public void requireMovable(ClassTree tree) {
        for (ExecutableElement constructor : superConstructors(tree)) {
            TypeElement parent = Javac.owner(constructor);
            if (Javac.is(constructor, Modifier.PRIVATE) && !Javac.isInBody(parent)) {
                throw link.cursor()
                        .refusal(
                                Problem.UNNAMEABLE_TYPE,
                                scope.text.isWritten(tree)
                                        ? tree
                                        : link.cursor().at(),
                                "This class moves to " + scope.name.simpleName()
                                        + ", from where it cannot call the private constructor of "
                                        + parent.getSimpleName()
                                        + ". Make that package-private, or create the object in a plain method.");
            }
        }
    }
}
