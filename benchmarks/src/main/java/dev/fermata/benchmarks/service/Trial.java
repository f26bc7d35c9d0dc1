package dev.fermata.benchmarks.service;

import io.netty.channel.EventLoopGroup;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Puts one contender, in a process of its own, under each load. The back ends and the clients run in this one. */
public final class Trial {
    public static final List<Integer> IN_FLIGHT = List.of(200, 2_000);

    private static final int WARM_UP_MILLIS = 8_000;
    private static final int SETTLING_MILLIS = 900;
    private static final int WINDOWS = 3;
    private static final int WINDOW_MILLIS = 1_200;

    /**
     * The figures for one load.
     *
     * @param cpuMicros for each request, in each window, from least to most
     * @param heapBytes what is live under the load, beyond what is live without it
     */
    public record Figures(List<Double> cpuMicros, double bytes, double p50Millis, double p99Millis, double heapBytes) {}

    private final PrintStream commands;
    private final BufferedReader answers;

    private Trial(Process server) {
        commands = new PrintStream(server.getOutputStream(), true, StandardCharsets.UTF_8);
        answers = server.inputReader(StandardCharsets.UTF_8);
    }

    /** Gives the figures for each of {@link #IN_FLIGHT}. */
    public static List<Figures> of(String contender) throws IOException, InterruptedException {
        EventLoopGroup loop = Wiring.oneThread();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms512m",
                "-Xmx512m",
                "-XX:+AlwaysPreTouch",
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-cp",
                System.getProperty("java.class.path"),
                Server.class.getName(),
                contender));
        IntStream.range(0, 3).forEach(unused -> command.add(Integer.toString(BackEnd.serve(loop))));
        Process server = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            Trial trial = new Trial(server);
            Load load = new Load(loop, Integer.parseInt(trial.answers.readLine()));
            load.keepInFlight(IN_FLIGHT.get(0));
            Thread.sleep(WARM_UP_MILLIS);
            List<Figures> figures = new ArrayList<>();
            for (int inFlight : IN_FLIGHT) {
                figures.add(trial.measure(load, inFlight));
            }
            return figures;
        } finally {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
            server.destroy();
        }
    }

    private Figures measure(Load load, int inFlight) throws IOException, InterruptedException {
        load.keepInFlight(inFlight);
        Thread.sleep(SETTLING_MILLIS);
        List<Double> cpu = new ArrayList<>();
        List<Long> overheads = new ArrayList<>();
        long bytesBefore = read("bytes");
        load.takeOverheads();
        for (int i = 0; i < WINDOWS; i++) {
            long cpuBefore = read("cpu");
            Thread.sleep(WINDOW_MILLIS);
            long spent = read("cpu") - cpuBefore;
            List<Long> window = load.takeOverheads();
            cpu.add(spent / 1e3 / window.size());
            overheads.addAll(window);
        }
        double bytes = (read("bytes") - bytesBefore) / (double) overheads.size();
        long heap = read("heap");
        load.keepInFlight(0);
        Thread.sleep(SETTLING_MILLIS);
        Collections.sort(overheads);
        return new Figures(
                cpu.stream().sorted().toList(),
                bytes,
                overheads.get(overheads.size() / 2) / 1e6,
                overheads.get(overheads.size() * 99 / 100) / 1e6,
                (double) (heap - read("heap")));
    }

    private long read(String command) throws IOException {
        commands.println(command);
        return Long.parseLong(answers.readLine());
    }
}
