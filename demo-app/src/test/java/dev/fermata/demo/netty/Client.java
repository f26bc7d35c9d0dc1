package dev.fermata.demo.netty;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** A blocking client. As a program it is a crowd of them, since both ends in one process take twice the files. */
final class Client implements AutoCloseable {
    private final Socket socket;
    private final BufferedReader in;

    Client(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8), 64);
    }

    String hear() throws IOException {
        return in.readLine();
    }

    void say(String lines) throws IOException {
        socket.getOutputStream().write((lines + "\n").getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    /** Takes a port and a count. Prints how many were told to stay on the line, and leaves when its input ends. */
    public static void main(String[] arguments) throws IOException {
        List<Client> crowd = new ArrayList<>();
        for (int i = Integer.parseInt(arguments[1]); i > 0; i--) {
            Client client = new Client(Integer.parseInt(arguments[0]));
            client.hear();
            client.say("tea\n3600");
            crowd.add(client);
        }
        int waiting = 0;
        for (Client client : crowd) {
            client.hear();
            waiting += client.hear().equals("Stay on the line.") ? 1 : 0;
        }
        System.out.println(waiting);
        System.in.readAllBytes();
        for (Client client : crowd) {
            client.close();
        }
    }
}
