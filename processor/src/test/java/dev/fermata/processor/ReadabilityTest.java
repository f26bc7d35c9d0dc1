package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.SuspendLambda;
import dev.fermata.linkage.LambdaOfOneArgument;
import dev.fermata.processor.model.Api;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a companion leaves out, and where it must not. */
class ReadabilityTest {
    private static String companion(String members) throws IOException {
        return Sources.companion(Sources.compile(members), "p.Foo");
    }

    private static void assertHas(String source, String... parts) {
        assertEquals(
                List.of(),
                Stream.of(parts).filter(part -> !source.contains(part)).toList(),
                source);
    }

    @Test
    void everyInheritedMethodIsKnownToHideItsName() {
        Set<String> inherited = new TreeSet<>();
        for (Class<?> base : List.of(ContinuationImpl.class, SuspendLambda.class, LambdaOfOneArgument.class)) {
            Stream.concat(
                            Stream.of(base.getMethods()),
                            Stream.<Class<?>>iterate(base, type -> type != null, Class::getSuperclass)
                                    .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                                    .filter(method -> Modifier.isProtected(method.getModifiers())))
                    .map(Method::getName)
                    .forEach(inherited::add);
        }
        assertEquals(inherited, new TreeSet<>(Api.INHERITED_METHODS));
    }

    @Test
    void aStaticNameStaysBareUnlessSomethingElseHasIt() throws IOException {
        assertHas(
                companion("""
                        static final List<String> NAMES = List.of();
                        static int helper() { return 1; }
                        static int start() { return 2; }
                        static int other(int n) { return n; }
                        @Suspend static int other() { return 3; }
                        @Suspend static int m() { delay(1); return helper() + start() + other(1) + NAMES.size() + Foo.helper(); }"""),
                "import static p.Foo.helper;",
                "return helper() + Foo.start() + Foo.other(1) + NAMES.size() + Foo.helper();");
    }

    @Test
    void aDeprecatedClassIsNotImportedFrom() throws IOException {
        Compilation compilation = Sources.compile(
                "@Deprecated static class Old { static int one() { return 1; } @Suspend static int m() { delay(1); return one(); } }");
        assertHas(Sources.companion(compilation, "p.Foo_Old"), "return Foo.Old.one();");
    }

    @Test
    void whatTheMachineAddsIsExplainedAndWhatTheAuthorWroteIsKept() throws IOException {
        assertHas(
                companion("""
                        @Suspend static boolean ask(String question) { delay(1); return true; }
                        @Suspend static int m(int n, String word) {
                            switch (n) {
                                // before the first case
                                case 1 -> delay(word.length());
                                default -> { }
                            }
                            if (n > 0 && ask("a question that is too long" + " for the table of states" + " to show")) delay(1);
                            return n;
                        }"""),
                "// before the first case",
                "result = delay(word.length(), thisWithout(word = null));",
                "word = null; // no longer needed",
                "// The two sides of the && in line 9",
                "if (label >= 2 || both) { // or to resume at label 2",
                "label = 2; // Foo.java:9");
    }

    @Test
    void privateMembersShareOneClass() throws IOException {
        String source = companion("""
                private volatile int size;
                private static int count;
                private int size() { return 1; }
                private int size(int n) { return n; }
                @Suspend final int m() { delay(1); count++; return size + size() + size(2); }""");

        assertHas(
                source,
                "Private.getSize(self) + Private.size(self) + Private.size2(self, 2)",
                "SIZE.getVolatile(self)");
        assertEquals(
                2, Pattern.compile("static class ").matcher(source).results().count());
    }

    @Test
    void aLambdaWithoutAFrameIsOneClassAndOneThatNeverSuspendsIsNone() throws IOException {
        String source = companion("""
                @Suspend static void m(CoroutineScope scope, long time) {
                    scope.launch(() -> delay(time));
                    scope.launch(() -> System.out.println(time));
                }""");

        assertHas(source, "return delay(time, c);", "scope.launch(() -> System.out.println(time));");
        assertEquals(
                1, Pattern.compile("static class ").matcher(source).results().count());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
                    false # try { io(); } catch (java.io.IOException e) { delay(1); }
                    false # withTimeout(java.time.Duration.ZERO, () -> delay(1)); delay(2);
                    false # try { delay(1); } finally { delay(2); }
                    true  # try { delay(1); mayThrow(java.io.IOException.class); } catch (java.io.IOException e) { }
                    true  # try { io(); } finally { return; }
                    true  # try { delay(1); } catch (Exception e) { delay(2); throw e; }
                    true  # try (java.io.Reader in = java.io.Reader.nullReader()) { delay(in.hashCode()); } catch (java.io.IOException e) { }
                    """)
    void aTwinRethrowsOnlyWhereJavacCannotSeeWhatItsFrameThrows(boolean rethrows, String body) throws IOException {
        String source = companion("@Suspend static void io() throws java.io.IOException {}"
                + " @SuppressWarnings({\"finally\", \"fermata:cancellable-finally\"}) @Suspend static void m() {" + body
                + "}");
        assertEquals(rethrows, source.contains("invokeSuspend(null);\n        } catch (Throwable"), source);
    }

    @Test
    void onlyTheMemberThatNeedsItSilencesAWarning() throws IOException {
        String source = companion("""
                @Suspend static List<String> names() { delay(1); return List.of(); }
                @Suspend static int m() { return names().size(); }""");

        assertEquals(
                List.of("@SuppressWarnings(\"unchecked\")\n    private static class M"),
                Pattern.compile("@SuppressWarnings.*\n.*?class \\w+")
                        .matcher(source)
                        .results()
                        .map(found -> found.group())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/** Use <code>{@link String}</code>. */ @Suspend void m() {}",
                "/** A {@index word {@link List}}. */ @Suspend void m() {}",
                "interface A { /** Base. */ @Suspend void m(); } interface B extends A { /** More. <p>{@inheritDoc} */ @Suspend void m(); }",
                "interface Old { /** @deprecated Gone. */ @Deprecated @Suspend void m(); } @Suspend Old m() { return () -> delay(1); }"
            })
    void aCompanionDrawsNoWarningThatItsSourceDoesNot(String members) {
        Compilation compilation = Compiler.javac()
                .withProcessors(new FermataProcessor())
                .withOptions("-Xlint:all,-processing", "-Xdoclint:all,-missing")
                .compile(Sources.type("Foo", members));
        assertEquals(List.of(), compilation.diagnostics());
    }

    @Test
    void anEntryPointHasTheJavadocOfItsMethod() throws IOException {
        Compilation compilation = Compiler.javac()
                .withProcessors(new FermataProcessor())
                .withOptions("-Xdoclint:all,-missing")
                .compile(Sources.type("Foo", """
                        /**
                         * Greets {@code name} in the café, as {@link #helper()} and {@linkplain List lists} do, for $1.
                         * <pre>{@code
                         *   path("C:\\\\users");
                         * }</pre>
                         *
                         * @param name who is \\u005cu greeted
                         * @return a greeting
                         * @throws java.io.IOException if nobody is there
                         * @see #helper()
                         */
                        @Suspend static String m(String name) throws java.io.IOException { return name; }
                        static void helper() {}"""));

        assertHas(Sources.companion(compilation, "p.Foo"), """
                    /**
                     * Greets {@code name} in the café, as {@code helper()} and lists do, for $1.
                     * <pre>{@code
                     *   path("C:\\\\users");
                     * }</pre>
                     *
                     * <p>Its result: a greeting
                     *
                     * <p>It throws {@code java.io.IOException} if nobody is there
                     *
                     * @param name who is &#92;u greeted
                     * @return a call of {@code Foo.m} that has not started
                     */
                    static Block<String, IOException> m(String name) {
                """);
    }
}
