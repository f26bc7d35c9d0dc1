package dev.fermata.temporal.stored;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one type are stored: as strings, lists and maps, which any converter gives back as they were. The processor
 * has refused every type that has no shape. Null is always stored as null.
 */
public sealed interface Shape {
    /** What is stored for {@code value}, which is not null. */
    Object encode(Object value);

    /** The value for what was stored. It throws if the type no longer has that value. */
    Object decode(Object stored);

    /** Two types whose values can be read as each other have the same text. {@code around} are the records that hold this. */
    String describe(List<Shape> around);

    default @Nullable Object store(@Nullable Object value) {
        return value == null ? null : encode(value);
    }

    default @Nullable Object load(@Nullable Object stored) {
        return stored == null ? null : decode(stored);
    }

    default String text() {
        return describe(List.of());
    }

    private static IllegalArgumentException hasComparator(String kind) {
        return new IllegalArgumentException(
                "A " + kind + " with a comparator cannot be stored, since it would come back without."
                        + " Copy it to a list, a LinkedHashSet or a LinkedHashMap.");
    }

    /** A value that its text gives back whole. */
    record Scalar(String name, Function<Object, String> printer, Function<String, ?> parser) implements Shape {
        @Override
        public Object encode(Object value) {
            return printer.apply(value);
        }

        @Override
        public Object decode(Object stored) {
            return parser.apply((String) stored);
        }

        @Override
        public String describe(List<Shape> around) {
            return name;
        }
    }

    /** A list, a set or an optional, as the list of its elements in their order. */
    record Elements(Class<?> type, Shape element) implements Shape {
        @Override
        public Object encode(Object value) {
            if (value instanceof SortedSet<?> sorted && sorted.comparator() != null) {
                throw hasComparator("set");
            }
            Stream<?> all =
                    value instanceof Optional<?> optional ? optional.stream() : ((Collection<?>) value).stream();
            return all.<@Nullable Object>map(element::store).toList();
        }

        @Override
        public Object decode(Object stored) {
            List<@Nullable Object> all = new ArrayList<>();
            ((List<?>) stored).forEach(each -> all.add(element.load(each)));
            return type == List.class
                    ? all
                    : type == Set.class
                            ? new LinkedHashSet<>(all)
                            : all.stream().findFirst();
        }

        @Override
        public String describe(List<Shape> around) {
            return type.getSimpleName() + "<" + element.describe(around) + ">";
        }
    }

    /** A map, as the list of its pairs in their order. So any value can be a key. */
    record Entries(Shape key, Shape value) implements Shape {
        @Override
        public Object encode(Object map) {
            if (map instanceof SortedMap<?, ?> sorted && sorted.comparator() != null) {
                throw hasComparator("map");
            }
            return ((Map<?, ?>) map)
                    .entrySet().stream()
                            .map(entry -> Arrays.asList(key.store(entry.getKey()), value.store(entry.getValue())))
                            .toList();
        }

        @Override
        public Object decode(Object stored) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (Object entry : (List<?>) stored) {
                List<?> pair = (List<?>) entry;
                map.put(key.load(pair.get(0)), value.load(pair.get(1)));
            }
            return map;
        }

        @Override
        public String describe(List<Shape> around) {
            return "Map<" + key.describe(around) + ", " + value.describe(around) + ">";
        }
    }

    /** A record, as its fields by name. Neither its own name nor the order of its components is stored. */
    final class Components implements Shape {
        private final Class<?> type;

        /** In the order of the constructor. It is filled afterwards, since a record may hold its own type. */
        final Map<Field, Shape> fields = new LinkedHashMap<>();

        Components(Class<?> type) {
            this.type = type;
        }

        @Override
        public Object encode(Object value) {
            Map<String, @Nullable Object> stored = new LinkedHashMap<>();
            try {
                for (Map.Entry<Field, Shape> field : fields.entrySet()) {
                    stored.put(
                            field.getKey().getName(),
                            field.getValue().store(field.getKey().get(value)));
                }
            } catch (IllegalAccessException e) {
                throw new LinkageError(e.getMessage(), e);
            }
            return stored;
        }

        @Override
        public Object decode(Object stored) {
            Map<?, ?> byName = (Map<?, ?>) stored;
            List<@Nullable Object> values = new ArrayList<>();
            fields.forEach((field, shape) -> values.add(shape.load(byName.get(field.getName()))));
            try {
                Constructor<?> canonical = type.getDeclaredConstructor(
                        fields.keySet().stream().map(Field::getType).toArray(Class<?>[]::new));
                canonical.setAccessible(true);
                return canonical.newInstance(values.toArray());
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(
                        type.getName() + " does not take its stored value: " + e.getCause(), e);
            }
        }

        @Override
        public String describe(List<Shape> around) {
            if (around.contains(this)) {
                return "^" + (around.size() - around.indexOf(this));
            }
            List<Shape> inside = Stream.concat(around.stream(), Stream.of(this)).toList();
            return fields.entrySet().stream()
                    .map(field ->
                            field.getKey().getName() + ": " + field.getValue().describe(inside))
                    .sorted()
                    .collect(Collectors.joining(", ", "{", "}"));
        }
    }
}
