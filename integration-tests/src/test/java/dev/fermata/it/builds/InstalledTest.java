package dev.fermata.it.builds;

import static dev.fermata.it.builds.Project.IMPORTS;
import static dev.fermata.it.builds.Project.QUIET;
import static dev.fermata.it.builds.Project.REPOSITORY;
import static dev.fermata.it.builds.Project.RUNTIME;
import static dev.fermata.it.builds.Project.contents;
import static dev.fermata.it.builds.Project.jar;
import static dev.fermata.it.builds.Project.path;
import static dev.fermata.it.builds.Project.setting;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Installs Fermata from a fresh copy of its sources, and builds users' projects with Maven, Gradle and an editor. */
@Tag("slow")
@Timeout(900)
class InstalledTest {
    private static final String GREETER = "src/main/java/hello/Greeter.java";
    private static final String NAMES = "src/main/java/hello/Names.java";

    @TempDir
    static Path clone;

    @TempDir
    Path folder;

    @BeforeAll
    static void install() throws Exception {
        try (Stream<Path> files = Files.walk(REPOSITORY)) {
            for (Path file : files.map(REPOSITORY::relativize)
                    .filter(InstalledTest::isSource)
                    .toList()) {
                Files.createDirectories(clone.resolve(file).getParent());
                Files.copy(REPOSITORY.resolve(file), clone.resolve(file));
            }
        }
        new Project(clone).maven("install", "-DskipTests").orFail();
    }

    private static boolean isSource(Path file) {
        return !file.startsWith(".git")
                && IntStream.range(0, file.getNameCount())
                        .noneMatch(i -> file.getName(i).endsWith("target"))
                && Files.isRegularFile(REPOSITORY.resolve(file));
    }

    @AfterAll
    static void stopGradle() throws Exception {
        BuildTool.GRADLE.build(new Project(clone, setting("jdk21")), "--stop").orFail();
    }

    @ParameterizedTest
    @CsvSource({"annotations,annotation/Suspend", "runtime,Coroutines", "processor,processor/FermataProcessor"})
    void jarsAreReproducibleAndComeWithSourcesAndJavadoc(String module, String type) throws IOException {
        for (String[] kind : new String[][] {{"", ".class"}, {"-sources", ".java"}, {"-javadoc", ".html"}}) {
            Path ours = Path.of(jar(module).replaceFirst("\\.jar$", kind[0] + ".jar"));
            Path fresh = clone.resolve(REPOSITORY.relativize(ours));
            assertEquals(-1, Files.mismatch(ours, fresh), ours::toString);
            try (ZipFile zip = new ZipFile(fresh.toFile())) {
                assertTrue(
                        zip.stream().anyMatch(entry -> entry.getName().endsWith("dev/fermata/" + type + kind[1])),
                        fresh::toString);
            }
        }
    }

    /** The last line that a program prints, after whatever its framework logs. */
    private static String lastLine(Project project, String... arguments) throws Exception {
        return project.tool("java", arguments).output().replaceFirst("(?s).*\n", "");
    }

    @Test
    void anEditorRunsWhatItShowsAndMavenReplacesThat() throws Exception {
        Project project = new Project(folder, setting("jdk21"));
        project.adopt("editor");
        String source = "src/main/java/shop/Shop.java";
        String classes = path(EclipseCompilerTest.LIBRARIES, "target/classes");
        project.maven("compile").orFail();
        project.edit(source, "edition one", "edition two");

        project.run(
                        Path.of("build-in-editor").toAbsolutePath().toString(),
                        setting("jdtls").toString(),
                        ".")
                .orFail();
        String inEditor = project.tool("java", "-cp", classes, "shop.Shop").orFail();
        project.maven("compile").orFail();

        String expected = EclipseCompilerTest.SHOP.replace("edition one", "edition two");
        assertTrue(inEditor.contains(EclipseCompilerTest.NOTICE) && inEditor.endsWith(expected), inEditor);
        assertEquals(expected, project.tool("java", "-cp", classes, "shop.Shop").orFail());
    }

    @Test
    void proxiesOfRealFrameworksWorkAndWovenClassesAreRefused() throws Exception {
        Project project = new Project(folder);
        project.adopt("frameworks");
        project.maven("compile", "dependency:copy-dependencies").orFail();
        String libraries = "target/dependency/*";
        String classes = path("target/classes", libraries);

        for (String framework : List.of("Micronaut", "Guice", "Weld", "Hibernate")) {
            String output =
                    project.tool("java", "-cp", classes, "app.With" + framework).orFail();
            assertTrue(output.lines().anyMatch("hello!"::equals) && output.contains("holds a thread"), output);
        }

        String refusals = "Checked.open woven by AspectJ, Wrapped.open woven by AspectJ, runs";
        assertEquals("runs, runs, runs", lastLine(project, "-cp", classes, "app.WithAspectJ"));
        assertEquals(
                refusals,
                lastLine(project, "-javaagent:target/dependency/aspectjweaver.jar", "-cp", classes, "app.WithAspectJ"));
        project.maven("dependency:build-classpath", "-Dmdep.outputFile=path").orFail();
        String all = Files.readString(folder.resolve("path"));
        project.tool(
                        "java",
                        "-cp",
                        "target/dependency/aspectjtools.jar",
                        "org.aspectj.tools.ajc.Main",
                        "-17",
                        "-Xlint:ignore",
                        "-inpath",
                        "target/classes",
                        "-cp",
                        all,
                        "-d",
                        "woven")
                .orFail();
        assertEquals(refusals, lastLine(project, "-cp", path("woven", libraries), "app.WithAspectJ"));

        project.tool("java", "-cp", classes, "app.WithHibernate", "target/classes/app/Greeting.class")
                .orFail();
        String output =
                project.tool("java", "-cp", classes, "app.WithHibernate").output();
        assertTrue(output.contains("app.Greeting is woven by Hibernate's bytecode enhancement"), output);
    }

    @ParameterizedTest
    @EnumSource
    void everyRebuildEqualsACleanBuild(BuildTool tool) throws Exception {
        Project project = new Project(Files.createDirectory(folder.resolve("mon projet é")), setting("jdk21"));
        project.adopt("hello");
        rebuild(tool, project, "Hello, Ada!", "GreeterCoroutines");

        project.write(NAMES, "package hello; " + IMPORTS + """
                class Names {
                    static final String MARK = "?";
                    static String full(String name) { return name + " Byron"; }
                }""");
        project.edit(GREETER, "\" + name", "\" + Names.full(name) + Names.MARK");
        rebuild(tool, project, "Hello, Ada Byron?!", "GreeterCoroutines");

        project.edit(GREETER, "\"Hello, ", "\"Dear ");
        rebuild(tool, project, "Dear Ada Byron?!", "GreeterCoroutines");

        // From here on the caller's file stays as it is, and its machine must change all the same.
        project.edit(
                NAMES, "static String full(String name) {", "@Suspend static String full(String name) { delay(1);");
        rebuild(tool, project, "Dear Ada Byron?!", "GreeterCoroutines", "NamesCoroutines");

        project.edit(NAMES, "\"?\"", "\".\"");
        project.edit(NAMES, "Byron", "King");
        rebuild(tool, project, "Dear Ada King.!", "GreeterCoroutines", "NamesCoroutines");

        project.edit(
                NAMES, "@Suspend static String full(String name) { delay(1);", "static String full(String name) {");
        rebuild(tool, project, "Dear Ada King.!", "GreeterCoroutines");

        project.edit(GREETER, "@Suspend", "");
        project.edit(GREETER, "runBlocking(GreeterCoroutines.greet(\"Ada\"))", "greet(\"Ada\")");
        Project.Run refused = tool.build(project);
        assertTrue(refused.status() != 0 && refused.output().contains("[fermata:plain-call]"), refused.output());

        project.edit(GREETER, "delay(100);", "");
        rebuild(tool, project, "Dear Ada King.!");
    }

    @ParameterizedTest
    @EnumSource
    void coverageMissesExactlyTheUntestedBranch(BuildTool tool) throws Exception {
        Project project = new Project(folder);
        project.adopt("coverage");
        if (tool == BuildTool.GRADLE) {
            // Gradle runs offline, on what Maven has fetched.
            for (String jar : List.of("org.jacoco:org.jacoco.ant:0.8.15", "org.jacoco:org.jacoco.agent:0.8.15")) {
                project.maven("org.apache.maven.plugins:maven-dependency-plugin:3.11.0:get", "-Dartifact=" + jar)
                        .orFail();
            }
        }
        tool.build(project, tool == BuildTool.MAVEN ? "verify" : "check").orFail();

        String report = Files.readString(folder.resolve(
                tool == BuildTool.MAVEN
                        ? "target/site/jacoco/jacoco.xml"
                        : "build/reports/jacoco/test/jacocoTestReport.xml"));
        List<String> source = Files.readAllLines(folder.resolve("src/main/java/fees/Fees.java"));
        assertEquals(
                List.of(
                        "if (amount > 1000) { has 1 of its branches missed",
                        "delay(500); // untested is missed",
                        "return 0; // untested is missed"),
                Pattern.compile("<line nr=\"(\\d+)\" mi=\"(\\d+)\" ci=\"\\d+\" mb=\"(\\d+)\"")
                        .matcher(report)
                        .results()
                        .filter(line -> !(line.group(2) + line.group(3)).equals("00"))
                        .map(line ->
                                source.get(Integer.parseInt(line.group(1)) - 1).strip()
                                        + (line.group(2).equals("0")
                                                ? " has " + line.group(3) + " of its branches missed"
                                                : " is missed"))
                        .toList());
        assertFalse(report.contains("Coroutines"), report);
    }

    private void rebuild(BuildTool tool, Project project, String greeting, String... companions) throws Exception {
        assertEquals(QUIET, tool.build(project));
        assertEquals(
                greeting,
                project.tool("java", "-cp", path(RUNTIME, tool.classes), "hello.Greeter")
                        .orFail());
        assertEquals(
                Stream.of(companions).map(name -> "hello/" + name + ".java").toList(),
                List.copyOf(contents(project.folder.resolve(tool.generated)).keySet()));

        Project clean = new Project(Files.createTempDirectory(folder, "clean"), setting("jdk21"));
        clean.adopt("hello");
        for (String source : contents(project.folder.resolve("src")).keySet()) {
            clean.write(
                    "src/" + source,
                    Files.readString(project.folder.resolve("src").resolve(source)));
        }
        assertEquals(QUIET, tool.build(clean));
        for (String output : List.of(tool.generated, tool.classes)) {
            assertEquals(contents(clean.folder.resolve(output)), contents(project.folder.resolve(output)), output);
        }
    }
}
