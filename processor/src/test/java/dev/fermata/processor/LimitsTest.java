package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the limits that docs/errors.md states under {@code fermata:too-large}. */
class LimitsTest {
    private static String repeat(int times, String delimiter, IntFunction<String> piece) {
        return IntStream.range(0, times).mapToObj(piece).collect(Collectors.joining(delimiter));
    }

    private static String withParameters(int count, String type, String body) {
        return "@Suspend static void m(" + repeat(count, ", ", i -> type + " p" + i) + ") { " + body + " }";
    }

    private static String nested(int depth) {
        return "@Suspend void m(int n) {" + "if (n-- > 0) {".repeat(depth) + "delay(1); n++;" + "}".repeat(depth) + "}";
    }

    private static String ladder(int rungs, String test, String then) {
        return "@Suspend static int id(int n) { return n; } @Suspend static int m(int n) { delay(1); "
                + repeat(rungs, " else ", i -> "if (" + test + " == " + i + ") " + then) + " return n; }";
    }

    static Stream<String> within() {
        return Stream.of(
                withParameters(250, "int", "delay(1); delay(p0);"),
                withParameters(250, "int", "delay(1); delay(" + repeat(250, " + ", i -> "p" + i) + "); delay(2);"),
                nested(100),
                ladder(500, "n", "n++;"),
                ladder(500, "n", "n = id(n);"),
                ladder(500, "id(n)", "return 1;"),
                "@Suspend static int id(int n) { return n; } @Suspend static int m(int n) { n = "
                        + repeat(300, "", i -> "id(n) == " + i + " ? 1 : ") + "0; return n; }",
                "@Suspend int m(int n) { switch (n) {" + repeat(500, "", i -> "case " + i + ": delay(1); break;")
                        + "} return n; }");
    }

    static Stream<Arguments> past() {
        return Stream.of(
                Arguments.of(withParameters(251, "int", "delay(1);"), "The limit is 250"),
                Arguments.of(withParameters(126, "long", "delay(1);"), "The limit is 250"),
                Arguments.of(nested(101), "more than 100 loops"),
                Arguments.of(
                        "@Steps interface S {" + repeat(1001, "", i -> "@Step void s" + i + "();") + "}",
                        "the limit is 1000"),
                Arguments.of(
                        "@Suspend void m() {" + "yieldNow();".repeat(2401) + "}", "more than 2400 suspending calls"),
                Arguments.of("@Suspend void m(int n) {" + "delay(n++);".repeat(2000) + "}", "64 KB"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("within")
    void largeMethodsCompile(String members) {
        assertEquals(List.of(), Sources.verdicts(Sources.compile(members)));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("past")
    void pastALimitOnlyThatMethodIsRefusedAndTheLimitIsNamed(String members, String limit) {
        Compilation compilation = Sources.compile("@Suspend void small() { yieldNow(); yieldNow(); }\n" + members);

        assertEquals(List.of("3 fermata:too-large"), Sources.verdicts(compilation));
        String message = compilation.errors().get(0).getMessage(Locale.ROOT);
        assertTrue(message.contains(limit), message);
    }

    @Test
    @Tag("slow")
    void stepsWhoseMachineIsTooLargeAreRefusedByName() {
        String steps = repeat(280, "", i -> "@Step void s" + i + "(" + repeat(120, ", ", p -> "int p" + p) + ");");
        pastALimitOnlyThatMethodIsRefusedAndTheLimitIsNamed(
                "@SuppressWarnings(\"fermata:step-wiring\") interface S {" + steps + "}", "runs its steps");
    }
}
