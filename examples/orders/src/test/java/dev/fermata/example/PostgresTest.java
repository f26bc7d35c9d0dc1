package dev.fermata.example;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.springframework.util.FileSystemUtils;

/** Starts a PostgreSQL of its own, from the programs in the folder {@code -Dpostgres}. */
@Tag("slow")
class PostgresTest extends Transactions {
    private Path folder;

    @Override
    String database() throws Exception {
        folder = Files.createTempDirectory("orders");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run("initdb", "--auth=trust", "--username=orders", "--no-sync");
        run("pg_ctl", "start", "--wait", "--log=log", "-o", "-h 127.0.0.1 -F -k '' -p " + port);
        return "r2dbc:postgresql://orders@127.0.0.1:" + port + "/postgres";
    }

    @Override
    void stopDatabase() throws Exception {
        run("pg_ctl", "stop", "--mode=immediate");
        FileSystemUtils.deleteRecursively(folder);
    }

    private void run(String program, String... arguments) throws Exception {
        // The server refuses to run as root.
        List<String> command = new ArrayList<>(
                System.getProperty("user.name").equals("root") ? List.of("runuser", "-u", "nobody", "--") : List.of());
        command.add(Path.of(requireNonNull(System.getProperty("postgres"), "-Dpostgres"), program)
                .toString());
        command.add("--pgdata=" + folder.resolve("data"));
        command.addAll(List.of(arguments));
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        int status = process.waitFor();
        assertEquals(0, status, Files.readString(output));
    }
}
