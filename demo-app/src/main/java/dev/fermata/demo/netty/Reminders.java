package dev.fermata.demo.netty;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.time.Duration;

/** Asks a client what to remind it of and when, waits that long, and tells it. */
public final class Reminders implements Handler {
    Reminders() {}

    /** Serves until the JVM is stopped. */
    public static void main(String[] arguments) {
        LineServer server = new LineServer(new Reminders());
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        System.out.println("Listening. Try: nc localhost " + server.port());
    }

    @Override
    @Suspend
    public void serve(Connection client) throws IOException {
        client.writeLine("Remind you of what?");
        String subject = client.readLine();
        client.writeLine("In how many seconds?");
        String seconds = client.readLine().strip();
        while (!seconds.matches("[0-9]{1,9}")) {
            client.writeLine("Give a whole number below a billion.");
            seconds = client.readLine().strip();
        }
        client.writeLine("Stay on the line.");
        delay(Duration.ofSeconds(Long.parseLong(seconds)));
        client.writeLine("Remember: " + subject);
    }
}
