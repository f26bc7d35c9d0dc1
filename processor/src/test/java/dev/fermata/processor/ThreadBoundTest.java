package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A lock or a thread-local is refused exactly where it may be held across a suspension. */
class ThreadBoundTest {
    private static final String FIELDS = "java.util.concurrent.locks.ReentrantLock l, k;"
            + " java.util.concurrent.locks.ReadWriteLock rw; ThreadLocal<String> t, u; CoroutineLocal<String> own;"
            + " final ThreadLocal<String> disguised = new CoroutineLocal<>(); Channel<String> channel; Mutex mutex;"
            + " @SuppressWarnings(\"fermata:thread-local\") ThreadLocal<String> carried; void work() {}";

    /** Compiles each body as a method on a line of its own, and expects one error with {@code code} for each. */
    private static void assertVerdicts(String code, String bodies) {
        List<String> all = bodies.lines().toList();
        String methods = IntStream.range(0, all.size())
                .mapToObj(i -> "\n@Suspend void m" + i + "(boolean b, int n) throws Exception { " + all.get(i) + " }")
                .collect(Collectors.joining());

        assertEquals(
                code.isEmpty()
                        ? List.of()
                        : IntStream.range(0, all.size())
                                .mapToObj(i -> (i + 3) + " fermata:" + code)
                                .sorted()
                                .toList(),
                Sources.verdicts(Sources.compile(FIELDS + methods)));
    }

    @Test
    void aLockThatMayBeHeldIsRefused() {
        assertVerdicts("lock", """
                l.lock(); try { delay(1); delay(2); } finally { l.unlock(); }
                l.lockInterruptibly(); withTimeout(null, () -> work()); l.unlock();
                if (l.tryLock()) { delay(1); l.unlock(); }
                if (!l.tryLock()) return; delay(1); l.unlock();
                boolean got = l.tryLock(); if (got) delay(1);
                while (!l.tryLock()) work(); delay(1);
                rw.readLock().lock(); delay(1); rw.readLock().unlock();
                l.lock(); k.lock(); k.unlock(); delay(1); l.unlock();
                l.lock(); if (b) l.unlock(); delay(1);
                if (b) l.lock(); b = n > 0; if (b) l.unlock(); delay(1);
                for (int i = 0; i < n; i++) { delay(1); l.lock(); if (b) continue; l.unlock(); }
                do { l.lock(); if (b) break; l.unlock(); } while (n-- > 0); delay(1);
                out: { l.lock(); if (b) break out; l.unlock(); } delay(1);
                try { l.lock(); work(); l.unlock(); } catch (RuntimeException e) { delay(1); }
                try { l.lock(); if (b) return; l.unlock(); } finally { nonCancellable(() -> delay(1)); }
                l.lock(); switch (n) { case 1 -> l.unlock(); case 2 -> l.unlock(); } delay(1);
                l.lock(); for (String s : channel.each()) work(); l.unlock();
                together(() -> { l.lock(); delay(1); l.unlock(); });""");
    }

    @Test
    void aThreadLocalThatMayBeSetIsRefused() {
        assertVerdicts("thread-local", """
                t.set("a"); delay(1);
                t.set("a"); try { delay(1); } finally { t.remove(); }
                String old = t.get(); t.set("a"); try { delay(1); } finally { t.set(old); }
                while (b) { delay(1); t.set("a"); }
                String v = t.get(); together(() -> { t.set(v); try { delay(1); } finally { t.remove(); } });
                String v = t.get(); if (v == null) v = "a"; t.set(v); delay(1);
                t.set("a"); u.remove(); delay(1);
                t.set("a"); own.remove(); yieldNow();""");
    }

    @Test
    void whatIsReleasedBeforeEachSuspensionIsFine() {
        assertVerdicts("", """
                delay(1); l.lock(); try { work(); } finally { l.unlock(); } delay(2);
                for (;;) { this.l.lock(); try { if (b) break; if (n > 0) continue; } finally { l.unlock(); } delay(1); } delay(2);
                if (l.tryLock()) { try { work(); } finally { l.unlock(); } } else delay(1); delay(2);
                while (!l.tryLock()) delay(1); l.unlock(); delay(2);
                if (b && l.tryLock()) l.unlock(); delay(1);
                boolean got = l.tryLock(); try { work(); } finally { if (got) l.unlock(); } delay(1);
                boolean got = false; try { l.lock(); got = true; work(); } finally { if (got) l.unlock(); } delay(1);
                if (b) l.lock(); work(); if (b) l.unlock(); delay(1);
                try { l.tryLock(); } finally { if (l.isHeldByCurrentThread()) l.unlock(); } delay(1);
                try { l.lockInterruptibly(); try { work(); } finally { l.unlock(); } } catch (InterruptedException e) { delay(1); }
                var same = l; l.lock(); same.unlock(); delay(1);
                l.lock(); switch (n) { case 1: l.unlock(); break; default: l.unlock(); } delay(1);
                l.lock(); if (b) { l.unlock(); delay(1); return; } ensureActive(); l.unlock();
                l.lock(); SuspendRunnable<RuntimeException> later = () -> delay(1); l.unlock(); later.run();
                Runnable other = () -> l.lock(); delay(1);
                l.lock(); try (AutoCloseable c = l::unlock) { c.hashCode(); } delay(1);
                t.set("in"); try { work(); } finally { t.set("out"); } delay(1);
                mutex.lock(); delay(1); mutex.unlock();
                t.set("a"); try { work(); } finally { t.remove(); } delay(1);
                t.set("a"); t.set(null); delay(1);
                String old = t.get(); t.set("a"); try { work(); } finally { t.set(old); } delay(1);
                own.set("a"); disguised.set("a"); carried.set("a"); delay(1);""");
    }

    @Test
    void aGeneratorIsHeldToTheSameAndAMethodCanBeExcused() {
        assertEquals(List.of("3 fermata:thread-local"), Sources.verdicts(Sources.compile(FIELDS + """

                        @Generator void g(Yielder<String> out) { t.set("a"); out.emit("b"); t.remove(); }
                        @SuppressWarnings("fermata:thread-local") @Suspend void m() { t.set("a"); delay(1); }""")));
    }
}
