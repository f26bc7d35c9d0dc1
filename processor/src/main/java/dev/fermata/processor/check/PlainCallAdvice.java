package dev.fermata.processor.check;

import static dev.fermata.processor.check.LambdaAdvice.quote;
import static java.util.Objects.requireNonNullElse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Says what to write in place of a suspending call that stands where nothing can suspend, in the author's own words. */
final class PlainCallAdvice {
    /** The builders that take a {@code Block} and no lambda. */
    private static final Set<String> BUILDERS = Set.of("future", "runBlocking", "startCoroutine", "mono");

    private final Javac javac;
    private final Sink sink;

    PlainCallAdvice(Javac javac, Sink sink) {
        this.javac = javac;
        this.sink = sink;
    }

    String inPlainMethod(ExecutableElement method, TreePath at) {
        boolean emits = Suspending.emitsToYielder(method);
        if (at.getParentPath().getLeaf() instanceof TryTree) {
            return "Closing this resource suspends, so plain code cannot do it. Mark the method @Suspend.";
        }
        return method.getSimpleName() + " suspends, so plain code cannot call it. Mark the calling method "
                + (emits ? "@Generator" : "@Suspend")
                + (emits && !hasEntry(method) ? "" : ", or " + start(method, at)) + ".";
    }

    String inInitializer(ExecutableElement method, TreePath at) {
        return method.getSimpleName()
                + " suspends, which a constructor or an initializer cannot. Do it in a @Suspend factory method, or "
                + start(method, at) + ".";
    }

    String inStrandedLambda(ExecutableElement method, TreePath at) {
        return method.getSimpleName()
                + " suspends, but this lambda or method reference stands in plain code, which gets no state machine."
                + " Move it into a @Suspend method, and pass that method's entry point"
                + (hasEntry(method) ? "; or pass " + entry(method, at) : "") + ".";
    }

    /** {@code canSuspendAround} if the lambda stands in a suspending method, which need block no thread. */
    String inPlainLambda(ExecutableElement method, TreePath at, boolean canSuspendAround) {
        String cause =
                method.getSimpleName() + " suspends, but the interface of this lambda or method reference does not. ";
        if (!canSuspendAround) {
            return cause + "Use a loop, or an interface whose method is @Suspend; or " + start(method, at) + ".";
        }
        String instead = new LambdaAdvice(javac).withoutLambda(method, at);
        if (instead == null && Javac.isNamed(Javac.owner(method).asType(), Suspending.EMITTER)) {
            return cause + "Use a loop; or " + start(method, at) + ".";
        }
        return cause
                + (instead == null
                        ? "Make the call outside the lambda, in a loop if need be, or use an interface whose method is @Suspend."
                        : "Write " + instead);
    }

    /** For a lambda or method reference that javac found no interface for. Its own message does not say what to write. */
    void lambdaForBlock(TreePath lambda) {
        if (!(lambda.getParentPath().getLeaf() instanceof MethodInvocationTree call)) {
            return;
        }
        String builder = BUILDERS.stream()
                .filter(name -> Javac.isKeyword(call.getMethodSelect(), name))
                .findFirst()
                .orElse(null);
        TreePath inside = lambda.getLeaf() instanceof LambdaExpressionTree written
                ? new TreePath(lambda, written.getBody())
                : lambda;
        List<Tree> calls = builder == null
                ? List.of()
                : Javac.descendants(inside.getLeaf()).stream()
                        .filter(tree -> suspendingCallee(new TreePath(inside, tree)) != null)
                        .toList();
        if (calls.isEmpty()) {
            return;
        }
        ExecutableElement method = calls.size() == 1 ? suspendingCallee(inside) : null;
        String block =
                method != null && hasEntry(method) && !isOfSuper(inside.getLeaf()) ? entry(method, inside) : null;
        String line = builder
                + call.getArguments().stream()
                        .map(argument -> argument != lambda.getLeaf()
                                ? quote(argument)
                                : requireNonNullElse(block, Suspending.companionName(classAround(lambda)) + ".m(...)"))
                        .collect(Collectors.joining(", ", "(", ")."));
        sink.report(
                Problem.PLAIN_CALL,
                lambda,
                builder + " takes a call that has not started, and no lambda. "
                        + (block != null ? "Write " : "Move this code to a @Suspend method m, and write ") + line);
    }

    private static boolean isOfSuper(Tree call) {
        return Javac.descendants(call).stream().anyMatch(tree -> Javac.isKeyword(tree, "super"));
    }

    /** How code at {@code at} says the object on which it calls {@code method} without naming one. */
    private String implicitReceiver(ExecutableElement method, TreePath at) {
        TypeElement inner = classAround(at);
        TypeElement holder = Javac.nest(inner).stream()
                .filter(type -> javac.isSubclass(type, Javac.owner(method)))
                .findFirst()
                .orElse(inner);
        boolean isInnermost = holder.equals(inner)
                && StreamSupport.stream(at.spliterator(), false)
                                .filter(ClassTree.class::isInstance)
                                .count()
                        == Javac.nest(inner).size();
        return isInnermost ? "this" : holder.getSimpleName() + ".this";
    }

    /** javac may have left the names in such a lambda unresolved. */
    private @Nullable ExecutableElement suspendingCallee(TreePath path) {
        Tree tree = path.getLeaf();
        if (!(tree instanceof MethodInvocationTree || tree instanceof MemberReferenceTree)) {
            return null;
        }
        if (javac.trees().getElement(path) instanceof ExecutableElement method) {
            return Suspending.is(method) ? method : null;
        }
        return Suspending.methodsOf(classAround(path)).stream()
                .filter(method -> tree instanceof MethodInvocationTree call
                        ? Javac.isKeyword(
                                call.getMethodSelect(), method.getSimpleName().toString())
                        : ((MemberReferenceTree) tree).getName().equals(method.getSimpleName()))
                .findFirst()
                .orElse(null);
    }

    private TypeElement classAround(TreePath path) {
        return path.getLeaf() instanceof ClassTree
                        && javac.trees().getElement(path) instanceof TypeElement type
                        && !Javac.isInBody(type)
                ? type
                : classAround(path.getParentPath());
    }

    private String start(ExecutableElement method, TreePath at) {
        boolean emits = Suspending.emitsToYielder(method);
        String entry = entry(method, at);
        if (Suspending.isEach(method)) {
            return "read a flow with runBlocking(FlowCoroutines.collect(flow, action))";
        } else if (Javac.isNamed(Javac.owner(method).asType(), Suspending.EMITTER)) {
            return "for a callback, make the flow with Flow.fromCallback";
        } else if (!hasEntry(method)) {
            return emits
                    ? "call it from a @Generator method"
                    : "move the call into a @Suspend method m, and call runBlocking or future with that method's entry point, FooCoroutines.m()";
        } else if (Suspending.givesFlow(method)) {
            return "use the flow " + entry;
        }
        return emits ? "loop over " + entry : "call runBlocking(" + entry + ") or future(" + entry + ")";
    }

    private boolean hasEntry(ExecutableElement method) {
        return Suspending.isPerform(method)
                || javac.elements().getTypeElement(Suspending.qualifiedCompanionName(javac, Javac.owner(method)))
                        != null;
    }

    /** The call of the entry point that stands for the call or reference {@code at}. */
    private String entry(ExecutableElement method, TreePath at) {
        List<String> arguments = new ArrayList<>();
        Tree callee = at.getLeaf() instanceof MethodInvocationTree call ? call.getMethodSelect() : at.getLeaf();
        if (!Javac.is(method, Modifier.STATIC)) {
            arguments.add(
                    callee instanceof MemberSelectTree select
                            ? quote(select.getExpression())
                            : callee instanceof MemberReferenceTree reference
                                    ? quote(reference.getQualifierExpression())
                                    : implicitReceiver(method, at));
        }
        int yielder = method.getParameters().indexOf(Suspending.yielder(method));
        if (at.getLeaf() instanceof MethodInvocationTree call) {
            IntStream.range(0, call.getArguments().size())
                    .filter(i -> i != yielder)
                    .forEach(i -> arguments.add(quote(call.getArguments().get(i))));
        } else if (method.getParameters().size() > (yielder < 0 ? 0 : 1)) {
            arguments.add("...");
        }
        TypeElement owner = Javac.owner(method);
        return (Suspending.isPerform(method)
                        ? owner.getSimpleName() + ".run"
                        : Suspending.companionName(owner) + "." + method.getSimpleName())
                + "(" + String.join(", ", arguments) + ")";
    }
}
