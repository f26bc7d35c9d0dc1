package dev.fermata.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.convention.Convention;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a stack trace name the user's methods and lines in place of the generated ones. */
public final class SourceLines {
    /** Of the causes and suppressed exceptions, which may form a ring. */
    private static final int MOST_EXCEPTIONS = 100;

    private static final String FILE_ENDING = Convention.companion(List.of()) + ".java";

    private record Place(int line, String method) {}

    /** What the processor has noted for one companion; docs/calling-convention.md has the format. */
    private record Table(String host, String file, Map<Integer, Place> places) {}

    private static final ClassValue<Optional<Table>> TABLES = new ClassValue<>() {
        @Override
        protected Optional<Table> computeValue(Class<?> companion) {
            try (InputStream in = companion.getResourceAsStream("/" + Convention.lineTable(companion.getName()))) {
                return in == null
                        ? Optional.empty()
                        : parse(new String(in.readAllBytes(), UTF_8).lines().toList());
            } catch (IOException | RuntimeException unreadable) {
                return Optional.empty(); // The failure that is on its way matters more.
            }
        }
    };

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
        Table table = tableOf(companion, witness);
        if (table == null) {
            return element;
        }
        Place place = table.places().get(element.getLineNumber());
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
        return new StackTraceElement(
                table.host(),
                method.startsWith("lambda$")
                        ? "lambda$" + place.method() + method.substring(method.lastIndexOf('$'))
                        : place.method(),
                table.file(),
                place.line());
    }

    private static @Nullable Table tableOf(String companion, Class<?> witness) {
        try {
            return TABLES.get(Class.forName(companion, false, witness.getClassLoader()))
                    .orElse(null);
        } catch (ClassNotFoundException | LinkageError ofAnotherLoader) {
            return null;
        }
    }

    private static Optional<Table> parse(List<String> lines) {
        if (!lines.get(0).equals(Convention.LINE_TABLE_FORMAT)) {
            return Optional.empty();
        }
        Map<Integer, Place> places = new HashMap<>();
        for (String row : lines.subList(3, lines.size())) {
            String[] words = row.split(" ", 3);
            places.put(Integer.valueOf(words[0]), new Place(Integer.parseInt(words[1]), words[2]));
        }
        return Optional.of(new Table(lines.get(1), lines.get(2), places));
    }
}
