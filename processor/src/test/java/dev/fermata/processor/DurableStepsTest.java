package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A durable process may store only what comes back whole. */
class DurableStepsTest {
    private static Compilation compile(String type) {
        return Sources.compile("enum E { A } sealed interface Sealed { record One() implements Sealed {} }"
                + " record Box<T>(T item) {} record Loose(int n, Box<Object> box) {} record Tree(List<Tree> below) {}"
                + " record Growing<T>(Growing<List<T>> next) {} private record Secret() {}\n"
                + "@Steps(inputs = \"in\", durable = true) interface S { @Step " + type + " out(" + type + " in); }");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "long",
                "Character",
                "java.math.BigDecimal",
                "java.time.Instant",
                "Tree",
                "Map<Box<E>, Set<Optional<UUID>>>"
            })
    void theseAreStored(String type) throws IOException {
        assertTrue(Sources.companion(compile(type), "p.Foo_S").contains("wiring.step(\"out\", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Object                    | is of type java.lang.Object
            Number                    | is of type java.lang.Number
            byte[]                    | is of type byte[]
            java.time.ZonedDateTime   | is of type java.time.ZonedDateTime
            ArrayList<String>         | is of type java.util.ArrayList
            List<? extends E>         | an element of
            Map<Sealed, E>            | a key of
            List<Loose>               | the component Box.item is of type java.lang.Object
            Growing<E>                | nested in too many types
            Secret                    | must be able to name Secret
            """)
    void anythingElseIsAnErrorThatNamesThePart(String type, String words) {
        List<String> errors = compile(type).errors().stream()
                .map(error -> error.getMessage(Locale.ROOT))
                .toList();
        assertFalse(errors.isEmpty());
        errors.forEach(error -> assertTrue(error.startsWith("[fermata:steps]") && error.contains(words), error));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"interface S<T> { @Step void a(); }", "interface S { @Step float a(); @Step void b(double a); }"
            })
    void soIsAGenericTypeOrAValueThatWouldBeConverted(String type) {
        assertEquals(List.of("2 fermata:steps"), Sources.verdicts(Sources.compile("@Steps(durable = true) " + type)));
    }
}
