package library;

import static dev.fermata.Coroutines.*;

import dev.fermata.annotation.Suspend;
import java.io.IOException;

public interface Store<T> {
    @Suspend
    T load(String key) throws IOException;

    @Suspend
    default String describe(String key) throws IOException {
        delay(1);
        return key + "=" + load(key);
    }
}
