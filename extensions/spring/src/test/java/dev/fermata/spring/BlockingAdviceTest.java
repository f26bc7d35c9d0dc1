package dev.fermata.spring;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.together;
import static dev.fermata.Coroutines.withContext;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Block;
import dev.fermata.Channel;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendRunnable;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.reactor.Reactive;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.annotation.PersistenceExceptionTranslationPostProcessor;
import org.springframework.dao.support.PersistenceExceptionTranslator;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** JDBC transactions, thread-bound security, caching, and the proxies that need no thread. */
class BlockingAdviceTest {
    /** Runs whatever a test gives it, under one advice or another. */
    static class Advised {
        @Suspend
        @Transactional(noRollbackFor = IllegalStateException.class)
        void required(SuspendRunnable<?> work) throws Throwable {
            work.run();
        }

        @Suspend
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        void apart(SuspendRunnable<?> work) throws Throwable {
            work.run();
        }

        @Suspend
        @Transactional(propagation = Propagation.NESTED)
        void nested(SuspendRunnable<?> work) throws Throwable {
            work.run();
        }

        @Generator
        @Transactional
        void numbers(Emitter<Integer> out) {
            out.emit(1);
            out.emit(2);
        }

        @Generator
        @Transactional
        void thenRun(Runnable afterwards, Emitter<Integer> out) {
            out.emit(1);
            afterwards.run();
        }

        @Generator
        @Transactional(readOnly = true)
        void read(Emitter<Integer> out) {
            out.emit(1);
            out.emit(2);
        }

        @EventListener
        Block<?, ?> hear(Question question) {
            return BlockingAdviceTestCoroutines.tellIfInside(question.isInside());
        }

        @Suspend
        @PreAuthorize("hasRole('CLERK')")
        String who() {
            delay(1);
            return withContext(
                    Dispatchers.DEFAULT,
                    () -> SecurityContextHolder.getContext().getAuthentication().getName());
        }

        @Suspend
        @Cacheable("lengths")
        int length(String word) {
            delay(1);
            return word.length() + CALLS.getAndIncrement();
        }

        @Suspend
        @Cacheable("meetings")
        int meet(int id, AtomicInteger present, int all) {
            present.incrementAndGet();
            while (present.get() < all) {
                delay(1);
            }
            return id;
        }
    }

    static final AtomicInteger CALLS = new AtomicInteger();

    @Repository
    static class Dao {
        private final String name = new String(new char[] {'d'});

        @Suspend
        String find(boolean fails) {
            delay(1);
            if (fails) {
                throw new UncheckedIOException(new IOException());
            }
            return Thread.currentThread().getName();
        }

        @Suspend
        final int fixed() {
            delay(1);
            return name.length();
        }

        @Suspend
        @SuppressWarnings("UnusedMethod") // Its entry point is.
        private int hidden() {
            delay(1);
            return name.length() + fixed();
        }
    }

    @Scope(value = "prototype", proxyMode = ScopedProxyMode.TARGET_CLASS)
    static class Fresh {
        private int calls;

        @Suspend
        @Transactional
        String count() {
            delay(1);
            return ++calls + " " + TransactionSynchronizationManager.isActualTransactionActive();
        }
    }

    record Lazily(Dao dao) {
        Lazily(@Lazy Dao dao) {
            this.dao = dao;
        }
    }

    @EnableTransactionManagement
    @EnableMethodSecurity
    @EnableCaching
    static class Setup {
        final DataSource connections =
                new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");

        @Bean
        JdbcTemplate database() {
            JdbcTemplate database = new JdbcTemplate(connections);
            database.execute("create table t(v varchar(20))");
            return database;
        }

        @Bean
        PlatformTransactionManager transactions() {
            return new DataSourceTransactionManager(connections);
        }

        @Bean
        CacheManager caches() {
            return new ConcurrentMapCacheManager();
        }

        @Bean
        PersistenceExceptionTranslator translator() {
            return failure -> new DataAccessResourceFailureException("translated", failure);
        }

        @Bean
        static PersistenceExceptionTranslationPostProcessor translation() {
            return new PersistenceExceptionTranslationPostProcessor();
        }
    }

    private final AnnotationConfigApplicationContext spring =
            Contexts.start(true, Setup.class, Advised.class, Dao.class, Fresh.class, Lazily.class);
    final Advised advised = spring.getBean(Advised.class);
    final JdbcTemplate database = spring.getBean(JdbcTemplate.class);

    @AfterEach
    void stop() {
        spring.close();
    }

    void insert(String value) {
        database.update("insert into t values(?)", value);
    }

    List<String> rows() {
        return database.queryForList("select v from t order by v", String.class);
    }

    @Suspend
    void write(boolean fails) throws Throwable {
        advised.required(() -> {
            insert("before");
            delay(1);
            withContext(Dispatchers.BLOCKING, () -> insert("blocking"));
            advised.required(() -> insert("joined"));
            advised.apart(() -> {
                delay(1);
                withContext(Dispatchers.BLOCKING, () -> insert("apart"));
            });
            if (fails) {
                throw new IllegalArgumentException();
            }
        });
    }

    @Test
    void aTransactionSpansSuspensionsAndPropagates() throws Throwable {
        assertThrows(IllegalArgumentException.class, () -> runBlocking(BlockingAdviceTestCoroutines.write(this, true)));
        assertEquals(List.of("apart"), rows());
        runBlocking(BlockingAdviceTestCoroutines.write(this, false));
        assertEquals(List.of("apart", "apart", "before", "blocking", "joined"), rows());
    }

    @Suspend
    void writeInChildren() throws Throwable {
        advised.required(() -> {
            coroutineScope(scope -> {
                scope.launch(() -> {
                    delay(5);
                    insert("child");
                });
                scope.launch(Dispatchers.BLOCKING, () -> advised.required(() -> insert("blocking child")));
                advised.apart(() -> {
                    delay(30);
                    insert("apart");
                });
            });
            for (int n : BlockingAdviceTest_AdvisedCoroutines.numbers(advised).each()) {
                advised.required(() -> insert("number " + n));
            }
            assertEquals(5, rows().size());
            throw new IllegalArgumentException();
        });
    }

    @Test
    void childrenStayInTheTransactionAndOutOfANestedOne() {
        assertThrows(
                IllegalArgumentException.class, () -> runBlocking(BlockingAdviceTestCoroutines.writeInChildren(this)));
        assertEquals(List.of("apart"), rows());
    }

    @Suspend
    void writeOn(CoroutineDispatcher elsewhere) throws Throwable {
        advised.required(() -> withContext(elsewhere, () -> insert("outside")));
    }

    @Test
    void workOnAnotherDispatcherFailsLoudly() {
        for (CoroutineDispatcher other : List.of(Dispatchers.DEFAULT, Dispatchers.BLOCKING.limitedParallelism(1))) {
            Exception refusal =
                    assertThrows(Exception.class, () -> runBlocking(BlockingAdviceTestCoroutines.writeOn(this, other)));
            String message = org.springframework.core.NestedExceptionUtils.getMostSpecificCause(refusal)
                    .getMessage();
            assertTrue(message.contains("left the thread of its JDBC transaction"), message);
        }
        assertEquals(List.of(), rows());
    }

    @Suspend
    static void cancelWhenSaved(SuspendConsumer<Channel<Boolean>, ?> work) {
        Channel<Boolean> saved = Channel.rendezvous();
        coroutineScope(scope -> {
            Job job = scope.launch(() -> work.accept(saved));
            saved.receive();
            job.cancel();
        });
    }

    @Suspend
    static void swallow(Channel<Boolean> saved, boolean wraps) throws IOException {
        try {
            saved.send(true);
            awaitCancellation();
        } catch (CancellationException e) {
            if (wraps) {
                throw new IOException(e);
            }
        }
    }

    @Suspend
    void cancelMidway(boolean wraps) {
        cancelWhenSaved(saved -> advised.required(() -> {
            insert("half");
            swallow(saved, wraps);
        }));
    }

    @Test
    void aCancelledCallRollsBackWhateverItsRulesAndWhateverItThrows() {
        runBlocking(BlockingAdviceTestCoroutines.cancelMidway(this, false));
        assertThrows(IOException.class, () -> runBlocking(BlockingAdviceTestCoroutines.cancelMidway(this, true)));
        assertEquals(List.of(), rows());
    }

    @Suspend
    void writeBesideOthers() throws Throwable {
        advised.required(() -> coroutineScope(scope -> {
            var first = scope.async(() -> {
                advised.required(() -> delay(5));
                return "awaited";
            });
            scope.launch(() -> advised.required(() -> insert(first.await())));
            scope.launch(() -> {
                delay(20);
                insert("sibling");
            });
            first.join();
            try {
                advised.nested(() -> {
                    insert("undone");
                    delay(60);
                    throw new IllegalArgumentException();
                });
            } catch (IllegalArgumentException expected) {
                insert("caught");
            }
        }));
    }

    @Test
    void advisedSiblingsTakeTurnsAndASavepointUndoesOnlyItsOwn() throws Throwable {
        runBlocking(BlockingAdviceTestCoroutines.writeBesideOthers(this));
        assertEquals(List.of("awaited", "caught", "sibling"), rows());
    }

    @Suspend
    boolean writeAfter(CompletableFuture<?> signal) throws Throwable {
        await(signal);
        advised.required(() -> insert("own"));
        return true;
    }

    @Test
    void aCoroutineThatIsResumedInAStrangersTransactionDoesNotJoinIt() {
        CompletableFuture<Boolean> signal = new CompletableFuture<>();
        CompletableFuture<Boolean> done = Reactive.mono(BlockingAdviceTestCoroutines.writeAfter(this, signal))
                .toFuture();
        new TransactionTemplate(spring.getBean(PlatformTransactionManager.class)).executeWithoutResult(status -> {
            signal.complete(true);
            status.setRollbackOnly();
        });
        assertTrue(done.join());
        assertEquals(List.of("own"), rows());
    }

    record Question(CompletableFuture<Boolean> isInside) {}

    @Suspend
    static void tellIfInside(CompletableFuture<Boolean> answer) {
        answer.complete(TransactionSynchronizationManager.isActualTransactionActive());
    }

    @Test
    void aListenersBlockIsWhollyOutsideThePublishersTransaction() {
        Question question = new Question(new CompletableFuture<>());
        inRolledBackTransaction(() -> spring.publishEvent(question));
        assertFalse(question.isInside().join());
    }

    @Suspend
    void failOnTheLastElement() {
        BlockingAdviceTest_AdvisedCoroutines.thenRun(advised, () -> insert("afterwards"))
                .collect(last -> {
                    delay(50);
                    throw new IllegalArgumentException();
                });
    }

    @Test
    void aGeneratorDoesNotRunAheadOfItsConsumer() {
        assertThrows(
                IllegalArgumentException.class,
                () -> runBlocking(BlockingAdviceTestCoroutines.failOnTheLastElement(this)));
        assertEquals(List.of(), rows());
    }

    @Suspend
    void writeTheFirst() throws Throwable {
        advised.required(() -> insert(
                "first " + BlockingAdviceTest_AdvisedCoroutines.read(advised).first()));
    }

    @Test
    void leavingAGeneratorThatOnlyReadsDoomsNoTransaction() throws Throwable {
        runBlocking(BlockingAdviceTestCoroutines.writeTheFirst(this));
        assertEquals(List.of("first 1"), rows());
    }

    @Suspend
    void sleepApart() {
        try {
            advised.apart(() -> delay(3_600_000));
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
        insert("woke");
    }

    @Test
    void aNewTransactionInsideThatOfATestSkipsItsDelays() {
        inRolledBackTransaction(() -> {
            new VirtualTime().run(BlockingAdviceTestCoroutines.sleepApart(this));
            assertEquals(List.of("woke"), rows());
        });
    }

    private void inRolledBackTransaction(Runnable work) {
        new TransactionTemplate(spring.getBean(PlatformTransactionManager.class)).executeWithoutResult(status -> {
            work.run();
            status.setRollbackOnly();
        });
    }

    @Suspend
    int writeEverywhere(long millis) {
        withContext(Dispatchers.BLOCKING, () -> insert("blocking"));
        try {
            coroutineScope(scope -> {
                var sibling = scope.async(() -> {
                    delay(millis);
                    return "awaited";
                });
                withContext(Dispatchers.DEFAULT, () -> advised.required(() -> insert(sibling.await())));
            });
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
        return rows().size();
    }

    @Test
    void aPlainTransactionHoldsWhatRunBlockingOrAVirtualClockRuns() {
        inRolledBackTransaction(() -> {
            assertEquals(2, runBlocking(Dispatchers.BLOCKING, BlockingAdviceTestCoroutines.writeEverywhere(this, 1)));
            assertEquals(4, new VirtualTime().run(BlockingAdviceTestCoroutines.writeEverywhere(this, 3_600_000)));
        });
        assertEquals(List.of(), rows());
    }

    @Suspend
    int writeLater() {
        insert("at once");
        delay(1);
        insert("later");
        return 2;
    }

    @Generator
    void writeEach(Emitter<Integer> out) {
        out.emit(writeLater());
    }

    @Test
    void whatLeavesAPlainTransactionsThreadFailsLoudly() {
        Block<Integer, RuntimeException> block = BlockingAdviceTestCoroutines.writeLater(this);
        List<Runnable> ways = List.of(
                () -> runBlocking(Dispatchers.DEFAULT, block),
                () -> Reactive.mono(block).block(),
                () -> Reactive.flux(BlockingAdviceTestCoroutines.writeEach(this))
                        .blockLast());
        inRolledBackTransaction(
                () -> ways.forEach(way -> assertThrows(IllegalTransactionStateException.class, way::run)));
        assertEquals(List.of(), rows());
    }

    @Suspend
    List<String> sleepBehindAdvice(VirtualTime time) throws Throwable {
        List<String> log = new CopyOnWriteArrayList<>();
        together(
                () -> advised.required(() -> advised.apart(() -> {
                    delay(3_600_000);
                    log.add("advised at " + time.now());
                })),
                () -> {
                    delay(7_200_000);
                    log.add("plain at " + time.now());
                });
        return log;
    }

    @Test
    void delayBehindAdviceFollowsVirtualTime() throws Throwable {
        VirtualTime time = new VirtualTime(Duration.ofDays(1));
        assertEquals(
                List.of("advised at PT1H", "plain at PT2H"),
                time.run(BlockingAdviceTestCoroutines.sleepBehindAdvice(this, time)));
    }

    @Suspend
    void cancelFromABlockingThread(List<Boolean> interruptedAtRollback) {
        withContext(
                Dispatchers.BLOCKING,
                () -> cancelWhenSaved(saved -> advised.required(() -> withContext(
                        Dispatchers.BLOCKING,
                        () -> advised.apart(() -> {
                            TransactionSynchronizationManager.registerSynchronization(
                                    new InterruptWatch(interruptedAtRollback));
                            swallow(saved, false);
                        })))));
    }

    record InterruptWatch(List<Boolean> seen) implements TransactionSynchronization {
        @Override
        public void beforeCompletion() {
            seen.add(Thread.currentThread().isInterrupted());
        }
    }

    @Test
    void aRollbackIsNeverInterrupted() {
        List<Boolean> interrupted = new ArrayList<>();
        runBlocking(BlockingAdviceTestCoroutines.cancelFromABlockingThread(this, interrupted));
        assertEquals(List.of(false), interrupted);
    }

    @Suspend
    String who() {
        return advised.who();
    }

    @Test
    @Tag("machines")
    void theCallersSecurityContextIsCheckedAndFollows() {
        try {
            SecurityContextHolder.getContext()
                    .setAuthentication(new TestingAuthenticationToken("ada", "", "ROLE_CLERK"));
            assertEquals("ada", runBlocking(BlockingAdviceTestCoroutines.who(this)));
            SecurityContextHolder.getContext()
                    .setAuthentication(new TestingAuthenticationToken("bob", "", "ROLE_GUEST"));
            assertThrows(AccessDeniedException.class, () -> runBlocking(BlockingAdviceTestCoroutines.who(this)));
        } finally {
            SecurityContextHolder.clearContext();
        }
    }

    @Test
    void aResultIsCached() {
        CALLS.set(0);
        for (int i = 0; i < 2; i++) {
            assertEquals(3, runBlocking(BlockingAdviceTest_AdvisedCoroutines.length(advised, "tea")));
        }
        assertEquals(5, runBlocking(BlockingAdviceTest_AdvisedCoroutines.length(advised, "cake")));
    }

    @Suspend
    int meetAll(int all) {
        AtomicInteger present = new AtomicInteger();
        return Flow.from(IntStream.range(0, all).boxed().toList())
                .mapConcurrent(all, id -> advised.meet(id, present, all))
                .reduce(0, Integer::sum);
    }

    @Test
    void advisedCallsRunSideBySideOnOneCallingThread() {
        assertEquals(45, runBlocking(BlockingAdviceTestCoroutines.meetAll(this, 10)));
    }

    @Test
    void aRepositoryTranslatesItsExceptionsWithoutAThread() {
        for (Dao dao :
                List.of(spring.getBean(Dao.class), spring.getBean(Lazily.class).dao())) {
            assertFalse(runBlocking(BlockingAdviceTest_DaoCoroutines.find(dao, false))
                    .contains("advice"));
            assertThrows(
                    DataAccessResourceFailureException.class,
                    () -> runBlocking(BlockingAdviceTest_DaoCoroutines.find(dao, true)));
        }
    }

    @Test
    void aScopedProxyFindsItsTargetForEachCall() {
        Block<String, RuntimeException> count = BlockingAdviceTest_FreshCoroutines.count(spring.getBean(Fresh.class));
        assertEquals(List.of("1 true", "1 true"), List.of(runBlocking(count), runBlocking(count)));
    }

    @Test
    @Tag("machines")
    void aFinalOrPrivateMethodOfAProxyFailsByName() {
        Dao dao = spring.getBean(Dao.class);
        Map.of(
                        "fixed",
                        BlockingAdviceTest_DaoCoroutines.fixed(dao),
                        "hidden",
                        BlockingAdviceTest_DaoCoroutines.hidden(dao))
                .forEach((name, call) -> {
                    String message = assertThrows(LinkageError.class, () -> runBlocking(call))
                            .getMessage();
                    assertTrue(message.startsWith("The method " + name + " was called on the proxy"), message);
                });
    }
}
