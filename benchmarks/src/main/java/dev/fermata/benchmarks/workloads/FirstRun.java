package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;

import dev.fermata.annotation.Suspend;

/** The least program that suspends. */
public final class FirstRun {
    private FirstRun() {}

    public static void main(String[] arguments) {
        System.out.println(runBlocking(FirstRunCoroutines.work()));
    }

    @Suspend
    static String work() {
        delay(1);
        return "done";
    }
}
