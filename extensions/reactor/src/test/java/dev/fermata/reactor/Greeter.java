package dev.fermata.reactor;

import static dev.fermata.reactor.Reactive.awaitMono;

import dev.fermata.annotation.Suspend;
import reactor.core.publisher.Mono;

/** The example in the Javadoc of {@link Reactive}. */
record Greeter(Users users) {
    interface Users {
        Mono<String> nameOf(long id);
    }

    @Suspend
    String greet(long id) {
        return "Hello, " + awaitMono(users.nameOf(id));
    }
}
