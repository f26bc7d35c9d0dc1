package dev.fermata.it.manual;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;
import java.io.IOException;

abstract class Login {
    record User(String name) {}

    @Suspend
    abstract User logIn(String id, String password) throws IOException;

    @Suspend
    abstract long save(User user);

    @Suspend
    long loginUser(String id, String password) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return save(logIn(id, password));
            } catch (IOException e) {
                if (attempt == 3) throw e;
                delay(100L * attempt);
            }
        }
    }
}
