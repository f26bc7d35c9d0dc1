package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.future;

import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinLogged;
import dev.fermata.core.Continuation;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.slf4j.MDC;

/** An unconfined coroutine with two keys in Logback's MDC, which a thread that has none resumes. */
@State(Scope.Thread)
@OperationsPerInvocation(Resume.COUNT)
public class LoggedResume {
    private final Driver driver = new Driver();
    private final KotlinLogged kotlin = new KotlinLogged();

    @Benchmark
    public long fermata() {
        CompletableFuture<Long> sum = future(Dispatchers.UNCONFINED, LoggedResumeCoroutines.loop(driver, Resume.COUNT));
        for (Continuation<Integer> next = driver.parked; next != null; next = driver.parked) {
            driver.parked = null;
            next.resume(0);
        }
        return Expected.equal(Resume.COUNT, sum.join());
    }

    @Suspend
    static long loop(Driver driver, int count) {
        MDC.put("user", "ada");
        MDC.put("request", "7");
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += driver.park() + MDC.get("request").length();
        }
        return sum;
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal(Resume.COUNT, kotlin.run(Resume.COUNT));
    }
}
