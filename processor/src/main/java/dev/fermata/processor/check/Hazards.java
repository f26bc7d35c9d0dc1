package dev.fermata.processor.check;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.UnionType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The warnings: code that is legal, and will likely stall a dispatcher, outlive its cancellation or do nothing. */
final class Hazards {
    private static final String ROOT_SCOPE = "dev.fermata.RootScope";
    private static final String CONTEXT = "dev.fermata.core.CoroutineContext";
    private static final String DISPATCHER = "dev.fermata.CoroutineDispatcher";
    private static final String DISPATCHERS = "dev.fermata.Dispatchers";

    /** How many constants are followed to a dispatcher, as two can name each other. */
    private static final int ALIASES = 8;

    private static final String OFFLOAD = "withContext(Dispatchers.BLOCKING, ...)";

    /** For each type, its blocking methods and what to use instead. */
    private static final Map<String, Map<String, String>> BLOCKING = Map.of(
            "java.lang.Thread",
            Map.of("sleep", "delay", "join", OFFLOAD),
            "java.util.concurrent.TimeUnit",
            Map.of("sleep", "delay"),
            "java.util.concurrent.Future",
            Map.of("get", "await", "join", "await"),
            "java.util.concurrent.CountDownLatch",
            Map.of("await", OFFLOAD),
            "java.util.concurrent.BlockingQueue",
            Map.of("take", "a Channel", "put", "a Channel"),
            "java.net.http.HttpClient",
            Map.of("send", "await with sendAsync"),
            ROOT_SCOPE,
            Map.of("close", "coroutineScope or supervisorScope"),
            Suspending.COROUTINES,
            Map.of("runBlocking", "a direct call of the suspending method"));

    private static final Set<String> MAPS = Set.of("map", "mapConcurrent", "mapConcurrentUnordered");

    private static final Set<String> BROAD = Set.of(
            "java.lang.Throwable",
            "java.lang.Exception",
            "java.lang.RuntimeException",
            "java.lang.IllegalStateException");
    private static final Set<String> NOTICE_CANCELLATION =
            Set.of("ensureActive", "delay", "yieldNow", "isActive", "isCancelled");

    private final Javac javac;
    private final Sink sink;

    Hazards(Javac javac, Sink sink) {
        this.javac = javac;
        this.sink = sink;
    }

    void call(ExecutableElement method, TreePath at) {
        String instead = insteadOf(method);
        if (instead != null && !isOffloaded(at)) {
            reportBlocking(method, at, "Use " + instead + ".");
        }
    }

    /** For a call in plain code, which matters only if that code implements a suspending method. */
    void callInPlainOverride(ExecutableElement method, TreePath at, BooleanSupplier implementsSuspending) {
        String instead = insteadOf(method);
        if (instead != null && implementsSuspending.getAsBoolean()) {
            reportBlocking(
                    method,
                    at,
                    "This code implements a suspending method, and runs on its caller's dispatcher. Make it a @Suspend method, and use "
                            + instead + ".");
        }
    }

    /** What to use in place of {@code method}, or null if it is not known to block. */
    private @Nullable String insteadOf(ExecutableElement method) {
        String name = method.getSimpleName().toString();
        for (Map.Entry<String, Map<String, String>> type : BLOCKING.entrySet()) {
            if (type.getValue().containsKey(name)
                    && javac.isA(Javac.owner(method).asType(), type.getKey())) {
                return type.getValue().get(name);
            }
        }
        return null;
    }

    private void reportBlocking(ExecutableElement method, TreePath at, String advice) {
        sink.report(
                Problem.BLOCKING_CALL,
                at,
                Javac.owner(method).getSimpleName() + "." + method.getSimpleName()
                        + " blocks the thread, and with it every coroutine that shares it. " + advice);
    }

    /** For any call, in plain code too. */
    void start(ExecutableElement method, MethodInvocationTree call, TreePath at) {
        if (method.getSimpleName().contentEquals("future")
                && Javac.isNamed(Javac.owner(method).asType(), Suspending.COROUTINES)
                && call.getArguments().size() == 2
                && hasJob(new TreePath(at, call.getArguments().get(0)), ALIASES)) {
            sink.report(
                    Problem.DETACHED,
                    at,
                    "future ignores the job in this context, so the coroutine outlives its scope. Use scope.async(...).asFuture(); or, to let it outlive the scope, pass the context's minusKey(Job.KEY).");
        }
    }

    /** Whether {@code context} is, or is built from, that of a scope or of the calling coroutine. */
    private boolean hasJob(TreePath context, int aliases) {
        Element element = javac.trees().getElement(context);
        if (context.getLeaf() instanceof ParenthesizedTree inner) {
            return hasJob(new TreePath(context, inner.getExpression()), aliases);
        }
        if (element instanceof VariableElement variable) {
            TreePath initializer = aliases > 0 ? initializer(variable) : null;
            return initializer != null && hasJob(initializer, aliases - 1);
        }
        if (!(context.getLeaf() instanceof MethodInvocationTree call && element instanceof ExecutableElement method)) {
            return false;
        }
        TypeMirror owner = Javac.owner(method).asType();
        return switch (method.getSimpleName().toString()) {
            case "context", "job" -> javac.isA(owner, "dev.fermata.CoroutineScope");
            case "coroutineContext" -> Javac.isNamed(owner, Suspending.COROUTINES);
            case "plus" -> parts(context, call).anyMatch(part -> hasJob(part, aliases));
            default -> false;
        };
    }

    /** The receiver and the arguments of a call. */
    private static Stream<TreePath> parts(TreePath at, MethodInvocationTree call) {
        return Stream.concat(
                call.getMethodSelect() instanceof MemberSelectTree select
                        ? Stream.of(new TreePath(new TreePath(at, select), select.getExpression()))
                        : Stream.empty(),
                call.getArguments().stream().map(argument -> new TreePath(at, argument)));
    }

    /** Null also where javac has discarded the trees of another class, or not yet typed them. */
    private @Nullable TreePath initializer(VariableElement variable) {
        TreePath declaration = javac.trees().getPath(variable);
        if (declaration == null
                || !(declaration.getLeaf() instanceof VariableTree tree)
                || tree.getInitializer() == null) {
            return null;
        }
        TreePath initializer = new TreePath(declaration, tree.getInitializer());
        return javac.trees().getTypeMirror(initializer) == null ? null : initializer;
    }

    /** For a resource of a {@code try}, whose {@code close} is a call too. */
    void resource(TreePath at) {
        TypeMirror type = javac.trees().getTypeMirror(at);
        if (type != null && Javac.isNamed(type, ROOT_SCOPE)) {
            ElementFilter.methodsIn(Javac.element(type).getEnclosedElements()).forEach(method -> call(method, at));
        }
    }

    /** For the value of a suspending lambda whose interface takes any type, so that javac takes a call not made. */
    void result(TreePath value) {
        if (value.getLeaf() instanceof MethodInvocationTree
                && javac.trees().getElement(value) instanceof ExecutableElement method
                && Suspending.returnsBlock(method)) {
            sink.report(
                    Problem.UNSTARTED_BLOCK,
                    value,
                    "This lambda only returns the Block from " + method.getSimpleName()
                            + ", and does not run it. Pass the Block itself, without a lambda; " + directCall(method));
        }
    }

    /** Whether {@code lambda} is the function of an operator for which {@link #flowOfBlocks} speaks. */
    boolean isFlowStep(TreePath lambda) {
        return lambda.getParentPath().getLeaf() instanceof MethodInvocationTree
                && javac.trees().getElement(lambda.getParentPath()) instanceof ExecutableElement method
                && hasBlockForm(method);
    }

    private static boolean hasBlockForm(ExecutableElement method) {
        return MAPS.contains(method.getSimpleName().toString())
                && Javac.isNamed(Javac.owner(method).asType(), Suspending.FLOW);
    }

    /** For any call: a flow's {@code map} whose function gives a call that nothing will start. */
    void flowOfBlocks(ExecutableElement method, TreePath call) {
        if (hasBlockForm(method) && givesBlock(call)) {
            sink.report(
                    Problem.UNSTARTED_BLOCK,
                    call,
                    "The function of " + method.getSimpleName()
                            + " only returns a Block, so the flow would hold calls that never run. Use "
                            + method.getSimpleName() + "Block; or, in suspending code, call the method itself.");
        }
    }

    /** The flow's type does not show it where the result is assigned to a {@code Flow<Object>}. */
    private boolean givesBlock(TreePath call) {
        List<? extends ExpressionTree> arguments = ((MethodInvocationTree) call.getLeaf()).getArguments();
        TreePath function = new TreePath(call, arguments.get(arguments.size() - 1));
        TreePath result = function.getLeaf() instanceof LambdaExpressionTree lambda
                ? new TreePath(function, lambda.getBody())
                : function;
        return (javac.trees().getElement(result) instanceof ExecutableElement given && Suspending.returnsBlock(given))
                || (javac.trees().getTypeMirror(call) instanceof DeclaredType flow
                        && flow.getTypeArguments().stream().anyMatch(type -> Javac.isNamed(type, Suspending.BLOCK)));
    }

    /** The advice for suspending code that has called the entry point {@code method}. */
    static String directCall(ExecutableElement method) {
        ExecutableElement perform = Suspending.performOf(method);
        return "in suspending code, call "
                + (perform == null
                        ? "the method itself."
                        : Javac.owner(perform).getSimpleName() + "." + perform.getSimpleName()
                                + " with the same arguments.");
    }

    /** Whether the code is in a lambda that is passed along with a context which may be meant for blocking calls. */
    private boolean isOffloaded(TreePath at) {
        for (TreePath path = at; path != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof LambdaExpressionTree
                    && path.getParentPath().getLeaf() instanceof MethodInvocationTree call
                    && mayBeForBlocking(
                            new TreePath(
                                    path.getParentPath(), call.getArguments().get(0)),
                            ALIASES)) {
                return true;
            }
        }
        return false;
    }

    /** A context that comes from elsewhere, such as a parameter or an injected field, gets the benefit of the doubt. */
    private boolean mayBeForBlocking(TreePath context, int aliases) {
        TypeMirror type = javac.trees().getTypeMirror(context);
        if (type == null || !javac.isA(type, CONTEXT)) {
            return false;
        }
        Element element = javac.trees().getElement(context);
        if (element instanceof VariableElement variable) {
            if (variable.getEnclosingElement() instanceof TypeElement owner
                    && owner.getQualifiedName().contentEquals(DISPATCHERS)) {
                return variable.getSimpleName().contentEquals("BLOCKING");
            }
            TreePath initializer = aliases > 0 && Javac.is(variable, Modifier.FINAL) ? initializer(variable) : null;
            if (initializer != null) {
                return mayBeForBlocking(initializer, aliases - 1);
            }
        } else if (context.getLeaf() instanceof MethodInvocationTree call
                && Set.of("plus", "limitedParallelism").contains(nameOf(call.getMethodSelect()))) {
            return parts(context, call).anyMatch(part -> mayBeForBlocking(part, aliases));
        }
        return javac.isA(type, DISPATCHER) || Javac.isNamed(type, CONTEXT);
    }

    private static String nameOf(Tree tree) {
        return tree instanceof MemberSelectTree select
                ? select.getIdentifier().toString()
                : tree instanceof IdentifierTree name ? name.getName().toString() : "";
    }

    /** Whether {@code lambda} is the body of a {@code nonCancellable}, or the clean-up of a resource. */
    static boolean isShielded(Javac javac, TreePath lambda) {
        TypeMirror type = javac.trees().getTypeMirror(lambda);
        return (type != null && javac.isA(type, Suspending.CLOSEABLE))
                || (lambda.getParentPath().getLeaf() instanceof MethodInvocationTree call
                        && Javac.isKeyword(call.getMethodSelect(), "nonCancellable"));
    }

    /** For a suspension in a {@code finally} block that nothing shields. */
    void inFinalizer(ExecutableElement method, TreePath at) {
        TypeMirror owner = Javac.owner(method).asType();
        String name = method.getSimpleName().toString();
        if (!Suspending.neverSuspends(method)
                && !(name.equals("nonCancellable") && Javac.isNamed(owner, Suspending.COROUTINES))
                && !(name.equals("close")
                        && (Javac.isNamed(owner, Suspending.CLOSEABLE)
                                || javac.isA(owner, "dev.fermata.linkage.Cursor")))) {
            sink.report(
                    Problem.CANCELLABLE_FINALLY,
                    at,
                    "In a cancelled coroutine " + name
                            + " throws as soon as it would wait, and this clean-up is left undone."
                            + " Write nonCancellable(() -> ...) around it, or make it a SuspendCloseable resource of the try.");
        }
    }

    /** For a {@code try} in a loop whose body suspends. */
    void handlers(TryTree statement, TreePath at) {
        for (CatchTree clause : statement.getCatches()) {
            TreePath path = new TreePath(at, clause);
            TypeMirror type = javac.trees().getTypeMirror(new TreePath(path, clause.getParameter()));
            if (type == null) {
                return;
            }
            List<? extends TypeMirror> caught =
                    type.getKind() == TypeKind.UNION ? ((UnionType) type).getAlternatives() : List.of(type);
            if (caught.stream().anyMatch(t -> Javac.isNamed(t, "java.util.concurrent.CancellationException"))) {
                return;
            }
            if (caught.stream().anyMatch(t -> BROAD.stream().anyMatch(name -> Javac.isNamed(t, name)))) {
                if (Javac.descendants(clause.getBlock()).stream().noneMatch(Hazards::mayLeaveLoop)) {
                    sink.report(
                            Problem.SWALLOWED_CANCELLATION,
                            path,
                            "This also catches CancellationException, so a cancelled coroutine would go on looping. Catch a narrower type, or call ensureActive() in the handler.");
                }
                return;
            }
        }
    }

    private static boolean mayLeaveLoop(Tree tree) {
        if (tree instanceof MethodInvocationTree call) {
            return NOTICE_CANCELLATION.contains(nameOf(call.getMethodSelect()));
        }
        return tree instanceof ThrowTree || tree instanceof ReturnTree || tree instanceof BreakTree;
    }
}
