package dev.fermata.demo.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DurableOrdersTest {
    @Test
    void theManualShowsWhatItPrints() throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        DurableOrders.run(
                requireNonNull(System.getProperty("temporal"), "-Dtemporal"), new PrintStream(output, true, UTF_8));

        // The price and the check run side by side, in either order.
        String shown = output.toString(UTF_8).replaceAll("(?m)^ +(price|check) .*\\R", "");
        assertTrue(Files.readString(Path.of("../docs/temporal.md")).contains("```text\n" + shown + "```"), shown);
    }
}
