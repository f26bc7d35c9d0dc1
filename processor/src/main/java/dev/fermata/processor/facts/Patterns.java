package dev.fermata.processor.facts;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.Tree;
import dev.fermata.processor.query.Javac;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/** The parts of a pattern. Java 17 has no API for a record pattern, so they are found among its children. */
public final class Patterns {
    private Patterns() {}

    public static boolean isRecord(Tree pattern) {
        return pattern.getKind().name().equals("DECONSTRUCTION_PATTERN");
    }

    /** The pattern in a case label. */
    public static Tree bare(Tree tree) {
        return tree instanceof PatternTree ? tree : Javac.children(tree).get(0);
    }

    public static List<Tree> nested(Tree recordPattern) {
        return Javac.children(recordPattern).stream()
                .filter(PatternTree.class::isInstance)
                .toList();
    }

    /** The type that a pattern tests for. */
    public static TypeMirror typeOf(BodyTree body, Tree pattern) {
        return body.type(pattern instanceof BindingPatternTree binding ? binding.getVariable() : pattern);
    }

    /** Whether javac could not compile {@code pattern}, as a test of {@code subject}, with stand-ins in it. */
    public static boolean needsTests(BodyTree body, HiddenTypes hidden, Tree pattern, Tree subject) {
        return (hidden.areIn(body.type(subject)) && hidden.losesSupertypes(body.type(subject)))
                || hidden.erasesToOne(body.type(subject))
                || Javac.descendants(pattern).stream()
                        .filter(tree -> tree instanceof BindingPatternTree || isRecord(tree))
                        .anyMatch(tree -> hidden.erasesToOne(typeOf(body, tree))
                                || (isRecord(tree)
                                        && Javac.element(body.type(tree)).getRecordComponents().stream()
                                                .anyMatch(component -> hidden.areIn(component.asType()))));
    }
}
