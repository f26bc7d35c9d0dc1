package dev.fermata.processor.read.scope;

import com.sun.source.tree.Tree;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.facts.BodyTree;
import dev.fermata.processor.facts.Cursor;
import dev.fermata.processor.facts.Operands;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.link.CompanionScope;
import dev.fermata.processor.link.Linker;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;

/** What the readers of expressions, statements and closures share while they read one body. It knows none of them. */
public final class Reading {
    public final CompanionScope scope;
    public final Javac javac;
    public final SourceText text;
    public final BodyTree tree;
    public final ExecutableElement method;
    public final Signature signature;
    public final Linker link;
    public final Cursor cursor;
    public final TypeReader types;
    public final Operands operands;
    public final Conversions conversions;
    public final Variables variables;
    public final Splicer splicer;
    public final Values values;
    public final BodyClasses classes;
    public final Receivers receivers;
    public final WidenedValues widened;

    /** The names that a variable of ours must not take. */
    public final Set<String> words;

    /** The lambdas and local classes that the body gives rise to. */
    public final List<Companion.Member<Body>> members = new ArrayList<>();

    public Reading(CompanionScope scope, BodyTree tree, Signature signature, Linker link, Splicer.Rewrites rewrites) {
        this.scope = scope;
        this.javac = scope.javac;
        this.text = scope.text;
        this.tree = tree;
        this.method = tree.method(tree.root());
        this.signature = signature;
        this.link = link;
        this.cursor = link.cursor();
        this.types = link.types();
        this.operands = new Operands(tree);
        this.conversions = new Conversions(tree, link);
        this.variables = new Variables(scope, tree, link, conversions, signature);
        this.splicer = new Splicer(scope, tree, cursor, variables, rewrites);
        this.values = new Values(tree, types, operands, variables, splicer);
        this.classes = new BodyClasses(scope, tree, link, variables);
        this.receivers = new Receivers(scope, tree, link, variables, classes, splicer);
        this.widened = new WidenedValues(tree, types, operands);
        this.words = text.words(tree.root());
        words.addAll(classes.fieldNames());
    }

    public Code code(Tree child) {
        return splicer.code(child);
    }

    public Refusal refusal(Problem problem, Tree where, String message) {
        return cursor.refusal(problem, where, message);
    }

    /** The body of the method, or of a lambda in it. */
    public Body body(
            String frameName,
            Tree source,
            List<Var> parameters,
            Type result,
            List<Type> thrown,
            List<Stmt> statements) {
        Body.Origin origin = scope.origin(method.getSimpleName().toString(), source);
        return new Body(frameName, origin, parameters, result, thrown, statements, words);
    }
}
