package golden;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;

class Catalog {
    @Suspend
    String title(String id) {
        delay(100);
        return "Item " + id;
    }
}
