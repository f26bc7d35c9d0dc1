package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.startCoroutine;
import static dev.fermata.Coroutines.withContext;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.fermata.CoroutineName;
import dev.fermata.CoroutineScope;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A job's context and its first suspension take short cuts, which must not show. */
@ExtendWith(FermataExtension.class)
class JobContextTest {
    @Test
    @Suspend
    void itEqualsTheSumOfItsElements(VirtualTime time) {
        CoroutineName name = new CoroutineName("worker");
        CoroutineContext context = withContext(name, () -> coroutineContext());
        CoroutineContext sum = context.fold(CoroutineContext.EMPTY, CoroutineContext::plus);
        assertEquals(sum, context);
        assertEquals(context, sum);
        assertEquals(sum.hashCode(), context.hashCode());
        assertSame(time, context.get(ContinuationInterceptor.KEY));
        assertNull(context.minusKey(Job.KEY).get(Job.KEY));
        assertEquals(name, context.minusKey(Job.KEY).get(CoroutineName.KEY));
        assertSame(context.get(Job.KEY), context.minusKey(CoroutineName.KEY).get(Job.KEY));
        assertEquals(
                "other",
                context.plus(new CoroutineName("other")).get(CoroutineName.KEY).name());
    }

    @Suspend
    static void nap() {
        delay(60_000);
    }

    @Test
    void cancellationReachesEverySuspensionThatSharesTheJob() {
        VirtualTime time = new VirtualTime();
        RootScope scope = CoroutineScope.open(time);
        List<Boolean> cancelled = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            startCoroutine(
                    JobContextTestCoroutines.nap(),
                    Continuation.of(
                            scope.context(),
                            result -> cancelled.add(result.exceptionOrNull() instanceof CancellationException)));
        }
        time.runCurrent();
        scope.job().cancel();
        time.runCurrent();
        assertEquals(List.of(true, true, true), cancelled);
    }
}
