package dev.fermata.processor.write;

import dev.fermata.processor.code.Meaning;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Marks where the code for each {@link Meaning} begins and ends. The marks go along while members are nested and indented,
 * and come off the finished file as offsets.
 */
final class Spans {
    /** No generated text has this character unescaped. */
    static final char MARK = '\f';

    private Spans() {}

    static String mark(int meaning, boolean opens) {
        return "" + MARK + (opens ? '<' : '>') + meaning + MARK;
    }

    /** Gives {@code marked} without its marks, and adds to {@code spans} what lay between each pair. */
    static String strip(String marked, List<Meaning.At> meanings, List<Span> spans) {
        StringBuilder source = new StringBuilder(marked.length());
        Deque<Integer> starts = new ArrayDeque<>();
        int copied = 0;
        for (int mark = marked.indexOf(MARK); mark >= 0; mark = marked.indexOf(MARK, copied)) {
            source.append(marked, copied, mark);
            copied = marked.indexOf(MARK, mark + 1) + 1;
            if (marked.charAt(mark + 1) == '<') {
                starts.push(source.length());
                continue;
            }
            int start = starts.pop();
            while (Character.isWhitespace(source.charAt(start))) {
                start++;
            }
            spans.add(
                    new Span(start, source.length(), meanings.get(Integer.parseInt(marked, mark + 2, copied - 1, 10))));
        }
        return source.append(marked, copied, marked.length()).toString();
    }
}
