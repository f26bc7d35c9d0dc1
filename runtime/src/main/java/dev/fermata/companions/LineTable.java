package dev.fermata.companions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fermata.convention.Convention;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the code of one companion stands in the user's source. docs/calling-convention.md has the format.
 *
 * @param host the binary name of the user's class
 * @param places by the number of a generated line, the simple name of a lambda's class, or {@link Convention#labelKey}
 */
public record LineTable(String host, String file, Map<String, Place> places) {
    /** {@code method} is empty in a local or anonymous class, whose methods keep their names. */
    public record Place(int line, String method) {}

    private static final ClassValue<Optional<LineTable>> TABLES = new ClassValue<>() {
        @Override
        protected Optional<LineTable> computeValue(Class<?> companion) {
            try (InputStream in = companion.getResourceAsStream("/" + Convention.lineTable(companion.getName()))) {
                return in == null
                        ? Optional.empty()
                        : parse(new String(in.readAllBytes(), UTF_8).lines().toList());
            } catch (IOException | RuntimeException unreadable) {
                return Optional.empty(); // The failure that is on its way matters more.
            }
        }
    };

    /** Null if {@code companion} has lost its table. */
    public static @Nullable LineTable of(Class<?> companion) {
        return TABLES.get(companion).orElse(null);
    }

    /** The field in which {@code frame} keeps its label. It has another name than usual if the user's code has taken that. */
    Optional<String> labelField(String frame) {
        return places.keySet().stream()
                .filter(key -> key.startsWith(frame + "."))
                .map(key -> key.substring(frame.length() + 1, key.indexOf('=')))
                .findAny();
    }

    /** A place in the user's class. */
    public StackTraceElement element(String method, int line) {
        return new StackTraceElement(host, method, file, line);
    }

    private static Optional<LineTable> parse(List<String> lines) {
        if (!lines.get(0).equals(Convention.LINE_TABLE_FORMAT)) {
            return Optional.empty();
        }
        Map<String, Place> places = new HashMap<>();
        for (String row : lines.subList(3, lines.size())) {
            String[] words = row.split(" ", 3);
            places.put(words[0], new Place(Integer.parseInt(words[1]), words[2]));
        }
        return Optional.of(new LineTable(lines.get(1), lines.get(2), places));
    }
}
