package bank;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;

/** Reaches a generated type through a field and a helper, and never names it. */
final class Teller {
    private Teller() {}

    @Suspend
    static Money fee() {
        Money nothing = Fees.blank().cents(0).currency("GBP").build();
        delay(1);
        return Fees.START.cents(5).currency(nothing.currency()).build();
    }
}
