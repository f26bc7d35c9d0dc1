package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
    private static String companion(String members) throws IOException {
        return Sources.companion(Sources.compile(members), "p.Foo");
    }

    private static String repeat(int times, IntFunction<String> piece) {
        return IntStream.range(0, times).mapToObj(piece).collect(Collectors.joining("\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@Suspend int m(int n) { return n + 1; }",
                "@Suspend static void m(int n) { if (n > 0) delay(n); else yieldNow(); }",
                "@Suspend static int m(int n) { int next = n - 1; return n == 0 ? 0 : m(next); }"
            })
    void noFrameWithoutNeed(String method) throws IOException {
        assertFalse(companion(method).contains("ContinuationImpl"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@Suspend static void m() { try { yieldNow(); } finally { System.out.println(); } }",
                "@Suspend static int n() { return 1; } @Suspend static long m() { return n(); }",
                "@Suspend static int n() { return 1; } @Suspend static void m() { n(); }"
            })
    void aFrameWhereTheLastCallIsNotTheLastAct(String method) throws IOException {
        assertTrue(companion(method).contains("extends ContinuationImpl"));
    }

    @Test
    void onlyLiveValuesBecomeFields() throws IOException {
        String source = companion(
                "@Suspend static int m(int unused) { int early = 1; List<String> kept = List.of(\"\" + early); yieldNow(); int late = kept.size(); return late; }");
        assertEquals(
                List.of("int label", "List<String> kept"),
                Pattern.compile("(?m)^ {8}([^ ][^(;{=]+);")
                        .matcher(source)
                        .results()
                        .map(field -> field.group(1))
                        .toList());
    }

    /** Each value stays live to the end. Indentation, which grows with nesting, is not counted. */
    private static int sizeWithSuspensions(int count) throws IOException {
        return companion("@Suspend static int n() { return 1; } @Suspend static int m() { try {"
                        + repeat(count, i -> "int v" + i + " = n();") + "return 0" + repeat(count, i -> "+ v" + i)
                        + "; } finally { System.out.println(); } }")
                .replace(" ", "")
                .length();
    }

    private static int sizeWithFinalizers(int depth) throws IOException {
        return companion("@SuppressWarnings(\"fermata:cancellable-finally\") @Suspend static int m(int n) {"
                        + "try {".repeat(depth) + "if (n == 0) return 0;"
                        + "delay(1); } finally { delay(2); }".repeat(depth) + "return -1; }")
                .replace(" ", "")
                .length();
    }

    @Test
    void namesMadeFromConstantsAreInCamelCase() throws IOException {
        String companion = Sources.companion(Sources.compile("""
                private static final List<String> KNOWN_WORDS = List.of();
                static int WORD_COUNT;
                @Suspend static int one() { delay(1); return 1; }
                @Suspend int m() { return WORD_COUNT + one() + KNOWN_WORDS.size(); }"""), "p.Foo");
        assertTrue(
                companion.contains("int wordCountValue") && companion.contains("Private.getKnownWords()"), companion);
    }

    @Test
    void outputGrowsLinearly() throws IOException {
        // Both are large enough to have working copies.
        assertTrue(sizeWithSuspensions(600) < 2.2 * sizeWithSuspensions(300));
        assertTrue(sizeWithFinalizers(20) < 11 * sizeWithFinalizers(2));
    }

    @Test
    void noTwoClassesDifferOnlyInCase() {
        Compilation compilation = Sources.compile(Stream.of("getUrl", "getURL", "GetUrl")
                .map(name ->
                        "@Suspend void " + name + "() { nonCancellable(() -> { delay(1); delay(2); }); delay(3); }")
                .collect(Collectors.joining()));

        List<String> files = compilation.generatedFiles().stream()
                .map(file -> file.getName().toLowerCase(Locale.ROOT))
                .toList();
        assertTrue(files.size() > 9, files::toString);
        assertEquals(files.stream().distinct().toList(), files);
    }

    @Test
    void aWrappedEnvironmentGivesTheSameOutput() throws IOException {
        String method = "@Suspend int m() { delay(1); return 1; }";
        assertEquals(
                companion(method),
                Sources.companion(
                        Compiler.javac().withProcessors(new Wrapped(true)).compile(Sources.type("Foo", method)),
                        "p.Foo"));
    }

    @Test
    void waitsForATypeThatAnotherProcessorGenerates() throws IOException {
        Compilation compilation = Compiler.javac()
                .withProcessors(new Latecomer(), new FermataProcessor())
                .compile(Sources.type("Foo", "@Suspend int m() { delay(1); return Late.value(); }"));
        assertTrue(Sources.companion(compilation, "p.Foo").contains("return Late.value();"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Late late = new Late(); @Suspend int m() { delay(1); return late.hashCode(); }",
                "Late late() { return new Late(); } @Suspend int m() { var kept = late(); delay(1); return kept.hashCode(); }",
                "@Suspend int m() { delay(1); return Bar.late.hashCode(); }"
            })
    void waitsForAGeneratedTypeThatTheBodyDoesNotName(String members) throws IOException {
        Compilation compilation = Compiler.javac()
                .withProcessors(new Latecomer(), new FermataProcessor())
                .compile(Sources.type("Foo", members), Sources.type("Bar", "static Late late;"));

        assertTrue(Sources.companion(compilation, "p.Foo").contains(".hashCode();"));
    }

    @SupportedAnnotationTypes("*")
    private static final class Latecomer extends AbstractProcessor {
        private boolean written;

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!written) {
                written = true;
                try (Writer out =
                        processingEnv.getFiler().createSourceFile("p.Late").openWriter()) {
                    out.write("package p; class Late { static int value() { return 1; } }");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }

    @Test
    void theEntryPointOfSafeVarargsDrawsNoWarning() {
        assertEquals(
                List.of(),
                Sources.verdicts(Sources.compile(
                        "@SafeVarargs @Suspend static <T> int count(T... items) { delay(1); return items.length; }")));
    }
}
