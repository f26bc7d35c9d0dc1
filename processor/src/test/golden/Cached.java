package golden;

import dev.fermata.annotation.Suspend;
import java.util.HashMap;
import java.util.Map;

final class Cached extends Catalog {
    final Map<String, String> titles = new HashMap<>();

    @Override
    @Suspend
    String title(String id) {
        String title = titles.get(id);
        if (title == null) {
            title = super.title(id);
            titles.put(id, title);
        }
        return title;
    }
}
