package dev.fermata.demo.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class OrdersTest {
    @Test
    void oneOrderIsSentAndTheOtherLeavesTheBooksAsTheyWere() throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Orders.run(new PrintStream(output, true, UTF_8));

        // The price and the check run side by side, in either order.
        assertEquals(
                """
                An order for Lisbon
                    reserve teapot: reservation 1
                    charge 40: payment 2
                    ship Lisbon: parcel 3
                  Sent as parcel 3; 4 in stock, 40 taken
                An order for the Moon
                    reserve teapot: reservation 4
                    charge 40: payment 5
                    ship the Moon: no delivery to the Moon
                    refund payment 5: done
                    release reservation 4: done
                  Undone (no delivery to the Moon); 4 in stock, 40 taken
                """.lines().toList(),
                output.toString(UTF_8)
                        .lines()
                        .filter(line -> !line.matches(" +(price|check) .*"))
                        .toList());
    }
}
