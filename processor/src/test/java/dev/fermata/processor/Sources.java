package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Small programs, and what javac makes of them with the processor. */
final class Sources {
    private Sources() {}

    /** The class {@code p.name} with these members, the first of them on line 2. */
    static JavaFileObject type(String name, String members) {
        return JavaFileObjects.forSourceString(
                "p." + name,
                "package p; import dev.fermata.*; import dev.fermata.annotation.*; import dev.fermata.core.*;"
                        + " import java.util.*; import static dev.fermata.Coroutines.*; class " + name + " {\n"
                        + members + "\n}");
    }

    static Compilation compile(JavaFileObject... files) {
        return Compiler.javac()
                .withProcessors(new FermataProcessor())
                .withOptions("-Xlint:all,-processing")
                .compile(files);
    }

    static Compilation compile(String members) {
        return compile(type("Foo", members));
    }

    static String companion(Compilation compilation, String name) throws IOException {
        assertEquals(List.of(), compilation.diagnostics());
        return generated(compilation, name);
    }

    static String generated(Compilation compilation, String name) throws IOException {
        return compilation
                .generatedSourceFile(name + "Coroutines")
                .orElseThrow()
                .getCharContent(true)
                .toString();
    }

    /** Each error and warning as its line and its code: ours, or else javac's. */
    static List<String> verdicts(Compilation compilation) {
        return compilation.diagnostics().stream()
                .filter(d -> d.getKind() != Diagnostic.Kind.NOTE)
                .map(d -> d.getLineNumber() + " "
                        + (d.getCode().endsWith("proc.messager")
                                ? d.getMessage(Locale.ROOT).replaceFirst("(?s)\\[(.*?)].*", "$1")
                                : d.getCode()))
                .sorted()
                .toList();
    }
}
