package cases;

import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import java.util.function.Supplier;
import support.Pause;
import support.Trace;

// Local classes that capture, used on both sides of a suspension.
public class CapturingLocalClasses<T> {
    private int seen = 3;
    private final T item;

    CapturingLocalClasses(T item) { this.item = item; }

    @Suspend <U> void body(Trace t, U other) {
        int base = Pause.at(10);
        class Adder {
            int add(int x) { return base + x + seen++; }
            Adder again() { return new Adder(); }
            T item() { return item; }
            U other() { return other; }
            @Override public boolean equals(Object o) { return o != null && o.getClass() == getClass(); }
            @Override public int hashCode() { return 0; }
        }
        Adder first = new Adder();
        int more = Pause.at(5);
        class Doubler extends Adder {
            @Override int add(int x) { return 2 * super.add(x) + more; }
        }
        t.log(first.add(Pause.at(1)), first.equals(new Adder()), new Doubler().add(1), first.again().item(), first.other());
        Supplier<Adder> make = Adder::new;
        Pause.here();
        t.log(make.get().add(2), new Adder() { @Override int add(int x) { return -super.add(x); } }.add(4));
        SuspendSupplier<Integer, RuntimeException> later = () -> new Doubler().add(Pause.at(7));
        t.log(later.get(), first.getClass().getSimpleName());
        for (int i = 0; i < 2; i++) {
            int turn = i;
            class PerTurn { public String toString() { return "turn " + turn; } }
            Pause.here();
            t.log(new PerTurn());
        }
    }

    @Suspend static void run(Trace t) { new CapturingLocalClasses<>("item").body(t, 2L); }
}
