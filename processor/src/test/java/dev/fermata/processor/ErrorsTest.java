package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.fermata.processor.report.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorsTest {
    /** The code, a program, the text at which the caret stands, and the fix that the message offers. */
    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(
                        "plain-call",
                        "@Suspend int m(int n) { return n; } int plain() { return m(1); }",
                        "(1)",
                        "runBlocking(FooCoroutines.m(this, 1))"),
                Arguments.of(
                        "plain-call",
                        "@Suspend void m() { List.of(1).forEach(n -> delay(n)); }",
                        "(n))",
                        "Write for (var n : List.of(1)) delay(n);"),
                Arguments.of(
                        "plain-call",
                        "@Suspend int m(java.util.Optional<Integer> o) { return o.orElseGet(() -> m(null)); }",
                        "(null)",
                        "Write o.isPresent() ? o.get() : m(null)."),
                Arguments.of(
                        "plain-call",
                        "@Suspend Object m(List<Deferred<String, RuntimeException>> all) { return all.stream().map(Deferred::await).toList(); }",
                        "Deferred::",
                        "Write awaitAll(all)"),
                Arguments.of(
                        "plain-call",
                        "void plain(SuspendCloseable<RuntimeException> given) { try (var r = given) { r.hashCode(); } }",
                        "r =",
                        "Mark the method @Suspend"),
                Arguments.of(
                        "monitor",
                        "@Suspend synchronized void m(SuspendCloseable<RuntimeException> given) { try (var r = given) { r.hashCode(); } }",
                        "r =",
                        "use a Mutex"),
                Arguments.of(
                        "cancellable-finally",
                        "@Suspend void m() { try { m(); } finally { delay(1); } }",
                        "(1)",
                        "nonCancellable(() -> ...) around it, or make it a SuspendCloseable"),
                Arguments.of(
                        "differs",
                        "private record P() {} @Suspend void m(java.lang.invoke.MethodHandle h) throws Throwable { delay(1); h.invokeExact(new P()); }",
                        "(new P",
                        "as (p.Foo.P)void, but in the state machine it would"),
                Arguments.of(
                        "collision",
                        "private record P() {} @Suspend void m(P p) {} @Suspend void m(Object o) {}",
                        "m(P",
                        "make P package-private"),
                Arguments.of(
                        "plain-call",
                        "void plain(CoroutineScope s) { s.launch(() -> yieldNow()); }",
                        "());",
                        "Move it into a @Suspend method"),
                Arguments.of(
                        "monitor", "@Suspend void m() { synchronized (this) { delay(1); } }", "(1)", "use a Mutex"),
                Arguments.of(
                        "overrides-plain",
                        "@Override @Suspend public String toString() { return null; }",
                        "toString",
                        "from a plain override"),
                Arguments.of(
                        "overrides-plain",
                        "interface I { void m(); } @Suspend void x() {} static class A implements I { @Suspend public void m() {} }",
                        "m() {} }",
                        "Mark that method @Suspend too"),
                Arguments.of(
                        "plain-call",
                        "@Suspend int m(List<Integer> l) { return 1 + l.stream().findAny().orElseGet(() -> m(null)); }",
                        "(null)",
                        "Write var found = l.stream().findAny(); and then (found.isPresent() ? found.get() : m(null))."),
                Arguments.of(
                        "plain-call",
                        "@Suspend void m(int each) { java.util.stream.IntStream.of(1).forEach(this::m); }",
                        "this::",
                        "for (var each2 : java.util.stream.IntStream.of(1).toArray()) this.m(each2);"),
                Arguments.of(
                        "differs",
                        "private static class P {} @Suspend static P m() { return new P(); } String plain() { return String.valueOf(runBlocking(FooCoroutines.m())); }",
                        "())); }",
                        "takes char[] for it"),
                Arguments.of(
                        "unnameable-type",
                        "private record P() {} static class Token<T> {} @Suspend Object m() { delay(1); return new Token<P>() {}; }",
                        "new Token",
                        "is a type argument of a supertype"),
                Arguments.of(
                        "unnameable-type",
                        "private record P() {} private record Q() {} @Suspend void m() { delay(1); class L { void of(P p) {} void of(Q q) {} } }",
                        "class L",
                        "tells two overloads apart"),
                Arguments.of("plain-call", "Foo() { delay(1); }", "(1)", "factory method"),
                Arguments.of("plain-call", "Object context = coroutineContext();", "();", "factory method"),
                Arguments.of(
                        "blocking-call",
                        "@Suspend void m() { try (RootScope root = CoroutineScope.open()) { root.launch(() -> delay(1)); } }",
                        "root =",
                        "Use coroutineScope"),
                Arguments.of(
                        "detached",
                        "@Suspend static void m() {} Object plain(RootScope s) { return future(s.context(), FooCoroutines.m()); }",
                        "(s.context()",
                        "scope.async"),
                Arguments.of(
                        "detached",
                        "@Suspend static void m() {} @Suspend Object n() { var c = coroutineContext(); return future(c.plus(Dispatchers.DEFAULT), FooCoroutines.m()); }",
                        "(c.plus",
                        "scope.async"),
                Arguments.of(
                        "unstarted-block",
                        "@Suspend static void m() {} Object plain(CoroutineScope s) { return s.async(() -> FooCoroutines.m()); }",
                        "()); }",
                        "Pass the Block itself"),
                Arguments.of(
                        "unstarted-block",
                        "@Suspend static void m() {} @Suspend void n() { nonCancellable(() -> FooCoroutines.m()); }",
                        "()); }",
                        "call the method itself"),
                Arguments.of(
                        "unstarted-block",
                        "@Suspend static void m() {} @Suspend void n() { nonCancellable(() -> { delay(1); return FooCoroutines.m(); }); }",
                        "(); });",
                        "call the method itself"),
                Arguments.of(
                        "overrides-plain",
                        "static class A { @Suspend public void run() {} } static class B extends A implements Runnable {}",
                        "class B",
                        "another name"),
                Arguments.of(
                        "main",
                        "@Suspend public static void main(String[] a) { delay(1); }",
                        "main",
                        "runBlocking(FooCoroutines.m())"),
                Arguments.of(
                        "hidden-class",
                        "private static class H { @Suspend void h() {} } @Suspend void m() { new H().h(); }",
                        "h() {}",
                        "package-private"),
                Arguments.of(
                        "blocking-call",
                        "static final CoroutineContext POOL = Dispatchers.DEFAULT.plus(new CoroutineName(\"n\")); @Suspend void m() throws Exception { withContext(POOL, () -> Thread.sleep(1)); }",
                        "(1)",
                        "Use delay"),
                Arguments.of(
                        "unsupported",
                        "class In { In(SuspendRunnable<?> r, long n) {} In(Object o, int n) {} } @Suspend Object m() { return new In(() -> delay(1), 1); }",
                        "new In",
                        "Assign the lambda to a variable"),
                Arguments.of(
                        "unnameable-type",
                        "private interface A { void a(); } private static class B {} @Suspend Object m() { delay(1); A a = () -> {}; return new B() {}; }",
                        "() -> {}",
                        "p.Foo.A (is implemented by a lambda), nor p.Foo.B (is extended or implemented). Make those types package-private"),
                Arguments.of(
                        "local-member",
                        "@Suspend int m() { var o = new Object() { int n; }; delay(1); return o.n; }",
                        ".n;",
                        "Give the class a name"),
                Arguments.of("generator", "@Generator void g(Yielder<String> out) { delay(1); }", "(1)", "Emitter"),
                Arguments.of(
                        "generator", "@Generator int g(Yielder<String> out) { return 0; }", "g(", "must return void"),
                Arguments.of(
                        "generator",
                        "@Suspend void m(Yielder<String> out) { out.emit(null); }",
                        "(null)",
                        "@Generator method with a Yielder"),
                Arguments.of(
                        "steps",
                        "interface S { @Step(\"usr\") String a(); @Step void b(String user); }",
                        "a()",
                        "correct the name"),
                Arguments.of(
                        "steps",
                        "interface S { @Step String a(); @Step void b(int a); }",
                        "a); }",
                        "Change one of the types"),
                Arguments.of(
                        "collision", "@Suspend void m() {} @Suspend static void m(Foo foo) {}", "m(Foo", "Rename one"),
                Arguments.of(
                        "discarded-block",
                        "@Suspend static void m() {} void plain() { FooCoroutines.m(); }",
                        "(); }",
                        "Pass it to runBlocking"),
                Arguments.of(
                        "discarded-block",
                        "@Suspend static void m() {} Runnable r = FooCoroutines::m;",
                        "FooCoroutines::",
                        "Pass it to runBlocking"),
                Arguments.of(
                        "twin-mismatch",
                        "@Suspend int m() { return 1; } static Object m(Continuation<Integer> c) { return 1; }",
                        "m() {",
                        "static only if"),
                Arguments.of(
                        "twin-mismatch",
                        "@Suspend int m() { return 1; } Object m(Continuation<? super Integer> c) throws Exception { return 1; }",
                        "m() {",
                        "the same throws clause"),
                Arguments.of(
                        "twin-mismatch",
                        "@Suspend int m() { return 1; } Object m(Continuation<String> c) { return 1; }",
                        "m() {",
                        "Continuation<? super R>"),
                Arguments.of(
                        "unsupported",
                        "interface G { <T> T g(T t); } private <T> T p(T t) { return t; } @Suspend G m() { delay(1); return this::p; }",
                        "this::",
                        "plain method"),
                Arguments.of(
                        "blocking-call", "@Suspend void m() throws Exception { Thread.sleep(1); }", "(1)", "Use delay"),
                Arguments.of(
                        "blocking-call",
                        "@Suspend void m(java.util.concurrent.CompletableFuture<?> f) { f.join(); }",
                        "(); }",
                        "Use await"),
                Arguments.of(
                        "swallowed-cancellation",
                        "@Suspend void m() { for (;;) try { delay(1); } catch (Exception e) { e.getCause(); } }",
                        "catch",
                        "ensureActive()"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "future(() -> copy(r)) | future(FooCoroutines.copy(this, r))",
                "runBlocking(() -> other.copy(r)) | runBlocking(FooCoroutines.copy(other, r))",
                "future(Dispatchers.DEFAULT, () -> copy(start())) | future(Dispatchers.DEFAULT, FooCoroutines.m(...))",
                "future(this::start) | future(FooCoroutines.start(this))",
                "future(() -> { copy(r); return start(); }) | future(FooCoroutines.m(...))"
            })
    void aLambdaForABlockIsToldWhatToWrite(String written, String cure) {
        Compilation compilation =
                Sources.compile("@Suspend int copy(int n) { return n; } @Suspend int start() { return 1; }"
                        + " Object plain(Foo other, int r) { return " + written + "; }");
        List<String> ours = compilation.errors().stream()
                .map(error -> error.getMessage(Locale.ROOT))
                .filter(message -> message.contains("fermata:"))
                .toList();
        assertEquals(1, ours.size(), ours::toString);
        assertTrue(ours.get(0).contains(cure), ours::toString);
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void eachMistakeHasOneMessageWithItsCodeItsPlaceAndItsFix(String code, String program, String caret, String fix) {
        Compilation compilation = Sources.compile(program);
        assertEquals(
                List.of("2 fermata:" + code),
                Sources.verdicts(compilation).stream()
                        .filter(verdict -> !code.equals("hidden-class") || !verdict.endsWith("unnameable-type"))
                        .toList());
        Diagnostic<? extends JavaFileObject> message = compilation.diagnostics().stream()
                .filter(d -> d.getMessage(Locale.ROOT).contains(code))
                .findFirst()
                .orElseThrow();
        assertTrue(program.startsWith(caret, (int) message.getColumnNumber() - 1), message::toString);
        assertTrue(message.getMessage(Locale.ROOT).contains(fix), message::toString);
        assertEquals(
                Problem.valueOf(code.toUpperCase(Locale.ROOT).replace('-', '_')).isWarning(),
                compilation.status() == Compilation.Status.SUCCESS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@SuppressWarnings(\"fermata:plain-call\") void stub() { delay(1); }",
                "@SuppressWarnings(\"fermata:blocking-call\") @Suspend void m() throws Exception { Thread.sleep(1); }",
                "@Suspend void m() throws Exception { withContext(Dispatchers.BLOCKING, () -> Thread.sleep(1)); }",
                "@SuppressWarnings(\"fermata:swallowed-cancellation\") @Suspend void m() { for (;;) try { delay(1); } catch (Exception e) {} }",
                "static final CoroutineDispatcher IO = Dispatchers.BLOCKING; @Suspend void m() throws Exception { withContext(IO, () -> Thread.sleep(1)); }",
                "@Suspend void m(CoroutineDispatcher io) throws Exception { withContext(new CoroutineName(\"n\").plus(io), () -> Thread.sleep(1)); }",
                "@Suspend void m() throws Exception { var io = Dispatchers.BLOCKING; withContext(io, () -> Thread.sleep(1)); }",
                "@Suspend void m() { for (;;) try { delay(1); } catch (Exception e) { ensureActive(); } }",
                "@Suspend void m() { for (;;) try { delay(1); } catch (java.util.concurrent.CancellationException e) { throw e; } catch (Exception e) {} }",
                "@Suspend static void m() {} @SuppressWarnings(\"fermata:unstarted-block\") @Suspend Object n() { return nonCancellable(() -> FooCoroutines.m()); }",
                "@Suspend static void m() {} java.util.function.Supplier<Object> s = () -> FooCoroutines.m();",
                "@Suspend static void m() {} Object n(RootScope s) { return future(s.context().minusKey(Job.KEY), FooCoroutines.m()); }",
                "@Suspend void m() throws Exception { withContext(Dispatchers.BLOCKING.limitedParallelism(2), () -> Thread.sleep(1)); }",
                "@Deprecated static int old() { return 1; } @Suspend int m() { delay(1); return old(); }",
                "record R(int n) { R { Objects.checkIndex(n, 9); } @Suspend int m() { delay(n); var o = new Object() { int k = n; }; return o.k; } }"
            })
    void isQuietAbout(String program) {
        assertEquals(List.of(), Sources.verdicts(Sources.compile(program)));
    }

    @Test
    void aUsersFileIsWarnedOfWhateverItsName() {
        assertEquals(
                List.of("2 fermata:unstarted-block"),
                Sources.verdicts(
                        Sources.compile(
                                Sources.type(
                                        "MyCoroutines",
                                        "Object m(CoroutineScope s) { return s.async(() -> block()); } Block<?, ?> block() { return null; }"))));
    }

    @Test
    void oneBuildShowsEveryMistake() {
        Compilation compilation =
                Sources.compile(Sources.type("Foo", """
                @Suspend synchronized void a() { delay(1); }
                private static class E {} @Suspend Object b() { delay(1); return new E() {}; }
                @Suspend int c() { delay(1); return "text"; }
                void d() { FooCoroutines.c(this); }"""), Sources.type("Bar", "\n\n\n\nvoid e() { new Foo().a(); }"));
        assertEquals(
                List.of(
                        "2 fermata:monitor",
                        "3 fermata:unnameable-type",
                        "4 compiler.err.prob.found.req",
                        "5 fermata:discarded-block",
                        "6 fermata:plain-call"),
                Sources.verdicts(compilation));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "missing(); return 1;",
                "Missing m = null; return 1;",
                "int n; return n;",
                "throw new Exception();",
                "return 1; }int other() {"
            })
    void anOrdinaryErrorIsShownOnceOnTheUsersLine(String rest) {
        Compilation compilation = Sources.compile(
                Sources.type("Foo", "@Suspend static int m() { delay(1); " + rest + " }"),
                Sources.type(
                        "Bar",
                        "@Suspend int n() { return Foo.m() + runBlocking2(FooCoroutines.m()); } int runBlocking2(Block<Integer, ?> b) { return 0; }"));
        assertEquals(1, compilation.diagnostics().size(), compilation.diagnostics()::toString);
        assertEquals(
                "/p/Foo.java",
                "/" + compilation.errors().get(0).getSource().getName().replaceFirst("^/", ""));
        assertFalse(compilation.errors().get(0).getMessage(Locale.ROOT).contains("fermata:"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "interface S { @Step void a() throws Exception; } @Suspend void m(S s) { Foo_SCoroutines.run(s).get(); }",
                "static class A { @Suspend void a() { delay(1); } } static class B { @Suspend void b() { delay(1); throw new Exception(); } }",
                "Missing field; @Suspend int m() { delay(1); return field.size(); }",
                "Missing helper() { return null; } @Suspend void m() { var v = helper(); delay(1); v.use(() -> delay(2)); }"
            })
    void theUsersMistakeGetsJavacsErrorAndNoneOfOurs(String program) {
        Compilation compilation =
                Sources.compile(Sources.type("Bar", "@Suspend void m() { delay(1); }"), Sources.type("Foo", program));

        List<String> verdicts = Sources.verdicts(compilation);
        assertEquals(1, verdicts.size(), compilation.diagnostics()::toString);
        assertTrue(verdicts.get(0).startsWith("2 compiler.err."), verdicts::toString);
    }

    @Test
    void aRefusalComesBeforeTheErrorsInEarlierFiles() {
        Compilation compilation = Sources.compile(
                Sources.type("Bar", "int n = \"text\";"),
                Sources.type("Foo", "private static class E {} @Suspend Object m() { delay(1); return new E() {}; }"));

        assertEquals(2, compilation.errors().size());
        assertTrue(compilation.errors().get(0).getMessage(Locale.ROOT).startsWith("[fermata:unnameable-type]"));
    }

    @Test
    void theCallersOfAMethodThatCanHaveNoEntryPointAreNotBlamed() {
        Compilation compilation = Sources.compile(
                Sources.type("Bar", "\nObject o = FooCoroutines.m(null, 1); @Suspend void n() { Foo.m(null, 1); }"),
                Sources.type(
                        "Foo",
                        "private static class E {} @Suspend static void m(E e, int n) { delay(1); } @Suspend static void m(Object o, long n) {}"));
        assertEquals(List.of("2 fermata:collision"), Sources.verdicts(compilation));
    }

    @Test
    void codeThatLombokWouldAddIsNotSilentlyLost() {
        Compilation compilation = Sources.compile(
                Sources.type("Foo", "@Suspend void m(@lombok.NonNull String s) { delay(1); }"),
                JavaFileObjects.forSourceString("lombok.NonNull", "package lombok; public @interface NonNull {}"));
        assertEquals(List.of("2 fermata:unsupported"), Sources.verdicts(compilation));
    }

    @Test
    void aTakenCompanionNameIsACollision() {
        Compilation compilation =
                Sources.compile(Sources.type("Foo", "@Suspend void m() {}"), Sources.type("FooCoroutines", ""));
        CompilationSubject.assertThat(compilation)
                .hadErrorContaining("[fermata:collision] The companion of Foo would be p.FooCoroutines");
    }

    @Test
    void aCrashNamesTheUsersMethod() {
        String message = Translation.crash("Foo.m", new IllegalStateException("broken"));
        assertTrue(
                message.startsWith(
                        "Fermata failed on Foo.m (java.lang.IllegalStateException: broken in ErrorsTest.java, line "),
                message);
    }

    @Test
    void anotherCompilerGetsCompanionsWithoutMachines() {
        CompilationSubject.assertThat(Compiler.javac()
                        .withProcessors(new Wrapped(false))
                        .compile(Sources.type("Foo", "@Suspend void m() {}")))
                .generatedSourceFile("p.FooCoroutines")
                .contentsAsUtf8String()
                .contains("WithoutMachines");
    }

    @ParameterizedTest
    @EnumSource(Problem.class)
    void eachCodeHasASection(Problem problem) throws IOException {
        assertTrue(Files.readString(Path.of("../docs/errors.md")).contains("\n## " + problem.code() + "\n"));
    }
}
