package dev.fermata.spring;

import static dev.fermata.Coroutines.delay;

import dev.fermata.Block;
import dev.fermata.annotation.Suspend;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

@EnableScheduling
class Chores {
    static final BlockingQueue<String> DONE = new LinkedBlockingQueue<>();

    @Scheduled(initialDelay = 1)
    Block<?, ?> tick() {
        return ChoresCoroutines.note("tick");
    }

    @EventListener
    Block<?, ?> hear(Integer event) {
        return ChoresCoroutines.note("event " + event);
    }

    @Suspend
    static void note(String what) {
        delay(1);
        DONE.add(what);
    }
}
