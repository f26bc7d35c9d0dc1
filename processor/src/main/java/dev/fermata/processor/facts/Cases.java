package dev.fermata.processor.facts;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.query.Javac;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The labels of one switch. Java 17 has no API for the newer ones, so they are told apart among a case's children. */
public record Cases(BodyTree body, ExpressionTree selector, List<? extends CaseTree> cases) {
    private static final Set<String> OLD_SELECTORS =
            Set.of("java.lang.String", "java.lang.Integer", "java.lang.Character", "java.lang.Short", "java.lang.Byte");

    /** The labels of a switch statement or expression. */
    public static Cases of(BodyTree body, Tree tree) {
        return tree instanceof SwitchExpressionTree t
                ? new Cases(body, t.getExpression(), t.getCases())
                : new Cases(body, ((SwitchTree) tree).getExpression(), ((SwitchTree) tree).getCases());
    }

    /** The labels of a case and then its guard, without a bare {@code default}. */
    public List<Tree> header(CaseTree tree) {
        return Javac.children(tree).stream()
                .filter(child -> !(child instanceof StatementTree) && child != tree.getBody() && !isDefaultLabel(child))
                .toList();
    }

    public @Nullable ExpressionTree guard(CaseTree tree) {
        return header(tree).stream()
                .filter(child -> child instanceof ExpressionTree
                        && !tree.getExpressions().contains(child))
                .map(ExpressionTree.class::cast)
                .findFirst()
                .orElse(null);
    }

    public List<Tree> patterns(CaseTree tree) {
        return header(tree).stream()
                .filter(child -> !(child instanceof ExpressionTree)
                        && !child.getKind().name().equals("CONSTANT_CASE_LABEL"))
                .toList();
    }

    public boolean isDefault(CaseTree tree) {
        return header(tree).isEmpty() || Javac.children(tree).stream().anyMatch(Cases::isDefaultLabel);
    }

    public static boolean isNull(Tree constant) {
        return constant.getKind() == Tree.Kind.NULL_LITERAL;
    }

    public boolean hasDefault() {
        return cases.stream().anyMatch(this::isDefault);
    }

    public boolean acceptsNull() {
        return cases.stream().anyMatch(c -> c.getExpressions().stream().anyMatch(Cases::isNull));
    }

    /** Whether {@code tree} is what stands in the parentheses of a switch. */
    public static boolean isSelector(BodyTree body, Tree tree) {
        Tree around = body.parent(tree) instanceof ParenthesizedTree ? body.parent(body.parent(tree)) : null;
        return around instanceof SwitchTree || around instanceof SwitchExpressionTree;
    }

    /** Whether this is a switch over the constants of a hidden enum, which the companion tells apart by their names. */
    public boolean selectsByName(HiddenTypes hidden) {
        TypeMirror type = body.javac().types().erasure(body.type(selector));
        return hidden.erasesToOne(type)
                && type.getKind() == TypeKind.DECLARED
                && Javac.element(type).getKind() == ElementKind.ENUM
                && cases.stream().allMatch(c -> patterns(c).isEmpty());
    }

    /** Whether a label or the selector has a hidden class, so that the companion must test each label by itself. */
    public boolean selectsByTests(HiddenTypes hidden) {
        return !selectsByName(hidden)
                && (hidden.erasesToOne(body.type(selector))
                        || cases.stream()
                                .anyMatch(c -> patterns(c).stream()
                                                .anyMatch(
                                                        pattern -> Patterns.needsTests(body, hidden, pattern, selector))
                                        || c.getExpressions().stream()
                                                .map(body::type)
                                                .anyMatch(hidden::erasesToOne)));
    }

    /** JLS 14.11.2: whether the switch must be exhaustive even as a statement. */
    public boolean isEnhanced() {
        TypeMirror type = body.javac().types().erasure(body.type(selector));
        boolean oldSelector = type.getKind() == TypeKind.DECLARED
                ? Javac.element(type).getKind() == ElementKind.ENUM
                        || OLD_SELECTORS.contains(
                                Javac.element(type).getQualifiedName().toString())
                : EnumSet.of(TypeKind.INT, TypeKind.CHAR, TypeKind.SHORT, TypeKind.BYTE)
                        .contains(type.getKind());
        return !oldSelector
                || acceptsNull()
                || cases.stream().anyMatch(c -> !patterns(c).isEmpty());
    }

    private static boolean isDefaultLabel(Tree tree) {
        return tree.getKind().name().equals("DEFAULT_CASE_LABEL");
    }

    /** Whether the variable that {@code declaration} declares is bound by a pattern that the companion tests by itself. */
    public static boolean isTestedBinding(BodyTree body, HiddenTypes hidden, Tree declaration) {
        if (!(body.parent(declaration) instanceof BindingPatternTree)) {
            return false;
        }
        Tree place = body.ancestors(declaration)
                .filter(tree -> tree instanceof InstanceOfTree || tree instanceof CaseTree)
                .findFirst()
                .orElseThrow();
        return place instanceof InstanceOfTree test
                ? Patterns.needsTests(body, hidden, test.getPattern(), test.getExpression())
                : of(body, body.parent(place)).selectsByTests(hidden);
    }
}
