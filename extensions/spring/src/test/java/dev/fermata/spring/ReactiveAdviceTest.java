package dev.fermata.spring;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.together;
import static dev.fermata.reactor.Reactive.awaitMono;
import static dev.fermata.reactor.Reactive.flux;
import static dev.fermata.reactor.Reactive.mono;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fermata.Block;
import dev.fermata.Channel;
import dev.fermata.CoroutineName;
import dev.fermata.SuspendRunnable;
import dev.fermata.ThreadContextElement;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.flow.FlowCoroutines;
import dev.fermata.reactor.Reactive;
import io.r2dbc.spi.ConnectionFactories;
import io.r2dbc.spi.ConnectionFactory;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.support.AopUtils;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.r2dbc.connection.R2dbcTransactionManager;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableReactiveMethodSecurity;
import org.springframework.security.core.context.ReactiveSecurityContextHolder;
import org.springframework.transaction.ReactiveTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/** Reactive security, an aspect and an R2DBC transaction, on both kinds of proxy. */
@ParameterizedClass
@ValueSource(booleans = {true, false})
class ReactiveAdviceTest {
    static final List<String> LOG = new CopyOnWriteArrayList<>();
    static final ThreadLocal<String> NOTE = new ThreadLocal<>();

    @Retention(RetentionPolicy.RUNTIME)
    @interface Audited {
        String value();
    }

    @Aspect
    @Order(250)
    static class Audit {
        @Around("@annotation(audited)")
        Object around(ProceedingJoinPoint call, Audited audited) throws Throwable {
            LOG.add("before " + audited.value());
            try {
                return call.proceed(new Object[] {call.getArgs()[0] + "!"});
            } finally {
                LOG.add("after");
            }
        }
    }

    interface Store<T> {
        @Suspend
        T save(T value) throws IOException;
    }

    interface Ledger extends Store<String> {
        @Suspend
        void saveAndHang(Channel<Boolean> saved);

        @Suspend
        void saveBoth(Ledger proxy);

        @Suspend
        void saveApart(String value);

        @Suspend
        @PostAuthorize("returnObject == authentication.name")
        String echo(String value);

        @Suspend
        void swallow(Channel<Boolean> saved, boolean wraps) throws IOException;

        @Generator
        void saveEach(Emitter<String> out);

        @Suspend
        void saveSideBySide(Ledger proxy);

        @Suspend
        void runApart(SuspendRunnable<RuntimeException> work);

        @Suspend
        Ledger itself();
    }

    static class Books implements Ledger {
        private final DatabaseClient database;

        Books(DatabaseClient database) {
            this.database = database;
        }

        @Suspend
        private void insert(String value) {
            delay(1);
            awaitMono(database.sql("insert into t values(:v)").bind("v", value).then());
        }

        @Override
        @Suspend
        @PreAuthorize("hasRole('CLERK') and #value != 'secret'")
        @Audited("save")
        @Transactional(rollbackFor = IOException.class)
        public String save(String value) throws IOException {
            coroutineScope(scope -> {
                scope.launch(() -> insert(value));
            });
            LOG.add(coroutineContext().get(CoroutineName.KEY) + " " + NOTE.get());
            if (value.startsWith("bad")) {
                throw new IOException(value);
            }
            return value;
        }

        @Override
        @Suspend
        @Transactional(noRollbackFor = RuntimeException.class)
        public void saveAndHang(Channel<Boolean> saved) {
            try {
                insert("half");
                saved.send(true);
                awaitCancellation();
            } finally {
                nonCancellable(() -> insert("clean-up"));
                LOG.add("cleaned up");
            }
        }

        @Override
        @Suspend
        @Transactional
        public void saveBoth(Ledger proxy) {
            saveApart("on this");
            proxy.saveApart("on the proxy");
            throw new IllegalArgumentException();
        }

        @Override
        @Suspend
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        public void saveApart(String value) {
            insert(value);
        }

        @Override
        @Suspend
        public String echo(String value) {
            delay(1);
            return value;
        }

        @Override
        @Suspend
        @Transactional
        public void swallow(Channel<Boolean> saved, boolean wraps) throws IOException {
            insert("half");
            BlockingAdviceTest.swallow(saved, wraps);
        }

        @Override
        @Generator
        @Transactional
        public void saveEach(Emitter<String> out) {
            for (String value : List.of("a", "b", "c", "d")) {
                insert(value);
                out.emit(value);
            }
            out.emit(null);
        }

        @Override
        @Suspend
        @Transactional
        public void saveSideBySide(Ledger proxy) {
            Channel<Boolean> turns = Channel.rendezvous();
            together(
                    () -> proxy.runApart(() -> {
                        turns.send(true);
                        turns.send(true);
                        insert("apart");
                    }),
                    () -> {
                        turns.receive();
                        insert("sibling");
                        turns.receive();
                    });
            throw new IllegalArgumentException();
        }

        @Override
        @Suspend
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        public void runApart(SuspendRunnable<RuntimeException> work) {
            work.run();
        }

        @Override
        @Suspend
        public Ledger itself() {
            delay(1);
            return this;
        }
    }

    @PreAuthorize("denyAll()")
    static class Vault {
        @Suspend
        int open() {
            delay(1);
            return 1;
        }
    }

    @EnableTransactionManagement
    @EnableReactiveMethodSecurity
    static class Setup {
        final ConnectionFactory connections =
                ConnectionFactories.get("r2dbc:h2:mem:///" + UUID.randomUUID() + "?options=DB_CLOSE_DELAY=-1");

        @Bean
        DatabaseClient database() {
            DatabaseClient database = DatabaseClient.create(connections);
            database.sql("create table t(v varchar(20))").then().block();
            return database;
        }

        @Bean
        ReactiveTransactionManager transactions() {
            return new R2dbcTransactionManager(connections);
        }
    }

    private final AnnotationConfigApplicationContext spring;
    private final Ledger ledger;

    ReactiveAdviceTest(boolean bySubclass) {
        LOG.clear();
        spring = Contexts.start(bySubclass, Setup.class, Audit.class, Books.class, Vault.class);
        ledger = spring.getBean(Ledger.class);
        assertEquals(bySubclass, AopUtils.isCglibProxy(ledger));
    }

    @AfterEach
    void stop() {
        spring.close();
    }

    private static <T, X extends Throwable> T as(String role, Block<T, X> block) throws X {
        Context security = ReactiveSecurityContextHolder.withAuthentication(
                new TestingAuthenticationToken("ada", "", "ROLE_" + role));
        return runBlocking(
                Reactive.context(security)
                        .plus(new CoroutineName("caller"))
                        .plus(ThreadContextElement.of(NOTE, "note")),
                block);
    }

    private List<Object> rows() {
        return spring.getBean(DatabaseClient.class)
                .sql("select v from t")
                .map(row -> row.get(0))
                .all()
                .collectList()
                .block();
    }

    @Test
    void allThreeApplyInOrderThroughAGenericInterface() throws IOException {
        assertEquals("tea!", as("CLERK", ReactiveAdviceTest_StoreCoroutines.save(ledger, "tea")));
        assertEquals(List.of("before save", new CoroutineName("caller") + " note", "after"), LOG);
        assertThrows(IOException.class, () -> as("CLERK", ReactiveAdviceTest_StoreCoroutines.save(ledger, "bad")));
        assertEquals(List.of("tea!"), rows());
    }

    @Test
    void aDeniedCallStaysDenied() {
        assertThrows(
                AccessDeniedException.class, () -> as("GUEST", ReactiveAdviceTest_StoreCoroutines.save(ledger, "tea")));
        assertThrows(
                AccessDeniedException.class,
                () -> as("CLERK", ReactiveAdviceTest_StoreCoroutines.save(ledger, "secret")));
        assertThrows(
                AccessDeniedException.class,
                () -> mono(ReactiveAdviceTest_StoreCoroutines.save(ledger, "tea"))
                        .block());
        if (ledger instanceof Books books) {
            assertThrows(
                    AccessDeniedException.class,
                    () -> as("GUEST", ReactiveAdviceTest_BooksCoroutines.save(books, "tea")));
        }
        assertEquals(List.of(), LOG);
        assertThrows(
                AccessDeniedException.class,
                () -> as("CLERK", ReactiveAdviceTest_VaultCoroutines.open(spring.getBean(Vault.class))));
        assertEquals("ada", as("GUEST", ReactiveAdviceTest_LedgerCoroutines.echo(ledger, "ada")));
        assertThrows(
                AccessDeniedException.class,
                () -> as("GUEST", ReactiveAdviceTest_LedgerCoroutines.echo(ledger, "bob")));
    }

    @Suspend
    void cancelMidway() {
        BlockingAdviceTest.cancelWhenSaved(ledger::saveAndHang);
    }

    @Test
    void aCancelledCallCleansUpInItsTransactionAndRollsBack() {
        runBlocking(ReactiveAdviceTestCoroutines.cancelMidway(this));
        assertEquals(List.of("cleaned up"), LOG);
        assertEquals(List.of(), rows());
    }

    @Suspend
    void cancelOneThatSwallows(boolean wraps) {
        BlockingAdviceTest.cancelWhenSaved(saved -> ledger.swallow(saved, wraps));
    }

    @Test
    void aSwallowedCancellationRollsBackToo() {
        runBlocking(ReactiveAdviceTestCoroutines.cancelOneThatSwallows(this, false));
        assertThrows(
                IOException.class, () -> runBlocking(ReactiveAdviceTestCoroutines.cancelOneThatSwallows(this, true)));
        assertEquals(List.of(), rows());
    }

    @Suspend
    static void writeWhenCancelled(DatabaseClient database, CountDownLatch waiting) {
        try {
            waiting.countDown();
            awaitCancellation();
        } finally {
            nonCancellable(() -> {
                delay(30);
                awaitMono(database.sql("insert into t values('clean-up')").then());
            });
            LOG.add("cleaned up");
        }
    }

    @Generator
    static void emitNothing(Block<?, RuntimeException> work, Emitter<Object> out) {
        work.get();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOperatorsRollbackWaitsForTheCleanUp(boolean isFlow) throws InterruptedException {
        CountDownLatch waiting = new CountDownLatch(1);
        CompletableFuture<List<String>> atTheEnd = new CompletableFuture<>();
        var work = ReactiveAdviceTestCoroutines.writeWhenCancelled(spring.getBean(DatabaseClient.class), waiting);
        Mono<Void> watch =
                org.springframework.transaction.reactive.TransactionSynchronizationManager.forCurrentTransaction()
                        .doOnNext(open -> open.registerSynchronization(
                                new org.springframework.transaction.reactive.TransactionSynchronization() {
                                    @Override
                                    public Mono<Void> afterCompletion(int status) {
                                        return Mono.fromRunnable(() -> atTheEnd.complete(List.copyOf(LOG)));
                                    }
                                }))
                        .then();
        Disposable subscription = TransactionalOperator.create(spring.getBean(ReactiveTransactionManager.class))
                .transactional(
                        watch.thenMany(isFlow ? flux(ReactiveAdviceTestCoroutines.emitNothing(work)) : mono(work)))
                .subscribe();
        waiting.await();
        subscription.dispose();
        assertEquals(List.of("cleaned up"), atTheEnd.join());
        assertEquals(List.of(), rows());
    }

    @Test
    void aChildsOwnTransactionDoesNotTakeInItsSibling() {
        assertThrows(
                IllegalArgumentException.class,
                () -> runBlocking(ReactiveAdviceTest_LedgerCoroutines.saveSideBySide(ledger, ledger)));
        assertEquals(List.of("apart"), rows());
    }

    @Test
    void adviceAppliesThroughTheProxyAndNotOnThis() {
        assertThrows(
                IllegalArgumentException.class,
                () -> runBlocking(ReactiveAdviceTest_LedgerCoroutines.saveBoth(ledger, ledger)));
        assertEquals(List.of("on the proxy"), rows());
        assertSame(ledger, runBlocking(ReactiveAdviceTest_LedgerCoroutines.itself(ledger)));
    }

    @Test
    void aGeneratorsTransactionCommitsOnlyIfItIsReadToTheEnd() {
        Flow<String> saved = ReactiveAdviceTest_LedgerCoroutines.saveEach(ledger);
        assertEquals("a", runBlocking(FlowCoroutines.first(saved)));
        assertEquals(List.of(), rows());
        assertEquals(Arrays.asList("a", "b", "c", "d", null), runBlocking(FlowCoroutines.toList(saved)));
        assertEquals(4, rows().size());
    }
}
