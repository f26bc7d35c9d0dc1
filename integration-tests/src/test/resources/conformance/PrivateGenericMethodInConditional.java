package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// A private method that returns its class's type variable is a numeric operand of a conditional.
public class PrivateGenericMethodInConditional <T> {
    private final T value;
    PrivateGenericMethodInConditional(T value) { this.value = value; }
    private T get() { return value; }
    private <U> U same(U u) { return u; }

    @Suspend
    static void run(Trace t) throws Throwable {
        PrivateGenericMethodInConditional<Integer> box = new PrivateGenericMethodInConditional<>(1);
        Pause.here();
        Object result = t != null ? box.get() : 2.0;
        Object generic = t != null ? (box.<Integer>same(1)) : 2.0;
        t.log(result, generic);
    }
}
