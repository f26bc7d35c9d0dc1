package cases.refused;

import dev.fermata.annotation.Suspend;
import support.Pause;

// In the companion the method would be an overload, and would silently not be called.
public class OverrideTakesPrivateType {
    private record Part() {}

    static class Listener {
        void take(Part part) {}
    }

    @Suspend
    static Listener listener() {
        Pause.here();
        return new Listener() { // refused: fermata:unnameable-type
            void take(Part part) {}
        };
    }
}
