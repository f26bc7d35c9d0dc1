package dev.fermata.processor.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suppressions;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Walks attributed code and holds it to the rules on who may call a suspending method, and where. */
public final class CodeCheck extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private enum Kind {
        INITIALIZER,
        PLAIN,
        SUSPENDING,
        GENERATOR,
        PLAIN_LAMBDA,
        STRANDED_LAMBDA
    }

    /** The method or lambda being walked; {@code isMoved} if it is, or lies in, a body that the processor copies. */
    private static final class Function {
        final Kind kind;
        final boolean isMoved;
        boolean givesAnything;
        boolean bindsToThread;

        /** Whether it is plain, yet runs on the dispatcher of a suspending caller. Few methods are asked. */
        BooleanSupplier standsInForSuspending = () -> false;

        int monitors;
        int loops;
        int suspensions;
        int finalizers;

        /** Whether it is, or lies in, the body of a {@code nonCancellable}. */
        boolean isShielded;

        Function(Kind kind, boolean isMoved) {
            this.kind = kind;
            this.isMoved = isMoved;
        }
    }

    private final Javac javac;
    private final Sink sink;
    private final DeclarationCheck declarations;
    private final Hazards hazards;
    private final StandInCheck standIns;
    private final PlainCallAdvice advice;
    private final Frameworks frameworks;
    private final Map<List<TypeElement>, ExecutableElement> targets = new HashMap<>();
    private Function function = new Function(Kind.PLAIN, false);

    private CodeCheck(Javac javac, Sink unfiltered) {
        this.javac = javac;
        this.sink = (problem, at, message) -> {
            boolean suppressible = problem.isWarning()
                    || problem == Problem.PLAIN_CALL
                    || problem == Problem.UNSTARTED_BLOCK
                    || problem == Problem.UNCLOSED_GENERATOR
                    || problem == Problem.AGENT
                    || problem == Problem.LOST_TRANSACTION
                    || problem == Problem.LOCK
                    || problem == Problem.THREAD_LOCAL;
            if (!suppressible || !Suppressions.around(javac, at).contains(problem.code())) {
                unfiltered.report(problem, at, message);
            }
        };
        this.declarations = new DeclarationCheck(javac, sink);
        this.hazards = new Hazards(javac, sink);
        this.standIns = new StandInCheck(javac, sink);
        this.advice = new PlainCallAdvice(javac, sink);
        this.frameworks = new Frameworks(javac, sink);
    }

    /** Checks a class or a method. */
    public static void run(Javac javac, TreePath path, Sink sink) {
        new CodeCheck(javac, sink).scan(path, null);
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        int loop = tree instanceof WhileLoopTree
                        || tree instanceof DoWhileLoopTree
                        || tree instanceof ForLoopTree
                        || tree instanceof EnhancedForLoopTree
                ? 1
                : 0;
        function.loops += loop;
        super.scan(tree, null);
        function.loops -= loop;
        return null;
    }

    @Override
    public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
        if (element() instanceof TypeElement type) {
            declarations.type(type, getCurrentPath());
            within(new Function(Kind.INITIALIZER, function.isMoved), () -> super.visitClass(tree, null));
        }
        return null;
    }

    @Override
    public @Nullable Void visitMethod(MethodTree tree, @Nullable Void unused) {
        Function method = new Function(tree.getReturnType() == null ? Kind.INITIALIZER : Kind.PLAIN, function.isMoved);
        if (element() instanceof ExecutableElement element && Suspending.is(element)) {
            declarations.method(element, getCurrentPath());
            frameworks.method(element, getCurrentPath());
            method = new Function(Suspending.givesSequence(element) ? Kind.GENERATOR : Kind.SUSPENDING, true);
            method.isShielded = element.getSimpleName().contentEquals("cleanUp")
                    && javac.isA(Javac.owner(element).asType(), Suspending.CLOSEABLE);
            method.monitors = Javac.is(element, Modifier.SYNCHRONIZED) ? 1 : 0;
        } else if (element() instanceof ExecutableElement element) {
            method.standsInForSuspending = () -> overridesSuspending(element);
        }
        body(method, tree.getBody());
        return null;
    }

    private boolean overridesSuspending(ExecutableElement method) {
        TypeElement owner = Javac.owner(method);
        return javac.supertypes(owner).stream()
                .flatMap(type -> Suspending.methodsOf(type).stream())
                .anyMatch(other -> !isBodyOfBuilder(other) && javac.elements().overrides(method, other, owner));
    }

    /** Where such a body runs is up to the builder that gets it, and plain code may well give it a thread to block. */
    private boolean isBodyOfBuilder(ExecutableElement method) {
        return javac.packageOf(method).equals(Api.BLOCK.packageName());
    }

    @Override
    public @Nullable Void visitLambdaExpression(LambdaExpressionTree tree, @Nullable Void unused) {
        ExecutableElement target = target();
        if (target != null) {
            if (target.getReturnType().getKind() == TypeKind.VOID
                    && tree.getBody() instanceof MethodInvocationTree call) {
                requireKept(new TreePath(getCurrentPath(), call));
            }
            Function lambda = new Function(kindOf(target), function.isMoved);
            lambda.givesAnything =
                    Suspending.is(target) && target.getReturnType().getKind() == TypeKind.TYPEVAR;
            lambda.isShielded = function.isShielded || Hazards.isShielded(javac, getCurrentPath());
            lambda.standsInForSuspending = () -> Suspending.is(target) && !isBodyOfBuilder(target);
            lambda.givesAnything &= !hazards.isFlowStep(getCurrentPath());
            if (lambda.givesAnything) {
                hazards.result(new TreePath(getCurrentPath(), tree.getBody()));
            }
            body(lambda, tree.getBody());
        } else {
            advice.lambdaForBlock(getCurrentPath());
        }
        return null;
    }

    @Override
    public @Nullable Void visitReturn(ReturnTree tree, @Nullable Void unused) {
        if (function.givesAnything && tree.getExpression() != null) {
            hazards.result(new TreePath(getCurrentPath(), tree.getExpression()));
        }
        return super.visitReturn(tree, null);
    }

    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
        if (Suspending.isEach(element())) {
            misplacedEach();
        } else if (element() instanceof ExecutableElement method
                && (Suspending.is(method) || Suspending.returnsBlock(method))) {
            ExecutableElement target = target();
            if (target == null) {
                advice.lambdaForBlock(getCurrentPath());
            } else if (Suspending.is(method)) {
                within(new Function(kindOf(target), function.isMoved), () -> suspension(method, getCurrentPath()));
            } else if (target.getReturnType().getKind() == TypeKind.VOID) {
                requireKept(getCurrentPath());
            }
        } else if (!(element() instanceof ExecutableElement)) {
            advice.lambdaForBlock(getCurrentPath());
        }
        return super.visitMemberReference(tree, null);
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
        if (element() instanceof ExecutableElement method) {
            if (Suspending.isEach(method) && !(Suspending.is(method) && isSubjectOfLoop())) {
                misplacedEach();
            } else if (Suspending.is(method)) {
                suspension(method, getCurrentPath());
            } else if (function.kind == Kind.SUSPENDING) {
                hazards.call(method, getCurrentPath());
            } else {
                hazards.callInPlainOverride(method, getCurrentPath(), function.standsInForSuspending);
            }
            function.bindsToThread |= (function.kind == Kind.SUSPENDING || function.kind == Kind.GENERATOR)
                    && ThreadBoundCheck.isCalledForBy(javac, method);
            hazards.start(method, tree, getCurrentPath());
            standIns.call(method, getCurrentPath());
            frameworks.call(method, getCurrentPath());
            hazards.flowOfBlocks(method, getCurrentPath());
        }
        return super.visitMethodInvocation(tree, null);
    }

    @Override
    public @Nullable Void visitExpressionStatement(ExpressionStatementTree tree, @Nullable Void unused) {
        if (tree.getExpression() instanceof MethodInvocationTree call) {
            requireKept(new TreePath(getCurrentPath(), call));
        }
        return super.visitExpressionStatement(tree, null);
    }

    @Override
    public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree tree, @Nullable Void unused) {
        SequenceLoops.check(javac, getCurrentPath(), sink);
        return super.visitEnhancedForLoop(tree, null);
    }

    @Override
    public @Nullable Void visitSynchronized(SynchronizedTree tree, @Nullable Void unused) {
        scan(tree.getExpression(), null);
        function.monitors++;
        scan(tree.getBlock(), null);
        function.monitors--;
        return null;
    }

    @Override
    public @Nullable Void visitTry(TryTree tree, @Nullable Void unused) {
        if (function.kind == Kind.SUSPENDING) {
            tree.getResources().forEach(resource -> hazards.resource(new TreePath(getCurrentPath(), resource)));
        }
        int before = function.suspensions;
        scan(tree.getResources(), null);
        scan(tree.getBlock(), null);
        for (Tree resource : tree.getResources()) {
            TreePath path = new TreePath(getCurrentPath(), resource);
            ExecutableElement close = Suspending.closeOf(javac, path);
            if (close != null) {
                suspension(close, path);
            }
        }
        if (function.kind == Kind.SUSPENDING && function.loops > 0 && function.suspensions > before) {
            hazards.handlers(tree, getCurrentPath());
        }
        scan(tree.getCatches(), null);
        function.finalizers++;
        scan(tree.getFinallyBlock(), null);
        function.finalizers--;
        return null;
    }

    private boolean isSubjectOfLoop() {
        TreePath around = getCurrentPath().getParentPath();
        while (around.getLeaf() instanceof ParenthesizedTree) {
            around = around.getParentPath();
        }
        return around.getLeaf() instanceof EnhancedForLoopTree;
    }

    private void misplacedEach() {
        report(
                Problem.EACH,
                "each() may stand only as the subject of a for-each in suspending code, which alone can wait for the elements. Write for (var x : source.each()), and keep or pass the flow or channel itself; for a flow's elements as a list, call toList().");
    }

    private void suspension(ExecutableElement method, TreePath at) {
        function.suspensions++;
        String name = method.getSimpleName().toString();
        boolean emits = Suspending.emitsToYielder(method);
        if (function.kind != Kind.SUSPENDING && function.kind != Kind.GENERATOR) {
            sink.report(
                    Problem.PLAIN_CALL,
                    at,
                    switch (function.kind) {
                        case PLAIN_LAMBDA -> advice.inPlainLambda(method, at, function.isMoved);
                        case STRANDED_LAMBDA -> advice.inStrandedLambda(method, at);
                        case INITIALIZER -> advice.inInitializer(method, at);
                        default -> advice.inPlainMethod(method, at);
                    });
        } else if (function.monitors > 0) {
            sink.report(
                    Problem.MONITOR,
                    at,
                    name
                            + " suspends while a monitor is held, and may resume on a thread that does not hold it. Move the call out of the synchronized code, or use a Mutex.");
        } else if (function.kind == Kind.GENERATOR && !emits) {
            sink.report(
                    Problem.GENERATOR,
                    at,
                    "A generator with a Yielder may suspend only on that, or by handing it to another such generator, so it cannot call "
                            + name
                            + ". Give it an Emitter instead, from fermata-flow, and it may suspend on anything.");
        } else if (function.kind == Kind.SUSPENDING && emits) {
            report(
                    Problem.GENERATOR,
                    name
                            + " emits to a Yielder, which only a @Generator method with a Yielder may do. Make this method one, or loop over the generator's entry point.");
        } else if (function.kind == Kind.SUSPENDING && function.finalizers > 0 && !function.isShielded) {
            hazards.inFinalizer(method, at);
        }
    }

    private void requireKept(TreePath call) {
        if (javac.trees().getElement(call) instanceof ExecutableElement method && Suspending.returnsBlock(method)) {
            sink.report(
                    Problem.DISCARDED_BLOCK,
                    call,
                    "The Block that " + method.getSimpleName()
                            + " returns does nothing until it is started. Pass it to runBlocking, future or launch; "
                            + Hazards.directCall(method));
        }
    }

    private Kind kindOf(ExecutableElement target) {
        if (!Suspending.is(target)) {
            return Kind.PLAIN_LAMBDA;
        }
        if (!function.isMoved) {
            return Kind.STRANDED_LAMBDA;
        }
        return Suspending.givesSequence(target) ? Kind.GENERATOR : Kind.SUSPENDING;
    }

    private @Nullable ExecutableElement target() {
        return targets.computeIfAbsent(
                Suspending.interfacesOf(javac.trees().getTypeMirror(getCurrentPath())).stream()
                        .map(Javac::element)
                        .toList(),
                unused -> Suspending.functionalMethod(javac, javac.trees().getTypeMirror(getCurrentPath())));
    }

    private @Nullable Element element() {
        return javac.trees().getElement(getCurrentPath());
    }

    private void report(Problem problem, String message) {
        sink.report(problem, getCurrentPath(), message);
    }

    private void body(Function inner, @Nullable Tree body) {
        within(inner, () -> scan(body, null));
        if (body != null && inner.bindsToThread && inner.suspensions > 0) {
            ThreadBoundCheck.run(javac, new TreePath(getCurrentPath(), body), sink);
        }
    }

    private void within(Function inner, Runnable walk) {
        Function outer = function;
        function = inner;
        walk.run();
        function = outer;
    }
}
