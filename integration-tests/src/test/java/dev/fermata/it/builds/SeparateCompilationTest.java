package dev.fermata.it.builds;

import static dev.fermata.it.builds.Project.IMPORTS;
import static dev.fermata.it.builds.Project.PROCESSOR;
import static dev.fermata.it.builds.Project.QUIET;
import static dev.fermata.it.builds.Project.RUNTIME;
import static dev.fermata.it.builds.Project.path;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that run with other classes than they were compiled with. */
@Timeout(120)
class SeparateCompilationTest {
    private static final String MAIN = """
            public static void main(String[] a) { System.out.println(runBlocking(AppCoroutines.run())); }""";

    private final Project project;

    SeparateCompilationTest(@TempDir Path folder) {
        project = new Project(folder);
    }

    /** Compiles classes of the package {@code p}, each given by its name, into the folder {@code classes}. */
    private void compile(String classes, String libraries, Map<String, String> types) throws Exception {
        List<String> sources = new ArrayList<>();
        for (Map.Entry<String, String> type : types.entrySet()) {
            sources.add(project.write(
                    classes + "-source/" + type.getKey() + ".java", "package p; " + IMPORTS + type.getValue()));
        }
        assertEquals(QUIET, project.javac(PROCESSOR, List.of("-cp", path(RUNTIME, libraries), "-d", classes), sources));
    }

    private String run(String... classes) throws Exception {
        return project.tool("java", "-cp", path(RUNTIME, path(classes)), "p.App")
                .orFail();
    }

    @Test
    void callsFollowALibraryThatGainsOrLosesAnOverride() throws Exception {
        String base = "public class Base { @Suspend public String name() { delay(1); return \"base\"; } }";
        String override = "@Override @Suspend public String name() { return \"middle>\" + super.name(); }";
        Map<String, String> app = Map.of("App", """
                class App extends Middle {
                    @Override @Suspend public String name() { return "app>" + super.name(); }
                    @Suspend static String run() { return new App().name() + " " + new Middle().name(); }
                """ + MAIN + "}");
        compile("without", ".", Map.of("Base", base, "Middle", "public class Middle extends Base {}"));
        compile("with", ".", Map.of("Base", base, "Middle", "public class Middle extends Base {" + override + "}"));
        compile("early", "without", app);
        compile("late", "with", app);

        for (String built : List.of("early", "late")) {
            assertEquals("app>base base", run("without", built), built);
            assertEquals("app>middle>base middle>base", run("with", built), built);
        }
    }

    @Test
    void stepsAreInheritedFromAJarThatHasNoNamesOfParameters() throws Exception {
        compile("library", ".", Map.of("Base", """
                @Steps(inputs = {"left", "right"}) public interface Base<T> {
                    @Step("sum") int add(int left, int right);
                    @Undo("sum") default void forget(int sum, int right) { System.out.println("forget " + sum + " " + right); }
                    @Step T show(int sum, int left);
                }"""));
        compile("app", "library", Map.of("App", """
                class App {
                    @Steps(inputs = {"right", "left"}) interface Own extends Base<String> {
                        @Step default String fail(String show) { throw new IllegalStateException(show); }
                    }
                    @Suspend static String run() {
                        try { return App_OwnCoroutines.perform(new Sums(), 1, 20); } catch (IllegalStateException e) { return e.getMessage(); }
                    }
                    static class Sums implements Own {
                        public int add(int a, int b) { return a - b; }
                        public String show(int a, int b) { return a + " from " + b; }
                    }
                """ + MAIN + "}"));

        assertEquals(
                List.of("forget 19 1", "19 from 20"),
                run("library", "app").lines().toList());
    }

    @Test
    void anInheritedStepWhoseTypeIsHiddenIsRefusedByName() throws Exception {
        compile("library", ".", Map.of("Base", """
                public abstract class Base { static class Secret {} @Step public Secret open() { return null; } }"""));
        String source = project.write("Own.java", IMPORTS + "@Steps class Own extends p.Base {}");

        String output = project.javac("-cp", path(RUNTIME, "library"), source).output();

        assertTrue(
                output.contains("The step open of Base takes, gives or throws a type") && output.endsWith("1 error"),
                output);
    }

    @Test
    void anAbsentOptionalDependencyIsNotLoaded() throws Exception {
        compile("optional", ".", Map.of("Metrics", "public class Metrics {}"));
        compile("app", "optional", Map.of("App", """
                class App {
                    interface Store<K> { @Suspend String load(K key); }
                    static class Disk implements Store<String> {
                        @Override @Suspend public String load(String key) { delay(1); return key + secret(); }
                        @Suspend public String load(Metrics metrics) { delay(1); return "measured"; }
                        public java.util.List<Metrics> all(Metrics first) { return java.util.List.of(first); }
                        private String secret() { return "!"; }
                    }
                    @Suspend static String run() { Store<String> store = new Disk(); return store.load("loaded"); }
                """ + MAIN + "}"));

        assertEquals("loaded!", run("app"));
    }

    @Test
    void aPrivateMemberOfAnAbsentTypeFailsOnlyWhereItIsUsed() throws Exception {
        compile(
                "optional",
                ".",
                Map.of("Metrics", "public class Metrics { public static Metrics open() { return new Metrics(); } }"));
        compile("app", "optional", Map.of("App", """
                class App {
                    private Metrics metrics;
                    private String name = "app";
                    private Metrics open() { return Metrics.open(); }
                    @Suspend String name(boolean measured) { delay(1); if (measured) metrics = open(); return name; }
                    @Suspend static String run() {
                        String name = new App().name(false);
                        try { return new App().name(true); } catch (NoClassDefFoundError e) { return name + " " + e.getMessage(); }
                    }
                """ + MAIN + "}"));

        assertEquals("app p/Metrics", run("app"));
        assertEquals("app", run("app", "optional"));
    }

    @Test
    void aLibraryClassWhoseAnnotationsAreAbsentCanBeSubclassed() throws Exception {
        compile("optional", ".", Map.of("Maybe", """
                @java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE) public @interface Maybe {}"""));
        compile("api", ".", Map.of("Listener", "public interface Listener<T> { @Deprecated String on(T value); }"));
        compile("library", path("optional", "api"), Map.of("Adapter", """
                public abstract class Adapter<T> implements Listener<T> {
                    @Override @Deprecated public final String on(@Maybe T value) { return hook(value); }
                    protected abstract String hook(T value);
                    public String fire(T value) { return hook(value); }
                }"""));
        compile("app", path("api", "library"), Map.of("App", """
                class App {
                    @Suspend static String run() {
                        var adapter = new Adapter<String>() { @Override protected String hook(String s) { return s + "!"; } };
                        delay(1);
                        return adapter.fire("heard");
                    }
                """ + MAIN + "}"));

        assertEquals("heard!", run("api", "library", "app"));
    }

    @Test
    void aBuildWithoutTheProcessorIsNamedAsTheCause() throws Exception {
        String source = project.write("p/App.java", "package p; " + IMPORTS + """
                class App { @Suspend static void nap() { delay(1); } public static void main(String[] a) { nap(); } }""");
        assertEquals(QUIET, project.tool("javac", "-proc:none", "-cp", RUNTIME, "-d", "app", source));

        String output =
                project.tool("java", "-cp", path(RUNTIME, "app"), "p.App").output();

        assertTrue(
                output.contains("App.nap ran as written, and was called by App.main in a build without the processor"),
                output);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 999})
    void aCompanionOfAnotherVersionSaysToCompileItAgain(int version) throws Exception {
        compile("app", ".", Map.of("App", "class App { @Suspend static int run() { return 1; }" + MAIN + "}"));
        String companion = "generated/p/AppCoroutines.java";
        project.write(
                companion,
                Files.readString(project.folder.resolve(companion))
                        .replaceFirst("requireRuntimeVersion\\(\\d+\\)", "requireRuntimeVersion(" + version + ")"));
        assertEquals(QUIET, project.tool("javac", "-proc:none", "-cp", path(RUNTIME, "app"), "-d", "app", companion));

        String output =
                project.tool("java", "-cp", path(RUNTIME, "app"), "p.App").output();

        assertTrue(
                output.matches("(?s).*LinkageError: p.AppCoroutines, from \\S*/app/, follows version " + version
                        + " .* Compile it again.*"),
                output);
    }

    @Test
    void aMissingRuntimeIsNamedAsTheOnlyError() throws Exception {
        String source =
                project.write("App.java", "class App { @dev.fermata.annotation.Suspend int one() { return 1; } }");

        String output = project.javac("-cp", Project.jar("annotations"), source).output();

        assertTrue(output.contains("[fermata:no-runtime]") && output.endsWith("1 error"), output);
    }

    @Test
    void theMostParametersOfTheUnnamedPackageReachAnOverrideAndItsSuper() throws Exception {
        String names = IntStream.range(0, 248).mapToObj(i -> ", p" + i).collect(joining());
        String source = project.write(
                "App.java", IMPORTS + """
                class App {
                    @Suspend int sum(Key key%1$s) { delay(1); return p0 + p247; }
                    static class Twice extends App {
                        @Override @Suspend int sum(Key key%1$s) { return 2 * super.sum(key%2$s); }
                    }
                    public static void main(String[] a) {
                        int total = 0;
                        for (int i = 0; i < 110; i++) total += runBlocking(AppCoroutines.sum(new Twice(), new Key()%3$s));
                        System.out.println(total);
                    }
                }""".formatted(names.replace("p", "int p"), names, ", 1".repeat(248)));
        assertEquals(
                QUIET, project.javac("-cp", RUNTIME, "-d", "app", source, project.write("Key.java", "class Key {}")));

        for (boolean asWritten : List.of(false, true)) {
            String output = project.tool("java", "-Dfermata.asWritten=" + asWritten, "-cp", path(RUNTIME, "app"), "App")
                    .orFail();
            assertTrue(output.endsWith("440"), output);
        }
    }

    @Test
    void aPluginWhoseOverrideWasCalledOftenCanBeUnloaded() throws Exception {
        compile("app", ".", Map.of("Task", "public interface Task { @Suspend int run(); }", "App", """
                class App {
                    static java.lang.ref.Reference<?> use() throws Exception {
                        try (var loader = new java.net.URLClassLoader(new java.net.URL[] {new java.io.File("plugin").toURI().toURL()})) {
                            Task task = (Task) loader.loadClass("p.Plugin").getConstructor().newInstance();
                            for (int i = 0; i < 500; i++) runBlocking(TaskCoroutines.run(task));
                            return new java.lang.ref.WeakReference<>(loader);
                        }
                    }
                    public static void main(String[] a) throws Exception {
                        var loader = use();
                        for (int i = 0; i < 10 && loader.get() != null; i++) System.gc();
                        System.out.println(loader.get());
                    }
                }"""));
        compile("plugin", "app", Map.of("Plugin", """
                public class Plugin implements Task {
                    public Plugin() {}
                    @Override @Suspend public int run() { yieldNow(); return 1; }
                }"""));

        assertEquals("null", run("app"));
    }
}
