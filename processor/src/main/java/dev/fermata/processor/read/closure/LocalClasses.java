package dev.fermata.processor.read.closure;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.BodyClasses;
import dev.fermata.processor.read.scope.Reading;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import org.jspecify.annotations.Nullable;

/**
 * Local classes. One whose scope is split moves into the companion, nested in a scope class so that it keeps its name.
 * If it captures, it is an inner class of that scope, and {@code new Local()} becomes {@code new Scope(x).new Local()}.
 */
public final class LocalClasses {
    private final Reading in;

    public LocalClasses(Reading in) {
        this.in = in;
    }

    /** What stands for the declaration of a class; null if its own text does. */
    public @Nullable Code declaration(ClassTree tree) {
        TypeElement type = (TypeElement) requireNonNull(in.tree.element(tree));
        if (type.getNestingKind() != NestingKind.LOCAL) {
            return null;
        }
        in.classes.requireMovable(tree);
        if (!in.tree.hasSplitScope(tree) && !movesAll()) {
            return in.classes.closure(text(tree), tree, Mark.Form.CLASS_DECLARATION);
        }
        move(tree, type);
        return new Syntax.Nothing();
    }

    /** A subclass of a moved class must move too, as must one that could not be serialized with its frame; and with it whatever it may use. */
    private boolean movesAll() {
        return in.classes.all().stream()
                .filter(type ->
                        type.getNestingKind() == NestingKind.LOCAL && !in.tree.hasSplitScope(in.classes.treeOf(type)))
                .anyMatch(type -> {
                    Tree parent = in.tree.declarationOf(Javac.superclass(type));
                    return (parent != null && in.tree.hasSplitScope(parent))
                            || (!Javac.is(type, Modifier.STATIC)
                                    && !Javac.isInBody(Javac.nest(type).get(1))
                                    && in.javac.isA(type.asType(), "java.io.Serializable"));
                });
    }

    /** The declaration, with a constructor if the default one would lack its superclass's enclosing instance. */
    private Code text(ClassTree tree) {
        boolean hasDefault = tree.getMembers().stream()
                .anyMatch(member -> member instanceof MethodTree method
                        && method.getReturnType() == null
                        && !in.text.isWritten(member));
        Code outer = hasDefault ? in.receivers.outerOfSuperclass(tree) : null;
        return outer == null
                ? in.splicer.splice(tree)
                : in.splicer.spliceAdding(
                        tree,
                        in.text.closingBrace(tree),
                        new Syntax.Constructor(tree.getSimpleName().toString(), superCall(outer)));
    }

    /** The body of a constructor that must now spell out its call of {@code super()}; null for any other block. */
    public @Nullable Code constructorBody(BlockTree body) {
        boolean implicitCall = in.tree.parent(body) instanceof MethodTree method
                && method.getReturnType() == null
                && !body.getStatements().isEmpty()
                && !in.text.isWritten(body.getStatements().get(0));
        Code outer = implicitCall ? in.receivers.outerOfSuperclass(body) : null;
        return outer == null
                ? null
                : in.splicer.spliceAdding(
                        body,
                        in.text.afterBrace(body),
                        new Mark.Inline(List.of(new Stmt.Evaluate(superCall(outer))), false));
    }

    private static Code superCall(Code outer) {
        return new Syntax.Enclosed(outer, new Syntax.Call("super", List.of()));
    }

    private void move(ClassTree tree, TypeElement type) {
        boolean isClass = type.getKind() == ElementKind.CLASS;
        boolean captures = isClass
                && Javac.descendants(tree).stream().anyMatch(inner -> reachesOut(inner, tree) || needsStandIn(inner));
        List<TypeParameter> typeParameters = captures ? in.signature.typeParameters() : List.of();
        Type.Named scope = in.scope
                .name
                .nested(in.scope.invent(type.getSimpleName() + "Scope"))
                .with(TypeParameter.variables(typeParameters));
        in.types.move(type, scope.nested(type.getSimpleName().toString()));
        in.classes.move(type, new BodyClasses.Moved(scope, captures, null));
        Code code = in.cursor.inUnit(tree, in.cursor.returns(), () -> text(tree));
        boolean isSerializable = in.javac.isA(type.asType(), "java.io.Serializable");
        if (isSerializable) {
            in.scope.lints.add("serial");
        }

        BodyClasses.Moved parent = in.classes.scoped(Javac.superclass(type));
        List<Var> inherited = parent == null ? List.of() : requireNonNull(parent.captures());
        List<Var> all = Stream.concat(inherited.stream(), Usage.of(code).free().stream())
                .distinct()
                .toList();
        all.forEach(Var::type);
        in.classes.move(type, new BodyClasses.Moved(scope, captures, all));
        in.members.add(new Companion.LocalClass<>(
                scope.simpleName(),
                typeParameters,
                parent == null ? null : parent.scope(),
                inherited.size(),
                all,
                code,
                isClass && !captures,
                isSerializable,
                in.words));
    }

    private boolean needsStandIn(Tree tree) {
        return in.types.hasStandIns()
                && tree instanceof ExpressionTree
                && in.types.hidden().areIn(in.tree.type(tree));
    }

    /** Whether {@code tree}, inside {@code local}, needs a variable, an instance or a type variable from outside it. */
    private boolean reachesOut(Tree tree, ClassTree local) {
        if (!(tree instanceof IdentifierTree || Javac.isThisOrSuper(tree)) || !in.text.isWritten(tree)) {
            return false;
        }
        Element element = in.tree.element(tree instanceof MemberSelectTree select ? select.getExpression() : tree);
        if (element == null || element.getKind() == ElementKind.CONSTRUCTOR || element instanceof PackageElement) {
            return false;
        }
        if (element instanceof TypeElement type) {
            return (tree instanceof MemberSelectTree
                            && Javac.nest(in.scope.host).contains(type))
                    || in.classes.scoped(type) != null
                    || (Javac.isInnerMember(type) && !Javac.isInBody(type));
        }
        if (element instanceof TypeParameterElement parameter) {
            return parameter.getGenericElement().equals(in.method)
                    || (parameter.getGenericElement() instanceof TypeElement owner && !Javac.isInBody(owner));
        }
        if (in.tree.isLocal(tree)) {
            Tree declaration = in.tree.declarationOf(element);
            return declaration == null || in.tree.ancestors(declaration).noneMatch(around -> around == local);
        }
        boolean isMember = (element.getKind().isField() || in.tree.parent(tree) instanceof MethodInvocationTree)
                && !Javac.isThisOrSuper(tree);
        return isMember
                && !Javac.is(element, Modifier.STATIC)
                && element.getEnclosingElement() instanceof TypeElement
                && in.cursor
                                .inUnit(local, in.cursor.returns(), () -> in.receivers.implicit(tree, element))
                                .kind()
                        != Receiver.Kind.LOCAL;
    }
}
