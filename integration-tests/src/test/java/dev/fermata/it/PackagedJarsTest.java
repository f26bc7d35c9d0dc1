package dev.fermata.it;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plain {@code javac} and {@code java} with the packaged jars, from outside. */
@Timeout(120)
class PackagedJarsTest {
    private static final String RUNTIME = jar("annotations") + File.pathSeparator + jar("runtime");
    private static final String IMPORTS = "import dev.fermata.annotation.*; import static dev.fermata.Coroutines.*;\n";
    private static final Programs.Run QUIET = new Programs.Run(0, "");

    @TempDir
    Path work;

    private static String jar(String module) {
        return Path.of(
                        "..",
                        module,
                        "target",
                        "fermata-" + module + "-" + System.getProperty("fermata.version") + ".jar")
                .toAbsolutePath()
                .toString();
    }

    private static String path(String... more) {
        return RUNTIME + File.pathSeparator + String.join(File.pathSeparator, more);
    }

    private String write(String file, String text) throws IOException {
        Files.createDirectories(work.resolve(file).getParent());
        Files.writeString(work.resolve(file), text);
        return file;
    }

    private Programs.Run javac(String... arguments) throws Exception {
        List<String> all = new ArrayList<>(List.of(
                "-J-XX:TieredStopAtLevel=1",
                "-Xlint:all",
                "-Werror",
                "-processorpath",
                jar("processor"),
                "-s",
                Files.createDirectories(work.resolve("generated")).toString()));
        all.addAll(List.of(arguments));
        return Programs.tool(work, "javac", all.toArray(String[]::new));
    }

    private String library() throws IOException {
        return write("lib/api/Source.java", "package api; " + IMPORTS + """
                public abstract class Source<T> {
                    protected Source() {}
                    @Suspend protected abstract T next();
                    @Suspend public String twice() { return "" + next() + next(); }
                }""");
    }

    private String application() throws IOException {
        return write("app/impl/Counter.java", "package impl; " + IMPORTS + """
                final class Counter extends api.Source<Integer> {
                    private int count;
                    @Override @Suspend protected Integer next() { delay(1); return ++count; }
                    @Override @Suspend public String twice() { return super.twice() + "!"; }
                    public static void main(String[] a) { System.out.println(runBlocking(api.SourceCoroutines.twice(new Counter()))); }
                }""");
    }

    @Test
    void anOverrideInAnotherJarIsReached() throws Exception {
        assertEquals(QUIET, javac("--release", "17", "-cp", RUNTIME, "-d", "lib-classes", library()));
        assertEquals(QUIET, Programs.tool(work, "jar", "cf", "a lib.jar", "-C", "lib-classes", "."));
        assertEquals(QUIET, javac("-cp", path("a lib.jar"), "-d", "out", application()));
        assertEquals(
                new Programs.Run(0, "12!"),
                Programs.tool(work, "java", "-cp", path("a lib.jar", "out"), "impl.Counter"));
    }

    @Test
    void modulesNeedNoOpens() throws Exception {
        String lib = write("lib/module-info.java", "module lib { requires transitive dev.fermata; exports api; }");
        String app = write("app/module-info.java", "module app { requires lib; }");
        assertEquals(QUIET, javac("-p", RUNTIME, "-d", "lib-classes", lib, library()));
        assertEquals(QUIET, javac("-p", path("lib-classes"), "-d", "out", app, application()));
        assertEquals(
                new Programs.Run(0, "12!"),
                Programs.tool(work, "java", "-p", path("lib-classes", "out"), "-m", "app/impl.Counter"));
    }

    @Test
    void aLibraryBuiltWithoutTheProcessorIsNamed() throws Exception {
        assertEquals(QUIET, javac("-proc:none", "-cp", RUNTIME, "-d", "lib-classes", library()));
        String caller = write(
                "app/Caller.java",
                IMPORTS + "class Caller { @Suspend String m(api.Source<?> s) { return s.twice(); } }");
        assertTrue(javac("-cp", path("lib-classes"), "-d", "out", caller)
                .output()
                .contains("[fermata:no-companion] Source.twice has no state machine"));
    }

    @Test
    void aPlainCallIsRefusedWhereNoAnnotationStartsTheProcessor() throws Exception {
        Programs.Run run = javac(
                "-cp",
                RUNTIME,
                "-d",
                "out",
                write("app/Plain.java", IMPORTS + "class Plain { void m() { delay(1); } }"));
        assertEquals(1, run.status());
        assertTrue(
                run.output().contains("Plain.java:2: error: [fermata:plain-call]")
                        && run.output().endsWith("1 error"),
                run.output());
    }

    @Test
    void aHelperOnTheSourcePathIsFound() throws Exception {
        write("src/p/Helper.java", "package p; class Helper { static int one() { return 1; } }");
        String user = write(
                "src/p/User.java",
                "package p; " + IMPORTS + "class User { @Suspend int m() { delay(1); return Helper.one(); } }");
        assertEquals(QUIET, javac("-cp", RUNTIME, "-sourcepath", "src", "-implicit:class", "-d", "out", user));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16"})
    void textSurvivesAnyEncodingAndUnicodeEscapes(String encoding) throws Exception {
        Files.writeString(
                work.resolve("Text.java"),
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
                QUIET, javac("-Xlint:-text-blocks", "-encoding", encoding, "-cp", RUNTIME, "-d", "out", "Text.java"));
        assertEquals(
                new Programs.Run(0, "2<9731>$L<233>a<10><9>b"),
                Programs.tool(work, "java", "-cp", path("out"), "Text"));
    }
}
