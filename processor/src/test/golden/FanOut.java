package golden;

import static dev.fermata.Coroutines.delay;

import dev.fermata.CoroutineScope;
import dev.fermata.annotation.Suspend;
import java.util.List;

final class FanOut {
    @Suspend
    static void greetAll(CoroutineScope scope, List<String> names) {
        for (String name : names) {
            scope.launch(() -> {
                delay(100);
                System.out.println(name);
            });
        }
    }
}
