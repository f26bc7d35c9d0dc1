package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the processor says about steps. What they do when they run is tested with the runtime. */
class StepsTest {
    private static Arguments error(String members, String... words) {
        return Arguments.of(members, "fermata:steps", List.of(words));
    }

    private static Arguments doubt(String members, String... words) {
        return Arguments.of(members, "fermata:step-wiring", List.of(words));
    }

    static Stream<Arguments> mistakes() {
        String base = "interface Base { @Step void checkFraud(String cart); @Step void pack(String cart); } ";
        String one = "interface S { @Step String ship(String id); } ";
        return Stream.of(
                error(
                        "interface A { @Step void a(); @Step void b(); } interface B extends A { @Step void a(); @Step void x(); @Step void b(); }",
                        "run as [a, b, x]"),
                doubt(
                        "interface A { @Step void a(); @Step void b(); } interface B extends A { @Step void b(); @Step void a(); }",
                        "run as [a, b]"),
                doubt(
                        "@Steps(inputs = {\"to\", \"from\"}) interface A { @Step void a(String from, String to); } interface B extends A { @Step void b(); }",
                        "{\"to\", \"from\"}"),
                error(
                        "@Steps(inputs = \"itme\") interface S { @Step void a(int item); @Step void b(int item); }",
                        "Did you mean itme?"),
                error(
                        "@Steps(result = \"stock\") interface S { @Step(\"stok\") int a(); @Undo(\"stock\") void u(); @Step void b(int stock); }",
                        "Did you mean stok?"),
                error(
                        "@Steps(inputs = \"n\") interface S { @Step void a(int n); @Step void b(String n); @Step void c(String n); }",
                        "In the step a"),
                error(
                        "@Steps interface S { @Step int a(); @Step(with = \"x\") void b(); @Step(with = \"a\") void c(); }",
                        "step b"),
                error("@Steps(result = \"a\") interface S { @Step void a(); @Step int b(); }", "that step is void"),
                error(
                        "@Steps interface S { int reserve(); @Undo(\"reserve\") void u(); @Step void b(); }",
                        "mark the method reserve @Step?"),
                error(
                        "@Steps interface S { @Step(\"stock\") int reserve(); @Step void b(int reserve); }",
                        "reserve gives stock"),
                error(
                        "interface A { @Step void a(); @Step void b(); } @Steps interface S extends A { @Undo(\"a\") void b(); }",
                        "overrides a step"),
                doubt("interface S { @Undo(\"pack\") void unpack(); }", "Nothing runs the undo unpack"),
                doubt(
                        base + "interface Gift extends Base { @Step String ship(String address); }",
                        "@Steps(inputs = {\"cart\", \"address\"})"),
                error(
                        "static class A { @Step private void a() {} } static class B extends A { @Step void b() {} }",
                        "step a of A is out of the reach of B"),
                doubt(
                        "interface S { @Step void ship(String payment); @Step(\"payment\") String charge(int card); }",
                        "ship takes payment before the step charge",
                        "Move charge before ship"),
                doubt(
                        "interface S { @Step void check(long total); @Step void charge(long totl); }",
                        "charge takes totl",
                        "check takes total"),
                doubt(
                        "interface S { @Step void debit(String from); @Step void credit(String to); }",
                        "@Steps(inputs = {\"from\", \"to\"})"),
                error(
                        "@Steps(inputs = \"total\") interface S { @Step void check(long total); @Step void charge(long totl); }",
                        "step charge takes totl",
                        "Did you mean total?"),
                error("@Steps(inputs = \"totl\") interface S { @Step void charge(long total); }", "Did you mean totl?"),
                error(
                        "@Steps(inputs = \"card\") interface S { @Step void ship(String payment); @Step(\"payment\") String charge(int card); }",
                        "Move charge before ship"),
                error("@Steps(inputs = {\"id\", \"idd\"}) " + one, "No step takes the input idd", "Did you mean id?"),
                error("@Steps(inputs = {\"id\", \"id\"}) " + one, "id twice"),
                error("@Steps(inputs = \"id\", result = \"shipp\") " + one, "Did you mean ship?"),
                error("@Steps interface S {}", "no step"),
                error(
                        base
                                + "@Steps(inputs = \"card\") interface Gift extends Base { @Step void checkFraud(String card); }",
                        "step pack takes cart",
                        "Did you mean card?"),
                error(
                        "@Steps(inputs = \"n\") interface S { @Step void a(String n); @Step void b(int n); }",
                        "In the step b",
                        "does not fit"),
                error("@Steps interface S { @Step void a(); @Step void b(Object a); }", "that step is void"),
                error(
                        "@Steps interface S { @Step int price(); @Step(with = \"prise\") void check(); }",
                        "step check",
                        "Did you mean price?"),
                error(
                        "@Steps interface S { @Step void a(); @Step void b(); @Step(with = \"a\") void c(); }",
                        "not the step just before it"),
                error(
                        "@Steps interface S { @Step(with = \"b\") void a(); @Step void b(); }",
                        "no step comes before it"),
                error("@Steps interface S { @Step int a(); @Step(with = \"a\") void b(int a); }", "side by side"),
                error(
                        "@Steps interface S { @Step(\"x\") int a(); @Step(value = \"x\", with = \"a\") int b(); }",
                        "of one group"),
                error(
                        "@Steps interface S { @Step(\"stock\") int a(); @Undo(\"stok\") void release(); }",
                        "undo release",
                        "Did you mean stock?"),
                error(
                        "@Steps interface S { @Step int a(); @Undo(\"a\") void u(); @Undo(\"a\") void v(); }",
                        "two undos, u and v"),
                error(
                        "@Steps interface S { @Step int a(); @Undo(\"a\") void u(int b); @Step int b(); }",
                        "gives too late"),
                error("interface S { @Step void a(); @Undo(\"a\") void u(int extra); }", "undo u takes extra"),
                error("@Steps interface S { @Step <T> void a(); }", "is generic"),
                error("interface S { @Step @Undo(\"a\") void b(); @Step void a(); }", "only one of"),
                error(
                        "static class A { @Step private void a() {} } @Steps static class B extends A {}",
                        "step a of A is out of the reach of B"),
                Arguments.of(
                        "interface A { @Step void a(); } @Steps private interface B extends A {}",
                        "fermata:hidden-class",
                        List.of("@Steps")),
                Arguments.of(
                        one
                                + "@Suspend void m(S s) { withTimeout(java.time.Duration.ZERO, () -> Foo_SCoroutines.run(s, \"\")); }",
                        "fermata:unstarted-block",
                        List.of("call Foo_SCoroutines.perform with the same arguments")),
                Arguments.of(
                        one + "@Suspend void m(S s) { Foo_SCoroutines.run(s, \"\"); }",
                        "fermata:discarded-block",
                        List.of("Foo_SCoroutines.perform")),
                Arguments.of(
                        one + "void m(S s) { Foo_SCoroutines.perform(s, \"\"); }",
                        "fermata:plain-call",
                        List.of("runBlocking(Foo_SCoroutines.run(s, \"\"))")),
                Arguments.of(
                        one
                                + "class I implements S { public String ship(String id) { return new java.util.concurrent.CompletableFuture<String>().join(); } }",
                        "fermata:blocking-call",
                        List.of("Make it a @Suspend method, and use await")),
                Arguments.of(
                        one + "S lambda(S other) { return id -> runBlocking(Foo_SCoroutines.run(other, id)); }",
                        "fermata:blocking-call",
                        List.of("runBlocking blocks")));
    }

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource("mistakes")
    void eachMistakeHasOneMessageThatNamesTheStep(String members, String code, List<String> words) {
        Compilation compilation = Sources.compile(members);

        assertEquals(
                List.of("2 " + code),
                Sources.verdicts(compilation),
                () -> compilation.diagnostics().toString());
        String message = compilation.diagnostics().get(0).getMessage(Locale.ROOT);
        assertTrue(words.stream().allMatch(message::contains), message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "interface B<T> { @Step T a(); } @SuppressWarnings(\"rawtypes\") @Steps interface R extends B {}",
                "interface A { @Step void a() throws java.io.IOException; } interface B { @Step void a() throws InterruptedException; }"
                        + " @Steps interface R extends A, B {} @Suspend void m(R r) { Foo_RCoroutines.perform(r); }",
                "interface S { @Step void a(int line1); @Step void b(long line2); }",
                "interface S { @Step void check(String cart); @Step(\"cart\") String discount(String cart); }",
                "@SuppressWarnings(\"fermata:step-wiring\") interface S { @Step void a(String from, String to); }",
                "interface A { @Step void a(); } interface B extends A { @Step void a(); @Step void b(); }",
                "interface S { @Step void a(); @Undo(\"a\") void u(); } abstract class I implements S { @Undo(\"a\") public void u() {} }",
                "interface S { @Step String perform(int id); } Block<String, RuntimeException> m(S s) { return Foo_SCoroutines.perform(s, 1); }"
                        + " @Suspend String n(S s) { return Foo_SCoroutines.performSteps(s, 1); }",
                "interface S { @Step void a(); } class I implements S { public void a() { new Thread(() -> new java.util.concurrent.CompletableFuture<>().join()).start(); } }",
                "class Rejected extends Exception { static final long serialVersionUID = 1; }"
                        + " interface S { @Step void a() throws Rejected; @Step void b() throws java.io.IOException; }"
                        + " @Suspend void m(S s) throws Rejected, java.io.IOException { Foo_SCoroutines.perform(s); delay(1); }",
                "@Steps(inputs = {\"undo\", \"steps\"}) interface S { @Step(\"failure\") int a(int undo, int steps); @Undo(\"a\") int together(int failure);"
                        + " @Step(value = \"no name\", with = \"a\") int ensureActive(); }"
            })
    void soundStepsDrawNoMessage(String members) {
        assertEquals(List.of(), Sources.compile(members).diagnostics());
    }

    @Test
    void statedInputsKeepTheirOrderWhereverTheStepsStand() throws IOException {
        String source = Sources.companion(
                Sources.compile(
                        "@Steps(inputs = {\"from\", \"to\"}) interface S { @Step void credit(String to); @Step void debit(String from); }"),
                "p.Foo_S");
        assertTrue(source.contains("run(Foo.S steps, String from, String to)"), source);
    }
}
