package dev.fermata.it.builds;

import static dev.fermata.it.builds.Project.IMPORTS;
import static dev.fermata.it.builds.Project.QUIET;
import static dev.fermata.it.builds.Project.RUNTIME;
import static dev.fermata.it.builds.Project.path;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plain {@code javac} and {@code java} with the packaged jars, from outside. */
@Timeout(120)
class PackagedJarsTest {
    private final Project project;

    PackagedJarsTest(@TempDir Path folder) {
        project = new Project(folder);
    }

    private String library() throws IOException {
        return project.write("lib/api/Source.java", "package api; " + IMPORTS + """
                public abstract class Source<T> {
                    protected Source() {}
                    @Suspend protected abstract T next();
                    @Suspend public String twice() { return "" + next() + next(); }
                }""");
    }

    private String application() throws IOException {
        return project.write("app/impl/Counter.java", "package impl; " + IMPORTS + """
                final class Counter extends api.Source<Integer> {
                    private int count;
                    @Override @Suspend protected Integer next() { delay(1); return ++count; }
                    @Override @Suspend public String twice() { return super.twice() + "!"; }
                    public static void main(String[] a) { System.out.println(runBlocking(api.SourceCoroutines.twice(new Counter()))); }
                }""");
    }

    @Test
    void anOverrideInAnotherJarIsReached() throws Exception {
        assertEquals(QUIET, project.javac("--release", "17", "-cp", RUNTIME, "-d", "lib-classes", library()));
        assertEquals(QUIET, project.tool("jar", "cf", "a lib.jar", "-C", "lib-classes", "."));
        assertEquals(QUIET, project.javac("-cp", path(RUNTIME, "a lib.jar"), "-d", "out", application()));
        assertEquals(
                new Project.Run(0, "12!"),
                project.tool("java", "-cp", path(RUNTIME, "a lib.jar", "out"), "impl.Counter"));
    }

    @Test
    void modulesNeedNoOpens() throws Exception {
        String lib =
                project.write("lib/module-info.java", "module lib { requires transitive dev.fermata; exports api; }");
        String app = project.write("app/module-info.java", "module app { requires lib; }");
        assertEquals(QUIET, project.javac("-p", RUNTIME, "-d", "lib-classes", lib, library()));
        assertEquals(QUIET, project.javac("-p", path(RUNTIME, "lib-classes"), "-d", "out", app, application()));
        assertEquals(
                new Project.Run(0, "12!"),
                project.tool("java", "-p", path(RUNTIME, "lib-classes", "out"), "-m", "app/impl.Counter"));
    }

    @Test
    void aLibraryBuiltWithoutTheProcessorIsNamed() throws Exception {
        assertEquals(QUIET, project.javac("-proc:none", "-cp", RUNTIME, "-d", "lib-classes", library()));
        String caller = project.write(
                "app/Caller.java",
                IMPORTS + "class Caller { @Suspend String m(api.Source<?> s) { return s.twice(); } }");
        assertTrue(project.javac("-cp", path(RUNTIME, "lib-classes"), "-d", "out", caller)
                .output()
                .contains("[fermata:no-companion] Source.twice has no state machine"));
    }

    @Test
    void aPlainCallIsRefusedWhereNoAnnotationStartsTheProcessor() throws Exception {
        Project.Run run = project.javac(
                "-cp",
                RUNTIME,
                "-d",
                "out",
                project.write("app/Plain.java", IMPORTS + "class Plain { void m() { delay(1); } }"));
        assertEquals(1, run.status());
        assertTrue(
                run.output().contains("Plain.java:2: error: [fermata:plain-call]")
                        && run.output().endsWith("1 error"),
                run.output());
    }

    @Test
    void withoutTheProcessorTheFirstSuspensionNamesTheCure() throws Exception {
        String source = project.write("Bare.java", IMPORTS + """
                class Bare {
                    @Suspend static void nap() { delay(3_600_000); }
                    public static void main(String[] a) { try { nap(); } catch (Exception e) { System.out.println("hidden"); } }
                }""");
        assertEquals(QUIET, project.tool("javac", "-cp", RUNTIME, "-d", "out", source));
        Project.Run run = project.tool("java", "-cp", path(RUNTIME, "out"), "Bare");
        assertEquals(1, run.status());
        assertTrue(
                run.output().contains("delay was reached without its state machine")
                        && run.output().contains("fermata-processor on the annotation processor path"),
                run.output());
    }

    @Test
    void namesAndPathsMayHaveSpacesAndAnyLetters() throws Exception {
        Project odd = new Project(Files.createDirectory(project.folder.resolve("mes [projets é] #1 100% %41!")));
        String helper = odd.write(
                "lib src/maß/Maß.java", "package maß; public class Maß { public static int eins() { return 1; } }");
        String other = odd.write(
                "lib src/maß/Zwei.java", "package maß; public class Zwei { public static int zwei() { return 2; } }");
        assertEquals(QUIET, odd.tool("javac", "-d", "lib 類", helper));
        assertEquals(QUIET, odd.tool("javac", "-d", "zwei", other));
        assertEquals(QUIET, odd.tool("jar", "cf", "zwei é+.jar", "-C", "zwei", "."));
        String source = odd.write("la source/größe/Größe.java", "package größe; " + IMPORTS + """
                class Größe {
                    @Suspend static int 合計() { int π = maß.Maß.eins(); delay(1); return π + maß.Zwei.zwei(); }
                    public static void main(String[] a) { System.out.println(runBlocking(GrößeCoroutines.合計())); }
                }""");
        String libraries = path(RUNTIME, "lib 類", "zwei é+.jar");
        assertEquals(QUIET, odd.javac("-cp", libraries, "-d", "out put", source));
        assertEquals(new Project.Run(0, "3"), odd.tool("java", "-cp", path(libraries, "out put"), "größe.Größe"));
    }

    @Test
    void aChainOfElseIfThatPlainJavacTakesCompilesAndRuns() throws Exception {
        String chain = IntStream.rangeClosed(1, 900)
                .mapToObj(i -> "if (x == " + i + ") { x = -" + i + "; } else\n")
                .collect(Collectors.joining());
        String source = project.write("Chain.java", IMPORTS + """
                class Chain {
                    public static void main(String[] a) { System.out.println(runBlocking(ChainCoroutines.pick(899))); }
                    @Suspend static int pick(int x) { delay(1);
                """ + chain + "{ x = 0; } return x; } }");
        assertEquals(
                QUIET, project.tool("javac", "-processorpath", Project.PROCESSOR, "-cp", RUNTIME, "-d", "out", source));
        assertEquals(new Project.Run(0, "-899"), project.tool("java", "-cp", path(RUNTIME, "out"), "Chain"));
    }

    @Test
    void aHelperOnTheSourcePathIsFound() throws Exception {
        project.write("src/p/Helper.java", "package p; class Helper { static int one() { return 1; } }");
        String user = project.write(
                "src/p/User.java",
                "package p; " + IMPORTS + "class User { @Suspend int m() { delay(1); return Helper.one(); } }");
        assertEquals(QUIET, project.javac("-cp", RUNTIME, "-sourcepath", "src", "-implicit:class", "-d", "out", user));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16"})
    void textSurvivesAnyEncodingAndUnicodeEscapes(String encoding) throws Exception {
        Files.writeString(
                project.folder.resolve("Text.java"),
                (IMPORTS + """
                class Text {
                	private static final String SNOW = "\\u2603$L";
                	@Suspend static String m(int größe) {
                		int \\u03c0 = größe + 1; // costs $5 */
                		del\\u0061y(1);
                		return π2() + \\u03c0 + SNOW + "é" + \"""
                			a
                			\tb\""";
                	}
                	static String π2() { return ""; }
                	public static void main(String[] a) {
                		System.out.println(runBlocking(TextCoroutines.m(1)).chars().mapToObj(c -> c < 32 || c > 126 ? "<" + c + ">" : "" + (char) c).reduce("", String::concat));
                	}
                }""").replace("π", "\\u03c0").replace("\n", "\r\n"),
                Charset.forName(encoding));
        assertEquals(
                QUIET,
                project.javac("-Xlint:-text-blocks", "-encoding", encoding, "-cp", RUNTIME, "-d", "out", "Text.java"));
        assertEquals(
                new Project.Run(0, "2<9731>$L<233>a<10><9>b"),
                project.tool("java", "-cp", path(RUNTIME, "out"), "Text"));
    }
}
