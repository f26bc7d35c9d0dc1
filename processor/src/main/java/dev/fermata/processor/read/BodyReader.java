package dev.fermata.processor.read;

import static java.util.Objects.requireNonNullElseGet;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.CheckedExceptions;
import dev.fermata.processor.facts.Signatures;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.closure.Lambdas;
import dev.fermata.processor.read.closure.LocalClasses;
import dev.fermata.processor.read.closure.MethodReferences;
import dev.fermata.processor.read.closure.ParameterCasts;
import dev.fermata.processor.read.expression.Expressions;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.scope.Splicer;
import dev.fermata.processor.read.statement.Statements;
import dev.fermata.processor.report.Problem;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Reads the body of one method. Expressions hold statements and statements hold expressions, and this is the one place
 * where that knot is tied: each reader sees the others only through the {@link Splicer}.
 */
final class BodyReader implements Splicer.Rewrites {
    private final Reading in;
    private final Expressions expressions;
    private final Statements statements;
    private final Lambdas lambdas;
    private final MethodReferences references;
    private final LocalClasses localClasses;

    BodyReader(CompanionScope scope, BodyTree tree, Signature signature, Linker link) {
        this.in = new Reading(scope, tree, signature, link, this);
        this.expressions = new Expressions(in);
        this.statements = new Statements(in);
        this.lambdas = new Lambdas(in, statements);
        this.references = new MethodReferences(in, statements, lambdas);
        this.localClasses = new LocalClasses(in);
    }

    Body read() {
        requireNoHiddenCode();
        MethodTree tree = in.tree.root();
        List<Stmt> body;
        if (Javac.is(in.method, Modifier.SYNCHRONIZED)) {
            Code lock = Javac.is(in.method, Modifier.STATIC)
                    ? in.types.raw(in.scope.host).classLiteral()
                    : in.variables.self().read();
            body = List.of(in.cursor.inStatement(tree, () -> statements.locked(lock, tree.getBody())));
        } else {
            body = statements.block(tree.getBody());
        }
        Signature signature = in.signature;
        List<Type> thrown = !in.types.hasStandIns() && CheckedExceptions.stayTheSame(in.tree, in.types)
                ? signature.thrown()
                : List.of(Type.THROWABLE);
        in.tree.all().forEach(this::noteLints);
        return in.body(
                in.scope.frameName(signature.name()), tree, signature.parameters(), signature.returns(), thrown, body);
    }

    /** What javac accepts in silence where it stands, and may warn of in a machine. */
    private void noteLints(Tree tree) {
        if (tree instanceof TypeCastTree cast) {
            // Its operand may be saved as a supertype, and so come to have the very type.
            TypeMirror operand = in.tree.type(cast.getExpression());
            if (!operand.getKind().isPrimitive()
                    && operand.getKind() != TypeKind.NULL
                    && in.javac
                            .types()
                            .isSubtype(
                                    in.javac.types().erasure(operand),
                                    in.javac.types().erasure(in.tree.type(cast)))) {
                in.scope.lints.add("cast");
            }
        } else if (tree instanceof MemberReferenceTree) {
            if (in.tree.element(tree) instanceof ExecutableElement method && Signatures.hasGenericVarargs(method)) {
                in.scope.lints.add("unchecked");
            }
        } else if ((tree instanceof MethodInvocationTree || in.tree.element(tree) instanceof VariableElement)
                && Javac.isRaw(in.tree.type(tree))) {
            // A raw receiver becomes an argument.
            in.scope.lints.add("unchecked");
        }
    }

    /** The lambdas and local classes that {@link #read} has moved out of the body. */
    List<Companion.Member<Body>> members() {
        return in.members;
    }

    @Override
    public @Nullable Code of(Tree tree) {
        Code converted = tree instanceof ExpressionTree value
                ? in.conversions.convert(value, () -> requireNonNullElseGet(read(tree), () -> in.splicer.splice(tree)))
                : null;
        return converted != null ? converted : read(tree);
    }

    private @Nullable Code read(Tree tree) {
        in.cursor.moveTo(tree);
        if (tree instanceof LambdaExpressionTree t) {
            return lambdas.read(t);
        } else if (tree instanceof MemberReferenceTree t) {
            return references.read(t);
        } else if (tree instanceof ClassTree t) {
            return localClasses.declaration(t);
        } else if (tree instanceof BlockTree t) {
            Code constructor = localClasses.constructorBody(t);
            return constructor != null ? constructor : new ParameterCasts(in).body(t);
        }
        return tree instanceof ExpressionTree t && !(tree instanceof SwitchExpressionTree)
                ? expressions.rewrite(t)
                : statements.rewrite(tree);
    }

    @Override
    public @Nullable Code inPlaceOf(Tree tree) {
        if (tree instanceof ExpressionTree resource && in.tree.parent(tree) instanceof TryTree) {
            return statements.resource(resource);
        }
        return in.operands.isSaved(tree) ? in.values.of((ExpressionTree) tree) : of(tree);
    }

    /** Lombok rewrites the method's trees for these, while the machine is made from its text. */
    private void requireNoHiddenCode() {
        for (Tree inner : in.tree.all()) {
            if (inner instanceof AnnotationTree annotation
                    && in.tree.element(annotation.getAnnotationType()) instanceof TypeElement type
                    && type.getQualifiedName()
                            .toString()
                            .matches("lombok\\.(Cleanup|NonNull|Synchronized|Locked(\\..*)?)")) {
                throw in.refusal(
                        Problem.UNSUPPORTED,
                        annotation,
                        "The code that @" + type.getSimpleName()
                                + " adds would be missing from the state machine. Write that code out instead.");
            }
        }
    }
}
