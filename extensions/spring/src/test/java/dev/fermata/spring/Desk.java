package dev.fermata.spring;

import dev.fermata.spring.JpaApplication.Bill;
import dev.fermata.spring.JpaApplication.Bills;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.retry.annotation.EnableRetry;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableReactiveMethodSecurity;
import org.springframework.security.core.context.ReactiveSecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.event.TransactionPhase;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.transaction.reactive.TransactionalEventPublisher;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

/** What the programs of {@link DifferentialTest} do, and a record of what came of it. */
public class Desk {
    /** For {@link Audit}. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Audited {}

    static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    @Aspect
    static class Audit {
        @Around("@annotation(dev.fermata.spring.Desk.Audited) || @within(dev.fermata.spring.Desk.Audited)")
        Object around(ProceedingJoinPoint call) throws Throwable {
            EVENTS.add("audit " + call.getSignature().getName() + " "
                    + TransactionSynchronizationManager.isActualTransactionActive());
            return call.proceed();
        }
    }

    @RestControllerAdvice
    static class Failures {
        @ExceptionHandler
        ResponseEntity<String> answer(Exception failure) {
            return ResponseEntity.status(HttpStatus.CONFLICT)
                    .body(failure.getClass().getSimpleName());
        }
    }

    @EnableCaching
    @EnableRetry
    static class Blocking {
        @Bean
        CacheManager caches() {
            return new ConcurrentMapCacheManager();
        }
    }

    @EnableReactiveMethodSecurity
    static class NonBlocking {
        @Bean
        WebFilter token() {
            return (exchange, rest) -> rest.filter(exchange)
                    .contextWrite(ReactiveSecurityContextHolder.withAuthentication(
                            new TestingAuthenticationToken("ada", "", "ROLE_CLERK")));
        }
    }

    record Written(String row) {}

    @Autowired(required = false)
    Bills bills;

    @Autowired(required = false)
    JdbcTemplate jdbc;

    @Autowired(required = false)
    DatabaseClient r2dbc;

    @Autowired
    ApplicationEventPublisher events;

    private long bill;

    @TransactionalEventListener
    void committed(Written written) {
        EVENTS.add("committed " + written.row());
    }

    @TransactionalEventListener(phase = TransactionPhase.AFTER_ROLLBACK)
    void rolledBack(Written written) {
        EVENTS.add("rolled back " + written.row());
    }

    void reset() {
        EVENTS.clear();
        if (jdbc == null) {
            r2dbc.sql("drop table if exists t; create table t(v varchar(20))")
                    .then()
                    .block();
        } else {
            jdbc.execute("drop table if exists t; create table t(v varchar(20))");
            bill = bills.save(new Bill()).id;
        }
    }

    String seen() {
        String query = "select v from t order by v";
        return (jdbc == null
                        ? r2dbc.sql(query)
                                .map(row -> row.get(0))
                                .all()
                                .collectList()
                                .block()
                                .toString()
                        : jdbc.queryForList(query, String.class) + " "
                                + bills.findById(bill).orElseThrow().status)
                + " " + EVENTS;
    }

    public Object load() {
        return bills == null ? "" : bills.findById(bill).orElseThrow();
    }

    public String pay(Object loaded) {
        ((Bill) loaded).setStatus("PAID");
        return ((Bill) loaded).items() + " "
                + SecurityContextHolder.getContext().getAuthentication().getName();
    }

    public void write(String row) {
        jdbc.update("insert into t values(?)", row);
        events.publishEvent(new Written(row));
    }

    public Mono<Void> writeLater(String row) {
        return r2dbc.sql("insert into t values('" + row + "')")
                .then()
                .then(new TransactionalEventPublisher(events)
                        .publishEvent(new Written(row))
                        .onErrorComplete(org.springframework.transaction.NoTransactionException.class));
    }

    public String end(String outcome) throws IOException {
        return switch (outcome) {
            case "checked" -> throw new IOException();
            case "unchecked" -> throw new ArithmeticException();
            default -> "done";
        };
    }

    public Mono<String> endLater(String outcome) {
        return Mono.fromCallable(() -> end(outcome));
    }

    public <T> Mono<T> get(Callable<Mono<T>> call) {
        return Mono.fromCallable(call).flatMap(result -> result);
    }
}
