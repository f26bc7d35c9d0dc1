package dev.fermata.temporal;

import static dev.fermata.Coroutines.awaitCancellation;

import dev.fermata.Channel;
import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Undo;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** A process whose input says what goes wrong. The recorded history is one of its runs. */
@Steps(inputs = "plan", result = "ticket", durable = true)
class Trip extends Booking<Trip.Seat> {
    record Seat(int row, Optional<String> meal) {}

    /** It can be rebuilt only by serialization. */
    static final class SoldOut extends Exception {
        private static final long serialVersionUID = 1;
        final int row;

        SoldOut(int row, Throwable cause) {
            super("Row " + row + " is sold out", cause);
            this.row = row;
        }
    }

    static final class Unstorable extends RuntimeException {
        private static final long serialVersionUID = 1;

        @SuppressWarnings("serial")
        final Object part = new Object();

        Unstorable() {
            super("no room");
        }
    }

    final Channel<String> begun = Channel.unlimited();

    @Override
    Seat choose() {
        return new Seat(7, Optional.of("fish"));
    }

    @Step
    String hotel(String plan) {
        if (plan.contains("late")) {
            begun.trySend("hotel");
            try {
                awaitCancellation();
            } catch (CancellationException e) {
                log.add("hotel finishes anyway");
            }
        }
        return plan.contains("huge") ? "x".repeat(3_000_000) : "room";
    }

    @Undo("hotel")
    void cancelHotel(String plan, String hotel) {
        log.add("cancelHotel " + hotel.length());
        if (plan.contains("stubborn")) {
            throw new Unstorable();
        }
    }

    @Step(with = "hotel")
    void car(String plan, Seat seat) throws SoldOut {
        if (plan.contains("sold")) {
            if (plan.contains("late")) {
                begun.receive();
            }
            throw new SoldOut(seat.row(), new Unstorable());
        }
    }

    @Step
    Map<Seat, String> ticket(Seat seat, String hotel) {
        return Map.of(seat, hotel);
    }
}
