package dev.fermata.it;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.Block;
import dev.fermata.Channel;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.Mutex;
import dev.fermata.annotation.Suspend;
import dev.fermata.it.modes.MachinesOnly;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Each chain is 100,000 long and runs unconfined, so that only the runtime keeps the small stack from overflowing. */
@MachinesOnly("A thread for each coroutine")
class DeepChainTest {
    private static final int LENGTH = 100_000;

    private int finished;

    private void assertAllFinish(Block<Void, RuntimeException> chain) throws Exception {
        Programs.onSmallStack(() -> runBlocking(Dispatchers.UNCONFINED, chain));
        assertEquals(LENGTH, finished);
    }

    @Suspend
    void joins() {
        coroutineScope(scope -> {
            Job first = scope.launch(() -> delay(Long.MAX_VALUE));
            Job last = first;
            for (int i = 0; i < LENGTH; i++) {
                Job previous = last;
                last = scope.launch(() -> {
                    previous.join();
                    finished++;
                });
            }
            yieldNow();
            first.cancel();
        });
    }

    @Suspend
    void locks() {
        Mutex mutex = new Mutex();
        coroutineScope(scope -> {
            mutex.lock();
            for (int i = 0; i < LENGTH; i++) {
                scope.launch(() -> mutex.withLock(() -> finished++));
            }
            yieldNow();
            mutex.unlock();
        });
    }

    @Suspend
    void channels() {
        coroutineScope(scope -> {
            Channel<Integer> first = Channel.rendezvous();
            Channel<Integer> last = first;
            for (int i = 0; i < LENGTH; i++) {
                Channel<Integer> from = last;
                Channel<Integer> to = Channel.rendezvous();
                scope.launch(() -> to.send(from.receive() + 1));
                last = to;
            }
            yieldNow();
            first.send(0);
            finished = last.receive();
        });
    }

    @Suspend
    void nest(int depth, Job root) {
        try {
            if (depth == LENGTH) {
                root.cancel();
                ensureActive();
            }
            coroutineScope(scope -> scope.launch(() -> nest(depth + 1, root)));
        } finally {
            finished++;
        }
    }

    @Suspend
    void nested() {
        coroutineScope(scope -> scope.launch(() -> nest(1, coroutineContext().get(Job.KEY))));
    }

    @Suspend
    void recurse(int depth) {
        if (depth < LENGTH) {
            coroutineScope(scope -> {
                recurse(depth + 1);
                finished++;
            });
        }
    }

    @Suspend
    void awaitPrevious(CompletableFuture<Void> previous) {
        try {
            await(previous);
        } finally {
            finished++;
        }
    }

    @Test
    void throughNestedScopes() throws Exception {
        assertAllFinish(DeepChainTestCoroutines.recurse(this, 0));
    }

    @Test
    void throughFuturesThatAreCancelled() throws Exception {
        Programs.onSmallStack(() -> {
            CompletableFuture<Void> last = new CompletableFuture<>();
            for (int i = 0; i < LENGTH; i++) {
                last = future(Dispatchers.UNCONFINED, DeepChainTestCoroutines.awaitPrevious(this, last));
            }
            return last.cancel(true);
        });
        assertEquals(LENGTH, finished);
    }

    @Test
    void throughJoin() throws Exception {
        assertAllFinish(DeepChainTestCoroutines.joins(this));
    }

    @Test
    void throughAMutex() throws Exception {
        assertAllFinish(DeepChainTestCoroutines.locks(this));
    }

    @Test
    void throughChannels() throws Exception {
        assertAllFinish(DeepChainTestCoroutines.channels(this));
    }

    @Test
    void throughNestedJobsThatAreCancelled() throws Exception {
        assertAllFinish(DeepChainTestCoroutines.nested(this));
    }
}
