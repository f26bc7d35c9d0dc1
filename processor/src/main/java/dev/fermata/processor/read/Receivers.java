package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Problem;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Works out on what object or class a member is used, which the user may have left unsaid. */
final class Receivers {
    enum Kind {
        /** A class; there may still be a value, which is evaluated and dropped. */
        STATIC,
        INSTANCE,
        SUPER,
        /** An instance of a local class that moves with the code, so the text needs no change. */
        LOCAL
    }

    /** {@code type} is the static type through which the member is reached. */
    record Receiver(Kind kind, @Nullable Code value, TypeMirror type) {
        Code object() {
            return requireNonNull(value);
        }
    }

    private final Reading in;

    Receivers(Reading in) {
        this.in = in;
    }

    /**
     * The receiver of {@code member} in {@code use}, a simple or qualified name; {@code read} gives the code of a
     * value.
     */
    Receiver of(Tree use, Element member, Function<ExpressionTree, Code> read) {
        return use instanceof MemberSelectTree select
                ? explicit(select.getExpression(), member, read)
                : implicit(use, member);
    }

    Receiver explicit(ExpressionTree qualifier, Element member, Function<ExpressionTree, Code> read) {
        TypeMirror type = in.tree.type(qualifier);
        boolean isStatic = Javac.is(member, Modifier.STATIC);
        if (BodyTree.isKeyword(qualifier, "super")) {
            Code instance = instance(qualifier);
            return instance == null
                    ? new Receiver(Kind.LOCAL, null, type)
                    : isStatic ? new Receiver(Kind.STATIC, null, type) : new Receiver(Kind.SUPER, instance, type);
        }
        if (!in.tree.isValue(qualifier)) {
            return new Receiver(Kind.STATIC, null, type);
        }
        if (isStatic && BodyTree.isKeyword(qualifier, "this")) {
            return new Receiver(Kind.STATIC, null, type);
        }
        return new Receiver(isStatic ? Kind.STATIC : Kind.INSTANCE, read.apply(qualifier), type);
    }

    /** JLS 15.12.1: the innermost enclosing class that has the member. Failing that, it was imported. */
    Receiver implicit(Tree use, Element member) {
        TypeElement owner = Javac.owner(member);
        boolean isStatic = Javac.is(member, Modifier.STATIC);
        for (TypeElement type : enclosingClasses(use)) {
            if (!type.equals(owner) && !inherits(type, member)) {
                continue;
            }
            if (isInBody(type) && isInUnit(type)) {
                return new Receiver(Kind.LOCAL, null, type.asType());
            }
            return isStatic
                    ? new Receiver(Kind.STATIC, null, type.asType())
                    : new Receiver(Kind.INSTANCE, requireNonNull(instanceOf(type, use)), type.asType());
        }
        return new Receiver(Kind.STATIC, null, importer(use, member).asType());
    }

    private boolean inherits(TypeElement type, Element member) {
        TypeElement owner = Javac.owner(member);
        if (!in.javac.isSubclass(type, owner)
                || Javac.is(member, Modifier.PRIVATE)
                || !(Signatures.isPublic(member) || in.javac.packageOf(type).equals(in.javac.packageOf(owner)))) {
            return false;
        }
        if (member instanceof ExecutableElement) {
            return !(Javac.is(member, Modifier.STATIC) && owner.getKind().isInterface());
        }
        return in.javac.supertypes(type).stream()
                .filter(between -> !between.equals(owner) && in.javac.isSubclass(between, owner))
                .flatMap(between -> between.getEnclosedElements().stream())
                .noneMatch(hider -> hider.getKind() == member.getKind()
                        && hider.getSimpleName().equals(member.getSimpleName()));
    }

    /** The code for {@code this} or {@code super}, qualified or not; null if the user's text still means the same. */
    @Nullable
    Code instance(Tree keyword) {
        TypeElement type = enclosingClasses(keyword).get(0);
        if (keyword instanceof MemberSelectTree select
                && in.tree.element(select.getExpression()) instanceof TypeElement named
                && (BodyTree.isKeyword(keyword, "this") || !named.getKind().isInterface())) {
            type = named;
        }
        return instanceOf(type, keyword);
    }

    private @Nullable Code instanceOf(TypeElement type, Tree use) {
        if (type.equals(in.shared.host)) {
            return in.variables.self().read();
        }
        if (!isInBody(type)) {
            throw in.refusal(
                    Problem.ENCLOSING_INSTANCE,
                    use,
                    "This uses the enclosing instance of " + type.getSimpleName()
                            + ", which the state machine of an inner class's method cannot reach."
                            + " Keep that instance in a field of " + in.shared.host.getSimpleName()
                            + ", or use it through a plain method.");
        }
        if (!isInUnit(type)) {
            throw in.refusal(
                    Problem.LOCAL_MEMBER,
                    use,
                    "This code moves out of the local or anonymous class whose member it uses. Copy what it needs to a local variable first.");
        }
        return null;
    }

    /** The classes around {@code tree}, innermost first. */
    List<TypeElement> enclosingClasses(Tree tree) {
        Stream<TypeElement> inBody = in.tree
                .ancestors(tree)
                .filter(ClassTree.class::isInstance)
                .map(type -> (TypeElement) requireNonNull(in.tree.element(type)));
        return Stream.concat(inBody, Javac.nest(in.shared.host).stream()).toList();
    }

    static boolean isInBody(TypeElement type) {
        return Javac.nest(type).stream().anyMatch(TypeReader::isLocal);
    }

    private boolean isInUnit(TypeElement type) {
        return in.tree.ancestors(in.localClasses.treeOf(type)).anyMatch(tree -> tree == in.unit);
    }

    /** The class that declares an imported member, or if that is hidden the one from which it was imported. */
    private TypeElement importer(Tree use, Element member) {
        TypeElement owner = Javac.owner(member);
        CompilationUnitTree file = in.tree.path(use).getCompilationUnit();
        return in.types.isNameable(owner)
                ? owner
                : file.getImports().stream()
                        .filter(ImportTree::isStatic)
                        .map(declaration -> in.javac
                                .trees()
                                .getElement(TreePath.getPath(
                                        file,
                                        ((MemberSelectTree) declaration.getQualifiedIdentifier()).getExpression())))
                        .filter(type -> type != null && in.javac.isSubclass(type, owner))
                        .map(TypeElement.class::cast)
                        .findFirst()
                        .orElse(owner);
    }

    /** The class to write before a static member. */
    Type qualifier(Receiver receiver, Element member) {
        TypeElement owner = Javac.owner(member);
        TypeElement through = Javac.element(in.javac.types().erasure(receiver.type()));
        return in.types.raw(in.types.isNameable(owner) || !in.types.isNameable(through) ? owner : through);
    }
}
