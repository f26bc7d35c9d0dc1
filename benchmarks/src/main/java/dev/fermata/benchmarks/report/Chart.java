package dev.fermata.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** Draws each row's ratio as a bar, with a mark at its target and a line where the baseline would stand. */
final class Chart {
    private static final int LABELS = 380;
    private static final int UNIT = 200;
    private static final int LINE = 22;
    private static final double LONGEST = 2;

    private Chart() {}

    static String of(String title, List<Row> rows) {
        int height = LINE * (rows.size() + 2);
        StringBuilder svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="8" y="16" font-weight="bold">%s: Fermata against its baseline. Shorter is better; a black mark is the target.</text>
                """.formatted(x(LONGEST) + 50, height, title));
        int y = LINE;
        for (Row row : rows) {
            y += LINE;
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <text x="%d" y="%d" text-anchor="end">%s</text>
                    <rect x="%d" y="%d" width="%d" height="14" fill="%s"/>
                    <rect x="%d" y="%d" width="2" height="18"/>
                    <text x="%d" y="%d">%.2f</text>
                    """,
                    LABELS - 8,
                    y,
                    row.name(),
                    LABELS,
                    y - 11,
                    x(row.ratio()) - LABELS,
                    row.isMissed() ? "#d95f02" : "#1b9e77",
                    x(row.target()),
                    y - 13,
                    x(LONGEST) + 8,
                    y,
                    row.ratio()));
        }
        return svg
                + "<path d=\"M%d %d V%d\" stroke=\"gray\" stroke-dasharray=\"3\"/>\n</svg>\n"
                        .formatted(x(1), LINE, height);
    }

    private static int x(double ratio) {
        return LABELS + (int) (UNIT * Math.min(ratio, LONGEST));
    }
}
