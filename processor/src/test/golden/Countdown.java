package golden;

import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;

final class Countdown {
    @Generator
    static void calls(String prefix, int from, Yielder<String> out) {
        for (int n = from; n > 0; n--) {
            out.emit(prefix + n);
        }
    }
}
