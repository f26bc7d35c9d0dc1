package app;

import static dev.fermata.Coroutines.*;

import dev.fermata.annotation.Suspend;
import jakarta.persistence.*;

@Entity
public class Greeting {
    @Id
    long id = 1;

    String text;

    @Suspend
    public String greet() {
        delay(1);
        return text;
    }
}
