package dev.fermata.benchmarks.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Prints one row of a Markdown table for each comparison. See {@code benchmarks/run} for the arguments. */
public final class Main {
    private static final Path CHART = Path.of("benchmarks", "target", "performance.svg");

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        List<String> rest = new ArrayList<>(List.of(arguments));
        boolean checks = rest.remove("--check");
        Pattern wanted = Pattern.compile(String.join("|", rest));
        List<Comparison> chosen = Stream.of(SteadyState.ALL, List.of(new Heap(), new StartUp()), CompileTime.ALL)
                .<Comparison>flatMap(List::stream)
                .filter(comparison -> wanted.matcher(comparison.name()).find())
                .toList();
        boolean servesToo = wanted.matcher(ServiceTable.NAME).find();
        if (chosen.isEmpty() && !servesToo) {
            System.err.println("No row matches " + wanted + ". Usage: benchmarks/run [--check] [REGEX]");
            System.exit(2);
        }
        System.out.println(
                "JDK " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors()
                        + " processors. The baseline is Kotlin, or for compile times javac without the processor.\n");
        System.out.println(Row.HEADER);
        List<Row> rows = new ArrayList<>();
        for (Comparison comparison : chosen) {
            Row row = comparison.measure();
            System.out.println(row);
            rows.add(row);
        }
        if (servesToo) {
            List<Row> ofService = ServiceTable.print();
            System.out.println("\n" + Row.HEADER);
            ofService.forEach(System.out::println);
            rows.addAll(ofService);
        }
        Files.writeString(CHART, Chart.of("JDK " + Runtime.version().feature(), rows));
        long missed = rows.stream().filter(Row::isMissed).count();
        System.out.println("\n" + missed + " of " + rows.size() + " targets missed. The chart is " + CHART + ".");
        System.exit(checks && missed > 0 ? 1 : 0);
    }
}
