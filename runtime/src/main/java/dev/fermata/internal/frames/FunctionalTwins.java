package dev.fermata.internal.frames;

import dev.fermata.CoroutineScope;
import dev.fermata.ScopeAction;
import dev.fermata.ScopeFunction;
import dev.fermata.SuspendCloseable;
import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendFunction;
import dev.fermata.SuspendRunnable;
import dev.fermata.SuspendSupplier;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.LambdaOfNoArgument;
import dev.fermata.linkage.LambdaOfOneArgument;
import dev.fermata.linkage.VirtualCall;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * The twins of the runtime's functional interfaces, which have no companions. Every lambda of a program passes here, far
 * more than a call site has guards for, so a generated one is called directly.
 */
final class FunctionalTwins {
    /** These are set up on first use, which a program with only generated lambdas never makes. */
    private static final class Sites {
        static final MethodHandle GET = site(SuspendSupplier.class, "get()");
        static final MethodHandle RUN = site(SuspendRunnable.class, "run()");
        static final MethodHandle APPLY = site(SuspendFunction.class, "apply(Object)");
        static final MethodHandle ACCEPT = site(SuspendConsumer.class, "accept(Object)");
        static final MethodHandle APPLY_IN_SCOPE = site(ScopeFunction.class, "apply(dev.fermata.CoroutineScope)");
        static final MethodHandle RUN_IN_SCOPE = site(ScopeAction.class, "run(dev.fermata.CoroutineScope)");

        static final MethodHandle CLEAN_UP = site(SuspendCloseable.class, "cleanUp()");

        private static MethodHandle site(Class<?> owner, String signature) {
            return new VirtualCall(MethodHandles.lookup(), owner, signature).invoker();
        }
    }

    private FunctionalTwins() {}

    static @Nullable Object get(SuspendSupplier<?, ?> code, Continuation<@Nullable Object> completion)
            throws Throwable {
        return code instanceof LambdaOfNoArgument lambda
                ? lambda.invokeLambda(completion)
                : Sites.GET.invokeExact(code, completion);
    }

    static @Nullable Object run(SuspendRunnable<?> code, Continuation<@Nullable Object> completion) throws Throwable {
        return code instanceof LambdaOfNoArgument lambda
                ? lambda.invokeLambda(completion)
                : Sites.RUN.invokeExact(code, completion);
    }

    static @Nullable Object apply(
            SuspendFunction<?, ?, ?> code, @Nullable Object argument, Continuation<@Nullable Object> completion)
            throws Throwable {
        return code instanceof LambdaOfOneArgument<?> lambda
                ? invoke(lambda, argument, completion)
                : Sites.APPLY.invokeExact(code, argument, completion);
    }

    static @Nullable Object accept(
            SuspendConsumer<?, ?> code, @Nullable Object argument, Continuation<@Nullable Object> completion)
            throws Throwable {
        return code instanceof LambdaOfOneArgument<?> lambda
                ? invoke(lambda, argument, completion)
                : Sites.ACCEPT.invokeExact(code, argument, completion);
    }

    static @Nullable Object applyInScope(
            ScopeFunction<?, ?> code, CoroutineScope scope, Continuation<@Nullable Object> completion)
            throws Throwable {
        return code instanceof LambdaOfOneArgument<?> lambda
                ? invoke(lambda, scope, completion)
                : Sites.APPLY_IN_SCOPE.invokeExact(code, scope, completion);
    }

    static @Nullable Object cleanUp(SuspendCloseable<?> resource, Continuation<@Nullable Object> completion)
            throws Throwable {
        return Sites.CLEAN_UP.invokeExact(resource, completion);
    }

    /** The lambda of a {@code ScopeFunction} is that of {@code apply}, whose result this must drop. */
    static @Nullable Object runInScope(
            ScopeAction<?> code, CoroutineScope scope, Continuation<@Nullable Object> completion) throws Throwable {
        return code instanceof LambdaOfOneArgument<?> lambda && !(code instanceof ScopeFunction)
                ? invoke(lambda, scope, completion)
                : Sites.RUN_IN_SCOPE.invokeExact(code, scope, completion);
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The argument is of the type that the interface takes.
    private static @Nullable Object invoke(
            LambdaOfOneArgument<?> lambda, @Nullable Object argument, Continuation<@Nullable Object> completion)
            throws Throwable {
        return ((LambdaOfOneArgument<@Nullable Object>) lambda).invokeLambda(argument, completion);
    }
}
