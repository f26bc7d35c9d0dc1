package dev.fermata.processor.write;

/**
 * Notes at the end of a generated line which line and method of the author's it stands for. The notes go along while
 * members are nested and indented, and come off the finished file as a table for stack traces.
 */
final class LineMarks {
    /** No generated text has this character unescaped. */
    static final char MARK = 0x0B;

    private LineMarks() {}

    /** {@code method} is empty in a class of the author's, whose methods keep their names. */
    static String note(int line, String method) {
        return MARK + String.valueOf(line) + " " + method;
    }

    /** A line that leaves only a row in the table, for a class and not for a generated line. */
    static String row(String key, int line, String method) {
        return MARK + key + " " + line + " " + method + "\n";
    }

    /** Gives {@code marked} without its notes, and appends to {@code table} a row for each. */
    static String strip(String marked, StringBuilder table) {
        StringBuilder source = new StringBuilder(marked.length());
        int number = 0;
        for (String line : marked.lines().toList()) {
            int mark = line.indexOf(MARK);
            if (mark >= 0 && line.chars().limit(mark).allMatch(c -> c == ' ')) {
                table.append(line, mark + 1, line.length()).append('\n');
                continue;
            }
            number++;
            source.append(line, 0, mark < 0 ? line.length() : mark).append('\n');
            if (mark >= 0) {
                table.append(number)
                        .append(' ')
                        .append(line, mark + 1, line.length())
                        .append('\n');
            }
        }
        return source.toString();
    }
}
