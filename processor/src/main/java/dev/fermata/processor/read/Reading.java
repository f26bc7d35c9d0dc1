package dev.fermata.processor.read;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Stmt;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.model.TypeParameter;
import dev.fermata.processor.model.Var;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/**
 * The reading of one method: its state, and the readers for each kind of construct, which call each other through it.
 */
final class Reading {
    final Shared shared;
    final Javac javac;
    final SourceText text;
    final BodyTree tree;
    final TypeReader types;
    final ExecutableElement method;
    final Set<String> words;

    /** The lambdas and local classes that the body gives rise to. */
    final List<Companion.Member<Body>> members = new ArrayList<>();

    final Splicer splicer = new Splicer(this);
    final Variables variables = new Variables(this);
    final Operands operands = new Operands(this);
    final Operators operators = new Operators(this);
    final References references = new References(this);
    final Receivers receivers = new Receivers(this);
    final Accessors accessors = new Accessors(this);
    final Calls calls = new Calls(this);
    final TwinCalls twinCalls = new TwinCalls(this);
    final Dispatch dispatch = new Dispatch(this);
    final Lambdas lambdas = new Lambdas(this);
    final LocalClasses localClasses = new LocalClasses(this);
    final Statements statements = new Statements(this);
    final Loops loops = new Loops(this);
    final Switches switches = new Switches(this);
    final Tries tries = new Tries(this);
    final Jumps jumps = new Jumps(this);

    List<TypeParameter> typeParameters = List.of();

    /**
     * The method, lowered lambda or moved class being read. Nothing outside it can be reached but through a capture.
     */
    Tree unit;

    /** What {@link #unit} returns. */
    TypeMirror returns;

    /** The tree being read, at which a refusal points. */
    Tree at;

    /** The indentation of the statement being read. */
    int indent;

    Reading(Shared shared, ExecutableElement method) {
        this.shared = shared;
        this.javac = shared.javac;
        this.text = shared.text;
        this.method = method;
        TreePath path = javac.trees().getPath(method);
        this.tree = new BodyTree(javac, path);
        this.unit = path.getLeaf();
        this.at = unit;
        this.returns = method.getReturnType();
        this.types = shared.types(() -> at);
        this.words = text.words(unit);
    }

    Code code(Tree child) {
        return splicer.code(child);
    }

    Refusal refusal(Problem problem, Tree where, String message) {
        return new Refusal(text.finding(problem, where, message));
    }

    /** Reads a lambda or class that will stand apart from the code around it. */
    <T> T inUnit(Tree inner, TypeMirror innerReturns, Supplier<T> reader) {
        Tree outer = unit;
        TypeMirror outerReturns = returns;
        int outerIndent = indent;
        unit = inner;
        returns = innerReturns;
        indent = text.indentAt(text.start(inner));
        T result = reader.get();
        unit = outer;
        returns = outerReturns;
        indent = outerIndent;
        return result;
    }

    Body body(String frameName, Tree source, List<Var> parameters, Type result, List<Stmt> body) {
        Tree head = source instanceof MethodTree declaration ? declaration.getReturnType() : source;
        Body.Origin origin = new Body.Origin(
                javac.elements().getBinaryName(shared.host).toString(),
                method.getSimpleName().toString(),
                text.fileName(),
                text.line(text.start(head)));
        return new Body(frameName, origin, parameters, result, body, words);
    }
}
