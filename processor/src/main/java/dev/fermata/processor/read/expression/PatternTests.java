package dev.fermata.processor.read.expression;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Mark;
import dev.fermata.processor.code.Operator;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.Patterns;
import dev.fermata.processor.link.Receiver;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.read.scope.Reading;
import dev.fermata.processor.read.scope.Variables;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Spells out a pattern that has a {@linkplain HiddenTypes hidden class} as tests that are joined by {@code &&}. Each
 * declares a holder, which is in scope exactly where the pattern's variable was.
 *
 * <pre>
 * o instanceof Part p       match(PartType.CLASS, o) instanceof Matched&lt;Part&gt; p
 * </pre>
 */
public final class PatternTests {
    private final Reading in;

    public PatternTests(Reading in) {
        this.in = in;
    }

    /** The test of {@code subject}, which fails for null. */
    public Code of(Tree pattern, Code subject) {
        return test(Patterns.bare(pattern), subject, null);
    }

    /** {@code component} is the type of the record's component, if {@code subject} is one. */
    private Code test(Tree pattern, Code subject, @Nullable TypeMirror component) {
        if (!(pattern instanceof BindingPatternTree) && !Patterns.isRecord(pattern)) {
            return Api.frames("stored", subject);
        }
        TypeMirror type = Patterns.typeOf(in.tree, pattern);
        Var holder = pattern instanceof BindingPatternTree binding
                ? in.variables.declaredBy(binding.getVariable())
                : new Var("matched", in.variables.holderOf(type));
        Types types = in.javac.types();
        boolean takesAny = component != null
                && pattern instanceof BindingPatternTree
                && types.isSubtype(types.erasure(component), types.erasure(type));
        Code held = type.getKind().isPrimitive()
                ? new Syntax.NewArray(holder.type(), List.of(subject)).cast(Type.OBJECT)
                : takesAny
                        ? Api.privateTypes(in.types.upward(type), "matchAny", subject)
                        : Api.privateTypes(
                                in.types.upward(type),
                                "match",
                                in.link.classes().of(type),
                                subject);
        Code test = new Mark.Match(new Syntax.Binding(held, holder), List.of(holder), isNegated(pattern));
        List<Tree> nested = Patterns.isRecord(pattern) ? Patterns.nested(pattern) : List.of();
        for (int i = 0; i < nested.size(); i++) {
            ExecutableElement accessor =
                    Javac.element(type).getRecordComponents().get(i).getAccessor();
            TypeMirror inner = ((ExecutableType) types.asMemberOf((DeclaredType) type, accessor)).getReturnType();
            Code value = component(accessor, Receiver.of(Variables.heldBy(holder), type));
            test = test.with(Operator.CONDITIONAL_AND, test(nested.get(i), value, inner));
        }
        return test;
    }

    private Code component(ExecutableElement accessor, Receiver record) {
        Code call = in.link
                .plainCalls()
                .call(accessor, record, in.link.accessors().isHidden(accessor), List.of(), List.of());
        boolean mayThrow = !in.javac.isKnownSource(Javac.owner(accessor))
                || in.javac.trees().getTree(accessor) != null;
        return mayThrow
                ? Api.imported(
                        Api.PRIVATE_TYPES,
                        "component",
                        new Syntax.Lambda(List.of(), call),
                        new Syntax.Reference(Api.MATCH_EXCEPTION.use(), "new"))
                : call;
    }

    private boolean isNegated(Tree pattern) {
        return in.tree
                .ancestors(pattern)
                .dropWhile(PatternTree.class::isInstance)
                .takeWhile(ExpressionTree.class::isInstance)
                .anyMatch(around -> around.getKind() == Tree.Kind.LOGICAL_COMPLEMENT);
    }
}
