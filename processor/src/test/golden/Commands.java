package golden;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;

final class Commands {
    @Suspend
    static int run(String command, int count) {
        switch (command) {
            case "wait" -> {
                delay(1_000);
                count++;
            }
            case "reset" -> count = 0;
            default -> throw new IllegalArgumentException("$" + command);
        }
        return count;
    }
}
