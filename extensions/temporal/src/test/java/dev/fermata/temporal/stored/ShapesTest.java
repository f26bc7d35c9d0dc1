package dev.fermata.temporal.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.temporal.common.converter.DataConverter;
import io.temporal.common.converter.DefaultDataConverter;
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
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each value comes back whole through Temporal's own converter. */
class ShapesTest {
    enum Mood {
        CALM {},
        CROSS
    }

    private record Tree<T>(T value, List<Tree<T>> children) {}

    record Numbers(
            byte b, short s, char c, int i, long l, float f, double d, Boolean flag, BigDecimal exact, UUID id) {}

    record Times(
            Instant instant,
            Duration duration,
            Period period,
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            OffsetTime offsetTime,
            OffsetDateTime offset,
            ZoneOffset zone,
            Year year,
            YearMonth month,
            MonthDay day) {}

    record Mixed(Map<Tree<Mood>, Set<String>> map, List<Optional<Optional<String>>> options) {}

    private static void assertComesBack(Object value) {
        Shape shape = new Shapes(Object.class).of(value.getClass());
        DataConverter converter = DefaultDataConverter.STANDARD_INSTANCE;
        Object stored = converter.fromPayload(
                converter.toPayload(shape.store(value)).orElseThrow(), Object.class, Object.class);
        assertEquals(value, shape.load(stored));
        assertEquals(value.toString(), shape.load(stored).toString());
    }

    @Test
    void numbers() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            int n = random.nextInt();
            long l = random.nextLong();
            assertComesBack(new Numbers(
                    (byte) n,
                    (short) n,
                    (char) n,
                    n,
                    l,
                    Float.intBitsToFloat(n),
                    Double.longBitsToDouble(l),
                    n % 2 == 0,
                    BigDecimal.valueOf(l, n % 40),
                    new UUID(l, n)));
        }
        assertComesBack(
                new Numbers((byte) 0, (short) 0, '\ud800', 0, 0, -0f, Double.NaN, null, new BigDecimal("1.50"), null));
    }

    @Test
    void times() {
        for (OffsetDateTime at :
                List.of(OffsetDateTime.MIN, OffsetDateTime.MAX, OffsetDateTime.parse("0005-02-03T04:05+05:45"))) {
            assertComesBack(new Times(
                    at.toInstant(),
                    Duration.ofSeconds(-at.getYear(), 1),
                    Period.of(at.getYear(), -1, 40),
                    at.toLocalDate(),
                    at.toLocalTime(),
                    at.toLocalDateTime(),
                    at.toOffsetTime(),
                    at,
                    at.getOffset(),
                    Year.from(at),
                    YearMonth.from(at),
                    MonthDay.from(at)));
        }
    }

    @Test
    void collectionsKeepTheirOrderAndTheirNulls() {
        Map<Tree<Mood>, Set<String>> map = new LinkedHashMap<>();
        map.put(
                new Tree<>(Mood.CALM, List.of(new Tree<>(null, List.of()))),
                new LinkedHashSet<>(Arrays.asList("z", null, "\0é")));
        map.put(null, null);
        assertComesBack(new Mixed(
                map,
                Arrays.asList(null, Optional.empty(), Optional.of(Optional.empty()), Optional.of(Optional.of("")))));
    }

    @Test
    void theTextOfAShapeIsStoredSoItNeverChanges() {
        assertEquals(
                "{map: Map<{children: List<^1>, value: enum}, Set<String>>, options: List<Optional<Optional<String>>>}",
                new Shapes(Object.class).of(Mixed.class).text());
    }

    record Chain(Chain next) {}

    record Quoted(String text) {
        Quoted {
            text = "'" + text + "'";
        }
    }

    @Test
    void whatWouldNotComeBackIsRefusedWhenItIsStored() {
        Chain deep = Stream.iterate(new Chain(null), Chain::new)
                .skip(200)
                .findFirst()
                .orElseThrow();
        for (Object value : List.of(deep, new Quoted("a"))) {
            Shape shape = new Shapes(Object.class).of(value.getClass());
            assertThrows(
                    IllegalArgumentException.class,
                    () -> Format.store(DefaultDataConverter.STANDARD_INSTANCE, "It", shape, value));
        }
    }

    record Names(Set<String> set, Map<String, String> map) {}

    @Test
    void aComparatorIsRefusedSinceItWouldBeLost() {
        Shape shape = new Shapes(Object.class).of(Names.class);
        Comparator<String> order = String.CASE_INSENSITIVE_ORDER;
        assertThrows(IllegalArgumentException.class, () -> shape.store(new Names(new TreeSet<>(order), Map.of())));
        assertThrows(IllegalArgumentException.class, () -> shape.store(new Names(Set.of(), new TreeMap<>(order))));
        assertComesBack(new Names(new TreeSet<>(Set.of("b", "a")), new TreeMap<>(Map.of("k", "v"))));
    }
}
