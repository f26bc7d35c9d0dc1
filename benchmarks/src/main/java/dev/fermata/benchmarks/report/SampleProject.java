package dev.fermata.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A made-up project of service classes, each of which uses the one before it. */
final class SampleProject implements AutoCloseable {
    private static final String SERVICE = """
            package sample.p%1$d;

            import java.util.ArrayList;
            import java.util.List;
            import java.util.Map;
            import java.util.TreeMap;
            import java.util.stream.Collectors;

            public class Service%2$d {
                public record Order(String customer, long cents, List<String> items) {}

                private final Map<String, List<Order>> orders = new TreeMap<>();
                private final %3$s previous;
                private int attempts;

                public Service%2$d(%3$s previous) {
                    this.previous = previous;
                }

                %4$s public Order fetch(String customer) {
                    for (int attempt = 1; ; attempt++) {
                        try {
                            %5$s(10L * attempt);
                            return new Order(customer, previous.total(customer), List.of("tea"));
                        } catch (IllegalArgumentException e) {
                            if (++attempts > 3) throw e;
                        }
                    }
                }

                %4$s public List<Order> fetchAll(List<String> customers) {
                    List<Order> found = new ArrayList<>();
                    for (String customer : customers) {
                        Order order = fetch(customer);
                        if (order.cents() > 0) {
                            add(order);
                            found.add(order);
                        }
                    }
                    return found;
                }

                public void add(Order order) {
                    orders.computeIfAbsent(order.customer(), unused -> new ArrayList<>()).add(order);
                }

                public long total(String customer) {
                    return orders.getOrDefault(customer, List.of()).stream().mapToLong(Order::cents).sum();
                }

                public Map<String, Long> itemCounts() {
                    return orders.values().stream()
                            .flatMap(List::stream)
                            .flatMap(order -> order.items().stream())
                            .collect(Collectors.groupingBy(item -> item, Collectors.counting()));
                }

                public String describe(Order order) {
                    StringBuilder text = new StringBuilder(order.customer());
                    for (String item : order.items()) {
                        text.append(switch (item.length() %% 3) {
                            case 0 -> item.toUpperCase();
                            case 1 -> "(" + item + ")";
                            default -> item;
                        });
                    }
                    return text + " pays " + order.cents() / 100;
                }

                private static void pause(long millis) {
                    java.util.concurrent.locks.LockSupport.parkNanos(millis * 1_000_000);
                }
            }
            """;
    private static final int PER_PACKAGE = 50;

    private final Path root = Files.createTempDirectory("fermata-sample");
    private final List<String> files = new ArrayList<>();
    private final int suspending;

    /** {@code suspending} of the classes, spread evenly, have two suspending methods each. */
    SampleProject(int classes, int suspending) throws IOException {
        this.suspending = suspending;
        for (int i = 0; i < classes; i++) {
            boolean suspends = suspending > 0 && i % (classes / suspending) == 0;
            int previous = Math.max(0, i - 1);
            String text = SERVICE.formatted(
                    i / PER_PACKAGE,
                    i,
                    "sample.p" + previous / PER_PACKAGE + ".Service" + previous,
                    suspends ? "@dev.fermata.annotation.Suspend" : "",
                    suspends ? "dev.fermata.Coroutines.delay" : "pause");
            files.add(Files.writeString(root.resolve("Service" + i + ".java"), text)
                    .toString());
        }
    }

    enum With {
        FERMATA,
        EMPTY_PROCESSOR,
        NOTHING
    }

    /** The milliseconds that a fresh javac takes. */
    double compile(With with) throws IOException, InterruptedException {
        Path out = Files.createTempDirectory(root, "out");
        List<String> arguments = new ArrayList<>(
                List.of("-cp", Tool.jars("fermata-runtime", "fermata-annotations"), "-d", out.toString()));
        arguments.addAll(
                switch (with) {
                    case FERMATA -> List.of("-processorpath", System.getProperty("processor"));
                    case EMPTY_PROCESSOR ->
                        List.of("-processorpath", Tool.ownClasses(), "-processor", EmptyProcessor.class.getName());
                    case NOTHING -> List.of("-proc:none");
                });
        arguments.addAll(files);
        double millis = Tool.run("javac", arguments).millis();
        try (Stream<Path> written = Files.walk(out)) {
            long companions = written.filter(file -> file.toString().endsWith("Coroutines.class"))
                    .count();
            if (companions != (with == With.FERMATA ? suspending : 0)) {
                throw new AssertionError("javac wrote " + companions + " companions");
            }
        }
        return millis;
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
