package dev.fermata.temporal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.Block;
import dev.fermata.Wiring;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/** Steps that a test writes and compiles, in the package {@code p}. */
final class Compiled {
    private static final String HEAD = "package p; import dev.fermata.annotation.*; import dev.fermata.temporal.*;"
            + " import java.io.IOException; ";

    private final ClassLoader loader;

    /** The classes that are in {@code folder} already. */
    Compiled(Path folder) throws IOException {
        loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, Compiled.class.getClassLoader());
    }

    static Compiled of(Path folder, Map<String, String> sources) throws IOException {
        String path = System.getProperty("java.class.path");
        List<String> arguments = new ArrayList<>(List.of("-d", folder.toString(), "-cp", path, "-processorpath", path));
        Files.createDirectories(folder);
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(folder.resolve(source.getKey() + ".java"), HEAD + source.getValue())
                    .toString());
        }
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)));
        return new Compiled(folder);
    }

    @SuppressWarnings("unchecked")
    DurableSteps<Object, Object, Throwable> on(WorkflowClient client, String name) throws ReflectiveOperationException {
        Object wiring =
                loader.loadClass("p." + name + "Coroutines").getMethod("wiring").invoke(null);
        return DurableSteps.on(client, (Wiring<Object, Object, Throwable>) wiring)
                .withHeartbeatTimeout(Duration.ofSeconds(2));
    }

    DurableWorker serve(WorkflowClient client, String name) throws ReflectiveOperationException {
        return on(client, name).serve(instance(name));
    }

    /** A run in this process. */
    Block<?, ?> run(String name, Object input) throws ReflectiveOperationException {
        Object steps = instance(name);
        return (Block<?, ?>) loader.loadClass("p." + name + "Coroutines")
                .getMethod("run", steps.getClass(), input.getClass())
                .invoke(null, steps, input);
    }

    private Object instance(String name) throws ReflectiveOperationException {
        return loader.loadClass("p." + name).getConstructor().newInstance();
    }
}
