package dev.fermata.spring.web;

import static dev.fermata.Coroutines.future;
import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.linkage.CarriedState;
import dev.fermata.linkage.Frames;
import dev.fermata.reactor.Reactive;
import dev.fermata.spring.release.SpringInternals;
import dev.fermata.spring.threads.CallAtHome;
import dev.fermata.spring.threads.ThreadLocals;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.support.CompositeTaskDecorator;
import org.springframework.http.ResponseEntity;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.async.AsyncRequestTimeoutException;
import org.springframework.web.context.request.async.WebAsyncTask;
import org.springframework.web.context.request.async.WebAsyncUtils;
import org.springframework.web.servlet.FrameworkServlet;
import reactor.util.context.Context;

/**
 * Makes an asynchronous request of a {@code Block} or a {@code Flow} that an MVC handler returns. It runs on
 * {@code Dispatchers.BLOCKING}, with the carried values of the request's thread.
 */
final class AsyncAnswer {
    private static final Log LOG = LogFactory.getLog(AsyncAnswer.class);

    private final NativeWebRequest request;
    private final @Nullable ResponseEntity<?> entity;
    private final RequestAttributes scope;
    private final CarriedState carried;
    private final Context reactors;

    /** {@code entity} is what held the work, if anything did. */
    AsyncAnswer(NativeWebRequest request, @Nullable ResponseEntity<?> entity) {
        this.request = request;
        this.entity = entity;
        this.scope = RequestScope.extend(request);
        RequestAttributes first = RequestContextHolder.getRequestAttributes();
        RequestContextHolder.setRequestAttributes(scope);
        this.carried = CarriedState.current();
        this.reactors = ThreadLocals.into(Context.empty());
        RequestContextHolder.setRequestAttributes(first);
    }

    /** Runs {@code call} on {@code Dispatchers.BLOCKING}, for which this thread stands in. Its children get threads of their own. */
    static @Nullable Object onThisThread(RootScope parent, Block<? extends @Nullable Object, ?> call) {
        try {
            return new CallAtHome(parent.context(), Dispatchers.BLOCKING, false).await(call);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    Object of(Flow<?> flow) {
        return inEntity(Reactive.flux(Dispatchers.BLOCKING, AsyncAnswerCoroutines.readWith(carried, flow))
                .contextWrite(reactors));
    }

    /** It holds a thread only if a {@code Callable} would be given something on its own. */
    Object of(Block<?, ?> block, List<TaskDecorator> decorators) {
        Map<?, ?> interceptors =
                (Map<?, ?>) SpringInternals.CALLABLE_INTERCEPTORS.read(WebAsyncUtils.getAsyncManager(request));
        boolean isAllCarried = interceptors.entrySet().stream()
                .allMatch(each -> each.getKey().equals(FrameworkServlet.class.getName())
                        || SpringInternals.CALLABLE_SECURITY.includes(
                                each.getValue().getClass()));
        if (isAllCarried && decorators.isEmpty()) {
            return inEntity(Reactive.<Object>mono(Dispatchers.BLOCKING, AsyncAnswerCoroutines.runWith(carried, block))
                    .contextWrite(reactors));
        }
        if (entity != null) {
            HttpServletResponse response = requireNonNull(request.getNativeResponse(HttpServletResponse.class));
            response.setStatus(entity.getStatusCode().value());
            entity.getHeaders().forEach((name, values) -> values.forEach(value -> response.addHeader(name, value)));
        }
        RootScope parent = CoroutineScope.open(Dispatchers.BLOCKING.plus(Reactive.context(reactors)));
        return new WebAsyncTask<@Nullable Object>(
                null, new OwnThread(new CompositeTaskDecorator(decorators), parent.job()), () -> call(parent, block));
    }

    private Object inEntity(Object publisher) {
        return entity == null
                ? publisher
                : ResponseEntity.status(entity.getStatusCode())
                        .headers(entity.getHeaders())
                        .body(publisher);
    }

    private @Nullable Object call(RootScope parent, Block<?, ?> block) {
        RequestContextHolder.setRequestAttributes(scope);
        try {
            return onThisThread(parent, block);
        } catch (Throwable thrown) {
            if (!parent.job().isCancelled()) {
                throw thrown;
            } else if (!(thrown instanceof CancellationException)) {
                LOG.error("After its request had ended, a handler's block failed", thrown);
            }
            // This races with Spring's own answer to the timeout.
            throw new AsyncRequestTimeoutException();
        }
    }

    @Suspend
    static @Nullable Object runWith(CarriedState carried, Block<?, ?> block) throws Throwable {
        carried.adopt();
        return block.get();
    }

    @Generator
    static <T> void readWith(CarriedState carried, Flow<T> flow, Emitter<T> out) {
        carried.adopt();
        out.emitAll(flow);
    }

    @Suspend
    static void run(Runnable task) {
        task.run();
    }

    /** The application's executor would let only a few blocks wait at once, and would interrupt a rollback. */
    private record OwnThread(TaskDecorator decorator, Job work) implements AsyncTaskExecutor {
        @Override
        public void execute(Runnable task) {
            CompletableFuture<?> unused = future(
                            Dispatchers.BLOCKING, AsyncAnswerCoroutines.run(decorator.decorate(task)))
                    .exceptionally(failure -> {
                        LOG.error("A TaskDecorator failed", failure);
                        return null;
                    });
        }

        /** Spring uses the future only to cancel it. */
        @Override
        public Future<?> submit(Runnable task) {
            execute(task);
            CompletableFuture<@Nullable Void> handle = new CompletableFuture<>();
            CompletableFuture<?> unused = handle.whenComplete((none, cancelled) -> work.cancel());
            return handle;
        }
    }
}
