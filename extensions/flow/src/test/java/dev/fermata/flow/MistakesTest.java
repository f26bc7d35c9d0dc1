package dev.fermata.flow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the processor says about flows that are used wrongly. */
@Tag("machines")
class MistakesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @Suspend void m(Flow<String> f) { Iterable<String> all = f.each(); }                 | ERROR fermata:each            | for (var x : source.each())
            @Suspend void m(Channel<String> c) { c.each().forEach(s -> {}); }                    | ERROR fermata:each            | subject of a for-each
            @Suspend void m(Flow<String> f, boolean b) { for (var s : b ? f.each() : List.of("")) {} } | ERROR fermata:each      | subject of a for-each
            @Suspend void m(Flow<String> f) { SuspendSupplier<Object, ?> s = f::each; }          | ERROR fermata:each            | toList()
            Object m(Flow<String> f) { return runBlocking(FlowCoroutines.each(f)); }             | ERROR fermata:each            | toList()
            void m(Flow<String> f) { for (String s : f.each()) {} }                              | ERROR fermata:plain-call      | @Suspend, or read a flow with
            @Generator void m(Emitter<String> out) { List.of("").forEach(out::emit); }           | ERROR fermata:plain-call      | for (var each : List.of("")) out.emit(each);
            @Generator void m(Emitter<String> out) { new Thread(() -> out.emit("")).start(); }   | ERROR fermata:plain-call      | Flow.fromCallback
            @Suspend synchronized void m(Flow<String> f) { for (String s : f.each()) {} }        | ERROR fermata:monitor         | Mutex
            @Generator void m(Flow<String> f, Yielder<String> out) { for (String s : f.each()) {} } | ERROR fermata:generator    | Give it an Emitter
            @Generator void m(Emitter<String> e) {} @Generator void n(Yielder<String> y) { m(null); } | ERROR fermata:generator  | cannot call m
            @Generator void m(Yielder<String> y) {} @Generator void n(Emitter<String> e) { m(null); } | ERROR fermata:generator  | emits to a Yielder
            @Generator void m(Emitter<String> one, Emitter<String> two) {}                       | ERROR fermata:generator       | exactly one
            @Generator void m(Emitter<String> out) {} void n() { m(null); }                      | ERROR fermata:plain-call      | use the flow FooCoroutines.m(this)
            @Suspend static int s(int n) { return n; } Object m() { return Flow.of(1).map(n -> FooCoroutines.s(n)); } | ERROR fermata:unstarted-block | mapBlock
            @Suspend static int s(int n) { return n; } Flow<Object> m() { return Flow.of(1).mapConcurrent(2, FooCoroutines::s); } | ERROR fermata:unstarted-block | mapConcurrentBlock
            """)
    void aMistakeIsNamedWithItsFix(String members, String verdict, String fix, @TempDir Path folder)
            throws IOException {
        Path source = Files.writeString(
                folder.resolve("Foo.java"),
                "import dev.fermata.*; import dev.fermata.annotation.*; import dev.fermata.flow.*; import java.util.List;"
                        + " import static dev.fermata.Coroutines.*; class Foo { " + members + " }");
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            List<String> options =
                    List.of("-d", folder.toString(), "-processorpath", System.getProperty("java.class.path"));
            javac.getTask(null, files, found, options, null, files.getJavaFileObjects(source))
                    .call();
        }
        List<String> messages = found.getDiagnostics().stream()
                .filter(d -> d.getKind() != Diagnostic.Kind.NOTE)
                .map(d -> d.getKind() + " " + d.getMessage(Locale.ROOT).replaceFirst("\\[(.*?)]", "$1"))
                .toList();
        assertEquals(1, messages.size(), messages::toString);
        assertTrue(messages.get(0).startsWith(verdict + " ") && messages.get(0).contains(fix), messages::toString);
    }
}
