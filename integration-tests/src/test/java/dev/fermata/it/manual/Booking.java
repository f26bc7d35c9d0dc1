package dev.fermata.it.manual;

import dev.fermata.annotation.Step;
import dev.fermata.annotation.Undo;

/** The example in the Javadoc of {@link Step}. */
interface Booking {
    @Step("seat")
    String reserve(int row);

    @Undo("seat")
    void release(String seat);

    @Step
    String pay(String seat, String card);
}
