package dev.fermata.processor.facts;

import com.sun.source.tree.Tree;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.function.Supplier;
import javax.lang.model.type.TypeMirror;

/** How far the reading of one method has come. */
public final class Cursor {
    private final SourceText text;
    private Tree at;
    private Tree unit;
    private TypeMirror returns;
    private int indent;

    public Cursor(SourceText text, Tree method, TypeMirror returns) {
        this.text = text;
        this.at = method;
        this.unit = method;
        this.returns = returns;
    }

    /** The tree being read, at which a refusal points. */
    public Tree at() {
        return at;
    }

    public void moveTo(Tree tree) {
        at = text.start(tree) >= 0 && text.end(tree) >= 0 ? tree : at;
    }

    /** The method, lowered lambda or moved class being read. Nothing outside it can be reached but through a capture. */
    public Tree unit() {
        return unit;
    }

    /** What the {@link #unit} returns. */
    public TypeMirror returns() {
        return returns;
    }

    /** The indentation of the statement being read. */
    public int indent() {
        return indent;
    }

    public <T> T inStatement(Tree statement, Supplier<T> reader) {
        int outer = indent;
        indent = text.indentAt(text.start(statement));
        moveTo(statement);
        T result = reader.get();
        indent = outer;
        return result;
    }

    /** Reads a lambda or class that will stand apart from the code around it. */
    public <T> T inUnit(Tree inner, TypeMirror innerReturns, Supplier<T> reader) {
        Tree outer = unit;
        TypeMirror outerReturns = returns;
        unit = inner;
        returns = innerReturns;
        T result = inStatement(inner, reader);
        unit = outer;
        returns = outerReturns;
        return result;
    }

    public Refusal refusal(Problem problem, Tree where, String message) {
        return new Refusal(text.finding(problem, where, message));
    }
}
