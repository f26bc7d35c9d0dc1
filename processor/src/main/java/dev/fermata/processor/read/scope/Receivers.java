package dev.fermata.processor.read.scope;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.report.Problem;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Works out on what object or class a member is used, which the user may have left unsaid. */
public final class Receivers {
    private final CompanionScope scope;
    private final Javac javac;
    private final BodyTree body;
    private final Linker link;
    private final Variables variables;
    private final BodyClasses classes;
    private final Splicer splicer;

    Receivers(
            CompanionScope scope,
            BodyTree body,
            Linker link,
            Variables variables,
            BodyClasses classes,
            Splicer splicer) {
        this.scope = scope;
        this.javac = scope.javac;
        this.body = body;
        this.link = link;
        this.variables = variables;
        this.classes = classes;
        this.splicer = splicer;
    }

    /** The receiver of {@code member} in {@code use}, a simple or qualified name; {@code read} gives a value's code. */
    public Receiver of(Tree use, Element member, Function<ExpressionTree, Code> read) {
        return use instanceof MemberSelectTree select
                ? explicit(select.getExpression(), member, read)
                : implicit(use, member);
    }

    public Receiver explicit(ExpressionTree qualifier, Element member, Function<ExpressionTree, Code> read) {
        TypeMirror type = body.type(qualifier);
        boolean isStatic = Javac.is(member, Modifier.STATIC);
        if (Javac.isKeyword(qualifier, "super")) {
            Code instance = instance(qualifier);
            if (instance == null && Javac.is(member, Modifier.PRIVATE) && !Javac.isInBody(Javac.owner(member))) {
                Code self = qualifier instanceof MemberSelectTree named
                        ? splicer.code(named.getExpression()).field("this")
                        : new Syntax.Member(null, "this");
                return isStatic ? Receiver.ofClass(type) : Receiver.of(self, type);
            }
            if (instance == null) {
                return new Receiver(Receiver.Kind.LOCAL, splicer.code(qualifier), type, null);
            }
            return isStatic
                    ? Receiver.ofClass(type)
                    : new Receiver(Receiver.Kind.SUPER, instance, type, classOf(qualifier));
        }
        if (!body.isValue(qualifier) || (isStatic && Javac.isKeyword(qualifier, "this"))) {
            return Receiver.ofClass(type);
        }
        return isStatic ? Receiver.ofClass(type).with(read.apply(qualifier)) : Receiver.of(read.apply(qualifier), type);
    }

    /** JLS 15.12.1: the innermost enclosing class that has the member. Failing that, it was imported. */
    public Receiver implicit(Tree use, Element member) {
        TypeElement type = holder(use, member);
        if (Javac.isInBody(type) && isInUnit(type)) {
            return new Receiver(Receiver.Kind.LOCAL, null, type.asType(), null);
        }
        return Javac.is(member, Modifier.STATIC)
                ? Receiver.unsaid(type.asType())
                : Receiver.of(requireNonNull(instanceOf(type, use)), type.asType());
    }

    /** {@code receiver} as an accessor takes it. That of a local class, which inherits {@code member}, is no value yet. */
    public Receiver forAccessor(Receiver receiver, Element member, Tree use) {
        if (receiver.kind() != Receiver.Kind.LOCAL) {
            return receiver;
        }
        return Javac.is(member, Modifier.STATIC) ? Receiver.ofClass(receiver.type()) : asObject(receiver, use);
    }

    private Receiver asObject(Receiver local, Tree use) {
        if (local.value() != null || !body.enclosingClasses(use).get(0).equals(Javac.element(local.type()))) {
            throw link.cursor()
                    .refusal(
                            Problem.UNNAMEABLE_TYPE,
                            use,
                            "This inherited member has a type that " + scope.name.simpleName()
                                    + " cannot name. Make that type package-private or public, or create the object in a plain method.");
        }
        return Receiver.of(new Syntax.Member(null, "this"), local.type());
    }

    /** The class in which the simple name {@code use} finds {@code member}. */
    public TypeElement holder(Tree use, Element member) {
        return body.enclosingClasses(use).stream()
                .filter(type -> type.equals(Javac.owner(member)) || inherits(type, member))
                .findFirst()
                .orElseGet(() -> importer(use, member));
    }

    private boolean inherits(TypeElement type, Element member) {
        TypeElement owner = Javac.owner(member);
        if (!javac.isSubclass(type, owner)
                || Javac.is(member, Modifier.PRIVATE)
                || !(Signatures.isPublic(member) || javac.packageOf(type).equals(javac.packageOf(owner)))) {
            return false;
        }
        if (member instanceof ExecutableElement) {
            return !(Javac.is(member, Modifier.STATIC) && owner.getKind().isInterface());
        }
        return javac.supertypes(type).stream()
                .filter(between -> !between.equals(owner) && javac.isSubclass(between, owner))
                .flatMap(between -> between.getEnclosedElements().stream())
                .noneMatch(hider -> hider.getKind() == member.getKind()
                        && hider.getSimpleName().equals(member.getSimpleName()));
    }

    /** The code for {@code this} or {@code super}, qualified or not; null if the user's text still means the same. */
    public @Nullable Code instance(Tree keyword) {
        return instanceOf(classOf(keyword), keyword);
    }

    /** Whether {@code qualifier} is a {@code super} that the companion cannot say. */
    public boolean isLostSuper(Tree qualifier) {
        return Javac.isKeyword(qualifier, "super") && instance(qualifier) != null;
    }

    private TypeElement classOf(Tree keyword) {
        return keyword instanceof MemberSelectTree select
                        && body.element(select.getExpression()) instanceof TypeElement named
                        && (Javac.isKeyword(keyword, "this") || !named.getKind().isInterface())
                ? named
                : body.enclosingClasses(keyword).get(0);
    }

    private @Nullable Code instanceOf(TypeElement type, Tree use) {
        if (!Javac.isInBody(type)) {
            Code instance = variables.self().read();
            for (TypeElement inner = scope.host; !inner.equals(type); inner = Javac.owner(inner)) {
                instance = link.accessors().enclosing(inner, instance);
            }
            return instance;
        }
        if (!isInUnit(type)) {
            throw link.cursor()
                    .refusal(
                            Problem.LOCAL_MEMBER,
                            use,
                            "This code moves out of the local or anonymous class whose member it uses. Copy what it needs to a local variable first.");
        }
        return null;
    }

    private boolean isInUnit(TypeElement type) {
        return body.ancestors(classes.treeOf(type))
                .anyMatch(tree -> tree == link.cursor().unit());
    }

    /** The enclosing instance that {@code new} takes without the user's saying so, if we must say it. */
    public @Nullable Code outerInstance(TypeElement created, Tree use) {
        BodyClasses.Moved moved = classes.scoped(created);
        if (moved != null) {
            return new Syntax.New(moved.scope(), Code.reads(requireNonNull(moved.captures())));
        }
        return Javac.isInnerMember(created) ? implicit(use, created).value() : null;
    }

    /** Whether a creation will be written as {@code outer.new Inner()}. */
    public boolean hasOuterInstance(NewClassTree tree) {
        return tree.getEnclosingExpression() != null || outerInstance(body.createdClass(tree), tree) != null;
    }

    /** For the local class in which {@code tree} lies, the enclosing instance of its superclass if that must be said. */
    public @Nullable Code outerOfSuperclass(Tree tree) {
        TypeElement type = body.enclosingClasses(tree).get(0);
        TypeElement parent = Javac.superclass(type);
        return parent != null
                        && Javac.isInnerMember(parent)
                        && !Javac.isInBody(parent)
                        && type.getNestingKind() != NestingKind.ANONYMOUS
                ? implicit(body.parent(classes.treeOf(type)), parent).value()
                : null;
    }

    /** Whether only an accessor can reach {@code member} from {@code use}. A local subclass keeps its rights. */
    public boolean isHidden(Element member, Tree use) {
        if (!link.accessors().isHidden(member)) {
            return false;
        }
        ExpressionTree qualifier = use instanceof MemberSelectTree select
                ? select.getExpression()
                : use instanceof MemberReferenceTree reference ? reference.getQualifierExpression() : null;
        if (Javac.is(member, Modifier.PRIVATE) || link.accessors().involvesHidden(member)) {
            return true;
        }
        boolean isStatic = Javac.is(member, Modifier.STATIC);
        TypeMirror through = qualifier == null
                ? holder(use, member).asType()
                : Javac.isKeyword(qualifier, "super") ? classOf(qualifier).asType() : body.type(qualifier);
        Types types = javac.types();
        return body.enclosingClasses(use).stream()
                .filter(local ->
                        Javac.isInBody(local) && isInUnit(local) && javac.isSubclass(local, Javac.owner(member)))
                .noneMatch(local -> isStatic || types.isSubtype(types.erasure(through), types.erasure(local.asType())));
    }

    /** The class that declares an imported member, or if that is hidden the one from which it was imported. */
    private TypeElement importer(Tree use, Element member) {
        TypeElement owner = Javac.owner(member);
        CompilationUnitTree file = body.path(use).getCompilationUnit();
        return link.types().isNameable(owner)
                ? owner
                : file.getImports().stream()
                        .filter(ImportTree::isStatic)
                        .map(declaration -> javac.trees()
                                .getElement(TreePath.getPath(
                                        file,
                                        ((MemberSelectTree) declaration.getQualifiedIdentifier()).getExpression())))
                        .filter(type -> type != null && javac.isSubclass(type, owner))
                        .map(TypeElement.class::cast)
                        .findFirst()
                        .orElse(owner);
    }
}
