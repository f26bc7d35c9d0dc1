package dev.fermata.processor.code;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The author's own tokens, comments and layout, with a hole wherever the companion must say something differently.
 * Every name that could mean something else there is in a hole.
 */
public record Copied(Precedence precedence, boolean isStatementExpression, List<Piece> pieces) implements Code {
    public sealed interface Piece permits Text, Hole, Edge {}

    /** Where the tree begins or ends whose {@link Meaning} has this number in its companion. It prints nothing. */
    public record Edge(int meaning, boolean opens) implements Piece {}

    /** {@code position} is that of the tree which {@code code} replaces. */
    public record Hole(Code code, Position position) implements Piece {}

    Code map(UnaryOperator<Code> function) {
        List<Piece> mapped = new ArrayList<>(pieces.size());
        for (Piece piece : pieces) {
            mapped.add(piece instanceof Hole hole ? new Hole(function.apply(hole.code()), hole.position()) : piece);
        }
        return new Copied(precedence, isStatementExpression, mapped);
    }
}
