package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.JavaFileObject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares generated code with the files in {@code src/test/golden}. {@code -Dgolden.update} rewrites those. */
class GoldenTest {
    private static final Path GOLDEN = Path.of("src/test/golden");

    private static String generate(String name, String source) throws IOException {
        // The superclass of Cached.
        JavaFileObject catalog =
                JavaFileObjects.forSourceString("golden.Catalog", Files.readString(GOLDEN.resolve("Catalog.java")));
        Compilation compilation = Sources.compile(JavaFileObjects.forSourceString("golden." + name, source), catalog);
        assertEquals(
                Map.of("SignIn", List.of("7 fermata:step-wiring"), "CleanUp", List.of("24 fermata:cancellable-finally"))
                        .getOrDefault(name, List.of()),
                Sources.verdicts(compilation));
        return Sources.generated(compilation, "golden." + name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Greeter", "Retry", "CleanUp", "Commands", "FanOut", "SignIn", "Countdown", "Checkout", "Cached"
            })
    void matchesItsGoldenFileHoweverTheSourceWasSaved(String name) throws IOException {
        String source = Files.readString(GOLDEN.resolve(name + ".java"));
        Path golden = GOLDEN.resolve(name + "Coroutines.java");
        String generated = generate(name, source);
        if (Boolean.getBoolean("golden.update")) {
            Files.writeString(golden, generated);
        }
        assertEquals(Files.readString(golden), generated);
        assertEquals(generated, generate(name, source.replace("    ", "\t").replace("\n", "\r\n")));
    }
}
