package dev.fermata.debug;

import dev.fermata.companions.LineTable;
import dev.fermata.convention.Convention;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a stack trace name the user's methods and lines in place of the generated ones. */
public final class SourceLines {
    /** Of the causes and suppressed exceptions, which may form a ring. */
    private static final int MOST_EXCEPTIONS = 100;

    private static final String FILE_ENDING = Convention.companion(List.of()) + ".java";

    private SourceLines() {}

    /** Rewrites the frames of the companions that the loader of {@code witness} sees. A second time changes nothing. */
    static void rewrite(Throwable failure, Class<?> witness) {
        Deque<Throwable> pending = new ArrayDeque<>(List.of(failure));
        for (int seen = 0; seen < MOST_EXCEPTIONS && !pending.isEmpty(); seen++) {
            Throwable each = pending.remove();
            List<StackTraceElement> trace = List.of(each.getStackTrace());
            List<StackTraceElement> rewritten = trace.stream()
                    .flatMap(element -> Stream.ofNullable(inSource(element, witness)))
                    .toList();
            if (!rewritten.equals(trace)) {
                each.setStackTrace(rewritten.toArray(new StackTraceElement[0]));
            }
            Stream.concat(Stream.ofNullable(each.getCause()), Stream.of(each.getSuppressed()))
                    .forEach(pending::add);
        }
    }

    /** Null for a line that stands for none of the user's, as in a twin that only makes its frame. */
    private static @Nullable StackTraceElement inSource(StackTraceElement element, Class<?> witness) {
        String file = element.getFileName();
        if (file == null || !file.endsWith(FILE_ENDING) || element.getLineNumber() < 0) {
            return element;
        }
        String type = element.getClassName();
        String companion = type.substring(0, type.lastIndexOf('.') + 1) + file.substring(0, file.lastIndexOf('.'));
        LineTable table = tableOf(companion, witness);
        if (table == null) {
            return element;
        }
        LineTable.Place place = table.places().get(String.valueOf(element.getLineNumber()));
        if (place == null) {
            return null;
        }
        String method = element.getMethodName();
        // The methods of the user's own local and anonymous classes keep their names.
        boolean isUsersClass =
                place.method().isEmpty() || type.substring(companion.length()).matches(".*\\$\\d.*");
        if (isUsersClass) {
            return new StackTraceElement(type, method, table.file(), place.line());
        }
        return table.element(
                method.startsWith("lambda$")
                        ? "lambda$" + place.method() + method.substring(method.lastIndexOf('$'))
                        : place.method(),
                place.line());
    }

    private static @Nullable LineTable tableOf(String companion, Class<?> witness) {
        try {
            return LineTable.of(Class.forName(companion, false, witness.getClassLoader()));
        } catch (ClassNotFoundException | LinkageError ofAnotherLoader) {
            return null;
        }
    }
}
