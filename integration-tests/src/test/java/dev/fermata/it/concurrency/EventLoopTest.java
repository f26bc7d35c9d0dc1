package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.Channel;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineStart;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The thread of {@code runBlocking} keeps tasks, yields and resumes in one queue. */
@Timeout(60)
class EventLoopTest {
    final List<Object> log = new ArrayList<>();

    @Suspend
    void dispatch(Runnable task) {
        CoroutineContext context = coroutineContext();
        ((CoroutineDispatcher) context.get(ContinuationInterceptor.KEY)).dispatch(context, task);
    }

    @Suspend
    void queueEachKind(int count) {
        Channel<Integer> channel = Channel.rendezvous();
        coroutineScope(scope -> {
            for (int i = 0; i < count; i++) {
                int number = i;
                if (i % 3 == 0) {
                    dispatch(() -> log.add(number));
                } else if (i % 3 == 1) {
                    scope.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> {
                        yieldNow();
                        log.add(number);
                    });
                } else {
                    scope.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> {
                        log.add(channel.receive());
                    });
                    channel.send(number);
                }
            }
        });
    }

    @Test
    void allKindsRunInTheOrderInWhichTheyCame() {
        runBlocking(EventLoopTestCoroutines.queueEachKind(this, 99));
        assertEquals(IntStream.range(0, 99).boxed().toList(), log);
    }

    @Suspend
    void cancelInTheQueue() {
        coroutineScope(scope -> {
            Job child = scope.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> {
                try {
                    yieldNow();
                    log.add("went on");
                } catch (CancellationException e) {
                    log.add("cancelled");
                    throw e;
                }
            });
            child.cancel();
        });
    }

    @Test
    void aYieldThrowsIfItsJobIsCancelledMeanwhile() {
        runBlocking(EventLoopTestCoroutines.cancelInTheQueue(this));
        assertEquals(List.of("cancelled"), log);
    }

    @Test
    void aTaskThatIsAlsoAFrameIsRunAndNotResumed() {
        class Both extends ContinuationImpl implements Runnable {
            Both() {
                super(Continuation.of(CoroutineContext.EMPTY, log::add));
            }

            @Override
            protected Object invokeSuspend(Object result) {
                return "resumed";
            }

            @Override
            public void run() {
                log.add("run");
            }
        }
        runBlocking(EventLoopTestCoroutines.dispatch(this, new Both()));
        assertEquals(List.of("run"), log);
    }
}
