package dev.fermata.processor;

import static java.util.Objects.requireNonNull;

import dev.fermata.convention.Convention;
import dev.fermata.processor.lower.Lowering;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import dev.fermata.processor.outline.OutlineReader;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.write.CompanionWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Writes companions under a compiler other than javac. They have no machines, and so cannot be out of date. */
final class OutlineRounds {
    private final ProcessingEnvironment environment;
    private final Javac compiler;

    OutlineRounds(ProcessingEnvironment environment) {
        this.environment = environment;
        this.compiler = Javac.withoutTrees(environment.getElementUtils(), environment.getTypeUtils());
    }

    void process(RoundEnvironment round) {
        ElementFilter.typesIn(round.getRootElements()).forEach(this::visit);
    }

    private void visit(TypeElement type) {
        if (Suspending.needsCompanion(type)
                && !Suspending.methodsOf(type).stream().anyMatch(Suspending::isPerform)) {
            write(type);
        }
        ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::visit);
    }

    private void write(TypeElement host) {
        Companion<Body> read =
                OutlineReader.read(compiler, host, (problem, at, message) -> report(problem, at, host, message));
        List<Companion.Member<Machine>> members =
                read.members().stream().map(Lowering::lower).toList();
        CompanionWriter.Files files = CompanionWriter.write(new Companion<>(
                read.name(),
                read.host(),
                read.origin(),
                read.isPublic(),
                members,
                read.lints(),
                read.names(),
                read.literalCharacters(),
                read.meanings()));
        String name = Suspending.qualifiedCompanionName(compiler, host);
        try {
            try (Writer out =
                    environment.getFiler().createSourceFile(name, host).openWriter()) {
                out.write(files.source());
            }
            // It has no rows, but replaces one that javac may have left.
            FileObject table = environment
                    .getFiler()
                    .createResource(StandardLocation.CLASS_OUTPUT, "", Convention.lineTable(name), host);
            try (OutputStream out = table.openOutputStream()) {
                out.write(String.join("\n", files.lineTable().lines().limit(3).toList())
                        .getBytes(StandardCharsets.UTF_8));
            }
            MavenStatus.forgetInputs(table.toUri(), Convention.lineTable(name));
        } catch (IOException e) {
            throw new UncheckedIOException("Fermata could not write " + name, e);
        }
    }

    /** Warnings are left to javac. A message at an inherited element would be in another file. */
    private void report(Problem problem, Element at, TypeElement host, String message) {
        if (!problem.isWarning()) {
            Element owner = at;
            while (!(owner instanceof TypeElement)) {
                owner = requireNonNull(owner.getEnclosingElement());
            }
            environment
                    .getMessager()
                    .printMessage(Diagnostic.Kind.ERROR, problem.message(message), owner.equals(host) ? at : host);
        }
    }
}
