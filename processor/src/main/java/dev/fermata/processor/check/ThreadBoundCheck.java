package dev.fermata.processor.check;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suppressions;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Refuses a suspension while the thread may hold a lock or a thread-local value, which would stay behind on it. */
final class ThreadBoundCheck extends HoldingFlow<ThreadBoundCheck.Hold> {
    private static final String LOCK = "java.util.concurrent.locks.Lock";
    private static final String COROUTINE_LOCAL = "dev.fermata.CoroutineLocal";
    private static final List<String> THREAD_LOCALS =
            List.of("java.lang.ThreadLocal", "io.netty.util.concurrent.FastThreadLocal");
    private static final Set<String> LOCKING = Set.of("lock", "lockInterruptibly", "tryLock");

    /** A lock or a thread-local, as the code spells it. */
    record Hold(Problem problem, String subject, boolean isField) {}

    /** Spring keeps a transaction that code has begun by hand in thread-locals. */
    private static final Hold TRANSACTION = new Hold(Problem.THREAD_LOCAL, "a transaction", true);

    private final Sink sink;
    private final Set<Hold> everTaken = new HashSet<>();
    private final Set<Hold> reported = new HashSet<>();

    private ThreadBoundCheck(Javac javac, Sink sink) {
        super(javac);
        this.sink = sink;
    }

    /** Whether a body that calls {@code method} needs this check. */
    static boolean isCalledForBy(Javac javac, ExecutableElement method) {
        String name = method.getSimpleName().toString();
        return ((LOCKING.contains(name) || name.equals("set")) && problemOf(javac, method) != null)
                || (name.equals("getTransaction") && isOfTransactionManager(javac, method));
    }

    private static boolean isOfTransactionManager(Javac javac, ExecutableElement method) {
        return javac.isA(Javac.owner(method).asType(), "org.springframework.transaction.PlatformTransactionManager");
    }

    static void run(Javac javac, TreePath body, Sink sink) {
        new ThreadBoundCheck(javac, sink).scan(body, null);
    }

    private static @Nullable Problem problemOf(Javac javac, ExecutableElement method) {
        TypeMirror owner = Javac.owner(method).asType();
        if (javac.isA(owner, LOCK)) {
            return Problem.LOCK;
        }
        return THREAD_LOCALS.stream().anyMatch(type -> javac.isA(owner, type)) && !javac.isA(owner, COROUTINE_LOCAL)
                ? Problem.THREAD_LOCAL
                : null;
    }

    @Override
    void call(TreePath call) {
        if (!(javac.trees().getElement(call) instanceof ExecutableElement method)) {
            return;
        }
        if (Suspending.is(method) && !Suspending.neverSuspends(method) && !Suspending.isEach(method)) {
            suspension(method.getSimpleName().toString(), call);
        }
        Problem problem = problemOf(javac, method);
        String name = method.getSimpleName().toString();
        if (problem == null) {
            if ((name.equals("commit") || name.equals("rollback")) && isOfTransactionManager(javac, method)) {
                release(TRANSACTION::equals);
            }
            mayThrow();
            if (isCalledForBy(javac, method)) {
                take(TRANSACTION);
            }
            return;
        }
        Hold hold = holdOf(problem, call);
        if (name.equals("unlock") || name.equals("remove") || (name.equals("set") && restores(call, hold))) {
            // A name that was never taken may be another name for one that was, unless both are fields.
            release(held -> held.equals(hold)
                    || (held.problem == problem && !everTaken.contains(hold) && !(held.isField && hold.isField)));
            return;
        }
        mayThrow();
        if (isCalledForBy(javac, method) && !isExcused(call, problem)) {
            everTaken.add(hold);
            take(hold);
        }
    }

    @Override
    void answered(TreePath call, boolean result) {
        if (!result
                && javac.trees().getElement(call) instanceof ExecutableElement method
                && problemOf(javac, method) == Problem.LOCK
                && method.getSimpleName().toString().matches("tryLock|isHeldByCurrentThread")) {
            release(holdOf(Problem.LOCK, call)::equals);
        }
    }

    @Override
    void iterating(TreePath subject) {
        if (Suspending.isEach(javac.trees().getElement(subject))) {
            suspension("This loop", subject);
        }
    }

    @Override
    void closed(TreePath resource) {
        if (Suspending.closeOf(javac, resource) != null) {
            suspension("Closing this resource", resource);
        }
        for (Tree tree : Javac.descendants(resource.getLeaf())) {
            if (tree instanceof MemberReferenceTree reference
                    && reference.getName().toString().matches("unlock|remove")) {
                release(held -> held.subject.equals(spelling(reference.getQualifierExpression())));
            }
        }
    }

    private Hold holdOf(Problem problem, TreePath call) {
        TreePath receiver = receiverOf(call);
        return new Hold(
                problem,
                subjectOf(call),
                receiver != null
                        && javac.trees().getElement(receiver) instanceof VariableElement variable
                        && variable.getKind().isField());
    }

    private static String spelling(Tree subject) {
        return subject.toString().replaceFirst("^this\\.", "");
    }

    private static boolean isInFinally(TreePath call) {
        for (TreePath level = call;
                !(level.getLeaf() instanceof LambdaExpressionTree || level.getLeaf() instanceof MethodTree);
                level = level.getParentPath()) {
            if (level.getParentPath().getLeaf() instanceof TryTree around
                    && around.getFinallyBlock() == level.getLeaf()) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable TreePath receiverOf(TreePath call) {
        return ((MethodInvocationTree) call.getLeaf()).getMethodSelect() instanceof MemberSelectTree select
                ? new TreePath(call, Javac.unparenthesized(select.getExpression()))
                : null;
    }

    private static String subjectOf(TreePath call) {
        TreePath receiver = receiverOf(call);
        return receiver == null ? "this" : spelling(receiver.getLeaf());
    }

    /** Whether a {@code set} is of null, stands in a {@code finally}, or replaces a value by a local that began as the same thread-local's {@code get}. */
    private boolean restores(TreePath set, Hold hold) {
        List<? extends ExpressionTree> arguments = ((MethodInvocationTree) set.getLeaf()).getArguments();
        ExpressionTree value = Javac.unparenthesized(arguments.get(arguments.size() - 1));
        TreePath first = initializerOf(new TreePath(set, value));
        return value.getKind() == Tree.Kind.NULL_LITERAL
                || isInFinally(set)
                || (held().contains(hold)
                        && first != null
                        && first.getLeaf() instanceof MethodInvocationTree get
                        && get.getMethodSelect() instanceof MemberSelectTree select
                        && select.getIdentifier().contentEquals("get")
                        && subjectOf(first).equals(hold.subject));
    }

    /** Whether the author has silenced it at the call or on the variable, or the variable holds a {@code CoroutineLocal}. */
    private boolean isExcused(TreePath call, Problem problem) {
        TreePath receiver = receiverOf(call);
        if (Suppressions.around(javac, call).contains(problem.code())) {
            return true;
        }
        if (receiver == null || !(javac.trees().getElement(receiver) instanceof VariableElement variable)) {
            return false;
        }
        TreePath first = initializerOf(receiver);
        TypeMirror made = first == null ? null : javac.trees().getTypeMirror(first);
        return Suppressions.on(variable).contains(problem.code())
                || (made != null && Javac.is(variable, Modifier.FINAL) && javac.isA(made, COROUTINE_LOCAL));
    }

    /** Of the variable that {@code name} denotes, if that is declared in this file. */
    private @Nullable TreePath initializerOf(TreePath name) {
        TreePath declaration = javac.trees().getElement(name) instanceof VariableElement variable
                ? javac.trees().getPath(variable)
                : null;
        return declaration != null
                        && declaration.getCompilationUnit() == name.getCompilationUnit()
                        && declaration.getLeaf() instanceof VariableTree tree
                        && tree.getInitializer() != null
                ? new TreePath(declaration, Javac.unparenthesized(tree.getInitializer()))
                : null;
    }

    private void suspension(String what, TreePath at) {
        for (Hold hold : held()) {
            if (reported.add(hold)) {
                sink.report(hold.problem, at, what + " suspends while " + explanation(hold));
            }
        }
    }

    private static String explanation(Hold hold) {
        if (hold.equals(TRANSACTION)) {
            return "a transaction may be open. It belongs to its thread, so other coroutines on that thread would join it,"
                    + " and this one may resume outside it. Put @Transactional on a @Suspend method that does the work.";
        }
        return hold.problem == Problem.LOCK
                ? hold.subject
                        + " may be locked. A Lock belongs to its thread, so other coroutines on that thread could"
                        + " enter it, and this one may resume on a thread that cannot unlock it. Unlock it first, or use a"
                        + " Mutex, as in mutex.withLock(() -> ...)."
                : hold.subject
                        + " may be set. A ThreadLocal belongs to its thread, so other coroutines on that thread would"
                        + " see the value, and this one may resume without it. Declare it as a CoroutineLocal. If it is"
                        + " carried already, as one that is registered with Micrometer is, add @SuppressWarnings(\""
                        + hold.problem.code() + "\") to this method.";
    }
}
