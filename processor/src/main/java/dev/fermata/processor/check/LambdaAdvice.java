package dev.fermata.processor.check;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.query.Javac;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Writes the loop or the conditional that can stand for a call of the JDK's that takes a lambda. */
final class LambdaAdvice {
    private static final int LONGEST_QUOTE = 40;

    private final Javac javac;

    LambdaAdvice(Javac javac) {
        this.javac = javac;
    }

    /** For a call of the suspending {@code method} in a plain lambda or method reference; null if there is no usual cure. */
    @Nullable
    String withoutLambda(ExecutableElement method, TreePath at) {
        TreePath lambda = at;
        while (!(lambda.getLeaf() instanceof LambdaExpressionTree || lambda.getLeaf() instanceof MemberReferenceTree)) {
            lambda = lambda.getParentPath();
        }
        TreePath taker = lambda.getParentPath();
        if (!(taker.getLeaf() instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof MemberSelectTree select
                && javac.trees().getElement(taker) instanceof ExecutableElement operation)) {
            return null;
        }
        String verb = operation.getSimpleName().toString();
        String name = lambda.getLeaf() instanceof LambdaExpressionTree written
                        && written.getParameters().size() == 1
                ? written.getParameters().get(0).getName().toString()
                : freeName("each", at);
        String code = lambda.getLeaf() instanceof LambdaExpressionTree written
                ? quote(written.getBody())
                : call((MemberReferenceTree) lambda.getLeaf(), method, verb.equals("orElseGet") ? "" : name);
        TypeMirror owner = Javac.owner(operation).asType();
        ExpressionTree receiver = select.getExpression();
        if (Javac.isNamed(owner, "java.util.Optional")) {
            return ofOptional(taker, receiver, verb, name, code);
        } else if (javac.isA(owner, "java.util.Map")) {
            return verb.equals("forEach")
                    ? "for (var entry : " + quote(receiver) + ".entrySet()) { ... }"
                    : verb.equals("computeIfAbsent") ? "a test with containsKey, and then a put." : null;
        } else if (!javac.isA(owner, "java.lang.Iterable") && !javac.isA(owner, "java.util.stream.BaseStream")) {
            return null;
        }
        String elements = elements(receiver, owner);
        if (verb.equals("map") && javac.isA(Javac.owner(method).asType(), "dev.fermata.Deferred")) {
            return "awaitAll(" + elements + "), which gives the list of results.";
        }
        return "for (var " + name + " : " + elements + ") "
                + (verb.startsWith("forEach")
                        ? code + ";"
                        : verb.equals("map") ? "results.add(" + code + ");" : "{ ... }");
    }

    /** The cure names the optional twice, so anything but a variable is put in one first. */
    private static String ofOptional(TreePath taker, ExpressionTree receiver, String verb, String name, String code) {
        String optional = receiver instanceof IdentifierTree ? receiver.toString() : freeName("found", taker);
        String first =
                receiver instanceof IdentifierTree ? "" : "var " + optional + " = " + quote(receiver) + "; and then ";
        if (verb.equals("orElseGet")) {
            String choice = optional + ".isPresent() ? " + optional + ".get() : " + code;
            boolean isOperand = taker.getParentPath().getLeaf() instanceof ExpressionTree parent
                    && !(parent instanceof AssignmentTree
                            || parent instanceof MethodInvocationTree
                            || parent instanceof ParenthesizedTree);
            return first + (isOperand ? "(" + choice + ")." : choice + ".");
        }
        return first + "if (" + optional + ".isPresent()) { var " + name + " = " + optional + ".get(); "
                + (verb.equals("ifPresent") ? code + "; }" : "... }");
    }

    /** What a for-each can walk in place of {@code receiver}. */
    private String elements(ExpressionTree receiver, TypeMirror owner) {
        if (javac.isA(owner, "java.lang.Iterable")) {
            return quote(receiver);
        }
        if (receiver instanceof MethodInvocationTree call
                && call.getArguments().isEmpty()
                && call.getMethodSelect() instanceof MemberSelectTree select
                && select.getIdentifier().toString().matches("stream|parallelStream")) {
            return quote(select.getExpression());
        }
        return quote(receiver).replace("...", "(...)")
                + (javac.isA(owner, "java.util.stream.Stream") ? ".toList()" : ".toArray()");
    }

    private static String call(MemberReferenceTree reference, ExecutableElement method, String argument) {
        return method.getParameters().isEmpty() && !argument.isEmpty()
                ? argument + "." + reference.getName() + "()"
                : quote(reference.getQualifierExpression()) + "." + reference.getName() + "(" + argument + ")";
    }

    private static String freeName(String wish, TreePath at) {
        TreePath member = at;
        while (!(member.getParentPath().getLeaf() instanceof ClassTree)) {
            member = member.getParentPath();
        }
        return new Names(Javac.descendants(member.getLeaf()).stream()
                        .flatMap(tree -> tree instanceof VariableTree variable
                                ? Stream.of(variable.getName().toString())
                                : Stream.empty())
                        .collect(Collectors.toSet()))
                .invent(wish);
    }

    /** The code of {@code tree}, or dots if it is too long for a message. */
    static String quote(Tree tree) {
        String text = tree.toString();
        return text.length() > LONGEST_QUOTE || text.contains("\n") ? "..." : text;
    }
}
