package cases;

import dev.fermata.annotation.Step;
import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// Steps that take and give a private record.
public class PrivateTypesInSteps {
    private record Order(int size) {}

    abstract static class Process {
        @Step("order")
        Order take(int size) {
            return new Order(Pause.at(size));
        }

        @Step
        String ship(Order order) {
            return Pause.at(order).toString();
        }

        @Suspend
        String all(int size) {
            return ship(take(size));
        }

        Object all(int size, dev.fermata.core.Continuation<? super String> completion) {
            return PrivateTypesInSteps_ProcessCoroutines.run(this, size, completion);
        }
    }

    @Suspend
    static void run(Trace t) {
        t.log(new Process() {}.all(2));
    }
}
