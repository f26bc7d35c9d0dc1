package dev.fermata.processor.read;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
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
record Cases(Reading in, ExpressionTree selector, List<? extends CaseTree> cases) {
    private static final Set<String> OLD_SELECTORS =
            Set.of("java.lang.String", "java.lang.Integer", "java.lang.Character", "java.lang.Short", "java.lang.Byte");

    /** The labels of a case and then its guard, without a bare {@code default}. */
    List<Tree> header(CaseTree tree) {
        return Javac.children(tree).stream()
                .filter(child -> !(child instanceof StatementTree) && child != tree.getBody() && !isDefaultLabel(child))
                .toList();
    }

    @Nullable
    ExpressionTree guard(CaseTree tree) {
        return header(tree).stream()
                .filter(child -> child instanceof ExpressionTree
                        && !tree.getExpressions().contains(child))
                .map(ExpressionTree.class::cast)
                .findFirst()
                .orElse(null);
    }

    List<Tree> patterns(CaseTree tree) {
        return header(tree).stream()
                .filter(child -> !(child instanceof ExpressionTree)
                        && !child.getKind().name().equals("CONSTANT_CASE_LABEL"))
                .toList();
    }

    boolean isDefault(CaseTree tree) {
        return header(tree).isEmpty() || Javac.children(tree).stream().anyMatch(Cases::isDefaultLabel);
    }

    static boolean isNull(Tree constant) {
        return constant.getKind() == Tree.Kind.NULL_LITERAL;
    }

    boolean hasDefault() {
        return cases.stream().anyMatch(this::isDefault);
    }

    boolean acceptsNull() {
        return cases.stream().anyMatch(c -> c.getExpressions().stream().anyMatch(Cases::isNull));
    }

    /** JLS 14.11.2: whether the switch must be exhaustive even as a statement. */
    boolean isEnhanced() {
        TypeMirror type = in.javac.types().erasure(in.tree.type(selector));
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
}
