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

    /** Gives {@code marked} without its notes, and appends to {@code table} a row for each. */
    static String strip(String marked, StringBuilder table) {
        StringBuilder source = new StringBuilder(marked.length());
        int number = 0;
        for (String line : marked.lines().toList()) {
            number++;
            int mark = line.indexOf(MARK);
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
