package fees;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class FeesTest {
    @Test
    @Suspend
    void aSmallAmountPaysTwoPercent() {
        assertEquals(4, new Fees().of(200));
    }
}
