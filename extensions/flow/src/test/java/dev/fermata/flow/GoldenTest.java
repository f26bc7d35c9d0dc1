package dev.fermata.flow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the machine of a loop over a flow with {@code src/test/golden}. {@code -Dgolden.update} rewrites that. */
@Tag("machines")
class GoldenTest {
    @Test
    void aLoopMatchesItsGoldenFile(@TempDir Path folder) throws IOException {
        Path golden = Path.of("src/test/golden/TotalsCoroutines.java");
        String[] arguments = {
            "-Xlint:all,-processing,-path",
            "-Werror",
            "-processor",
            "dev.fermata.processor.FermataProcessor",
            "-d",
            folder.toString(),
            "src/test/golden/Totals.java"
        };

        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments));
        String generated = Files.readString(folder.resolve("golden/TotalsCoroutines.java"));
        if (Boolean.getBoolean("golden.update")) {
            Files.writeString(golden, generated);
        }
        assertEquals(Files.readString(golden), generated);
    }
}
