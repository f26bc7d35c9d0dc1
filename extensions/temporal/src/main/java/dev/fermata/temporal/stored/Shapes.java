package dev.fermata.temporal.stored;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the {@link Shape} of each type in the steps of one class. */
public final class Shapes {
    private static final Map<Class<?>, Shape> SCALARS = Map.ofEntries(
            scalar(Void.class, text -> text),
            scalar(Boolean.class, Boolean::valueOf),
            scalar(Byte.class, Byte::valueOf),
            scalar(Short.class, Short::valueOf),
            scalar(Character.class, text -> text.charAt(0)),
            scalar(Integer.class, Integer::valueOf),
            scalar(Long.class, Long::valueOf),
            scalar(Float.class, Float::valueOf),
            scalar(Double.class, Double::valueOf),
            scalar(String.class, text -> text),
            scalar(BigDecimal.class, BigDecimal::new),
            scalar(UUID.class, UUID::fromString),
            scalar(Instant.class, Instant::parse),
            scalar(Duration.class, Duration::parse),
            scalar(Period.class, Period::parse),
            scalar(LocalDate.class, LocalDate::parse),
            scalar(LocalTime.class, LocalTime::parse),
            scalar(LocalDateTime.class, LocalDateTime::parse),
            scalar(OffsetTime.class, OffsetTime::parse),
            scalar(OffsetDateTime.class, OffsetDateTime::parse),
            scalar(ZoneOffset.class, ZoneOffset::of),
            scalar(MonthDay.class, MonthDay::parse),
            scalar(Year.class, text -> Year.of(Integer.parseInt(text))),
            // Its parser wants a sign before a fifth digit, which it does not print.
            scalar(YearMonth.class, text -> YearMonth.parse(text.matches("\\d{5}.*") ? "+" + text : text)));

    /** What the class gives for the type parameters of its supertypes. */
    private final Map<Type, Type> inherited = new HashMap<>();

    /** Each enum, and each record with its type arguments, has one shape. That ends the search in a record that holds itself. */
    private final Map<List<Object>, Shape> named = new HashMap<>();

    public Shapes(Class<?> steps) {
        inherit(steps);
    }

    private static Map.Entry<Class<?>, Shape> scalar(Class<?> type, Function<String, ?> parser) {
        return Map.entry(type, new Shape.Scalar(type.getSimpleName(), Object::toString, parser));
    }

    private void inherit(Type type) {
        Class<?> raw = rawOf(type);
        if (type instanceof ParameterizedType generic) {
            for (int i = 0; i < raw.getTypeParameters().length; i++) {
                inherited.put(raw.getTypeParameters()[i], generic.getActualTypeArguments()[i]);
            }
        }
        Stream.concat(Stream.ofNullable(raw.getGenericSuperclass()), Stream.of(raw.getGenericInterfaces()))
                .forEach(this::inherit);
    }

    private static Class<?> rawOf(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    public Shape of(Type type) {
        return of(type, Map.of());
    }

    /** {@code bound} has the type parameters of the record in which {@code type} stands. */
    private Shape of(Type type, Map<Type, Shape> bound) {
        if (type instanceof TypeVariable<?>) {
            Shape argument = bound.get(type);
            return argument != null ? argument : of(requireNonNull(inherited.get(type)));
        }
        Class<?> raw = MethodType.methodType(rawOf(type)).wrap().returnType();
        List<Shape> arguments = type instanceof ParameterizedType generic
                ? Stream.of(generic.getActualTypeArguments())
                        .map(argument -> of(argument, bound))
                        .toList()
                : List.of();
        if (raw.isRecord()) {
            return ofRecord(raw, arguments);
        } else if (raw.isEnum()) {
            return named.computeIfAbsent(
                    List.of(raw),
                    unused -> new Shape.Scalar(
                            "enum", constant -> ((Enum<?>) constant).name(), name -> constant(raw, name)));
        } else if (raw == Map.class) {
            return new Shape.Entries(arguments.get(0), arguments.get(1));
        } else if (raw == List.class || raw == Set.class || raw == Optional.class) {
            return new Shape.Elements(raw, arguments.get(0));
        }
        return requireNonNull(
                SCALARS.get(raw),
                () -> raw.getName() + " cannot be stored. Compile the type that has the steps again.");
    }

    private static Object constant(Class<?> type, String name) {
        return Stream.of(type.getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(type.getName() + " has no constant " + name));
    }

    private Shape ofRecord(Class<?> type, List<Shape> arguments) {
        List<Object> key = List.of(type, arguments);
        Shape known = named.get(key);
        if (known != null) {
            return known;
        }
        Shape.Components shape = new Shape.Components(type);
        named.put(key, shape);
        Map<Type, Shape> bound = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            bound.put(type.getTypeParameters()[i], arguments.get(i));
        }
        for (RecordComponent component : type.getRecordComponents()) {
            try {
                Field field = type.getDeclaredField(component.getName());
                field.setAccessible(true);
                shape.fields.put(field, of(component.getGenericType(), bound));
            } catch (NoSuchFieldException e) {
                throw new LinkageError("A shrinker has renamed a field of " + type.getName(), e);
            }
        }
        return shape;
    }
}
