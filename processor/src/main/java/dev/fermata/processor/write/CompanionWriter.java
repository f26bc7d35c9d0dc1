package dev.fermata.processor.write;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.convention.Convention;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes the source file of a companion. */
public final class CompanionWriter {
    private CompanionWriter() {}

    /** The text of a companion, and of the table of its lines. */
    public record Files(String source, String lineTable, List<Span> spans) {}

    public static Files write(Companion<Machine> companion) {
        Imports imports = new Imports(companion);
        String name = companion.name().simpleName();
        String host = String.join(".", companion.host().names());
        TypeSpec.Builder type = TypeSpec.classBuilder(name).addModifiers(Modifier.FINAL);
        List<String> members = new ArrayList<>(List.of(initializer(companion, imports)));
        members.addAll(members(companion, imports));
        if (companion.isPublic()) {
            type.addModifiers(Modifier.PUBLIC);
            members.add(Declarations.constructor(
                    name, MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE), ""));
        }
        String declaration = Declarations.comment("The entry points and state machines of {@code " + host + "}.")
                + Lints.annotation(imports, companion.lints())
                + Declarations.type(type, members);
        String source = Api.GENERATED + " Edit " + host + " instead.\n" + header(companion, imports) + declaration;
        StringBuilder rows = new StringBuilder();
        String unmarked = LineMarks.strip(source, rows);
        String heading = String.join(
                "\n",
                Convention.LINE_TABLE_FORMAT,
                companion.origin().type(),
                companion.origin().file(),
                "");
        List<Span> spans = new ArrayList<>();
        String text =
                Spans.strip(Literals.escape(unmarked, companion.literalCharacters()), companion.meanings(), spans);
        return new Files(text, heading + rows, spans);
    }

    /** The check must come before any field, whose initializer would fail less clearly on another runtime. */
    private static String initializer(Companion<Machine> companion, Imports imports) {
        boolean hasLink = companion.members().stream()
                .anyMatch(member -> member instanceof Companion.Field<?> field
                        && List.of(Api.LINK, Api.WITHOUT_MACHINES).contains(field.type()));
        Code check = Api.imported(Api.FRAMES, "requireRuntimeVersion", Code.literal(Convention.VERSION));
        return "static { " + Pen.text(imports, check) + "; " + (hasLink ? "" : Pen.text(imports, Api.link()) + "; ")
                + "}\n";
    }

    private static String header(Companion<Machine> companion, Imports imports) {
        String home = companion.name().packageName();
        return (home.isEmpty() ? "" : "package " + home + ";\n\n")
                + paragraph("import static ", imports.importedMembers())
                + paragraph("import ", imports.imported());
    }

    private static String paragraph(String keyword, Set<String> names) {
        return names.stream().map(name -> keyword + name + ";\n").collect(Collectors.joining())
                + (names.isEmpty() ? "" : "\n");
    }

    private static List<String> members(Companion<Machine> companion, Imports imports) {
        MethodWriter methods = new MethodWriter(companion, imports);
        HelperWriter helpers = new HelperWriter(companion, imports);
        List<String> out = new ArrayList<>();
        for (Companion.Member<Machine> member : companion.members()) {
            if (member instanceof Companion.EntryPoint<Machine> entry) {
                out.add(methods.entryPoint(entry));
            } else if (member instanceof Companion.Twin<Machine> twin) {
                out.addAll(methods.twin(twin));
            } else if (member instanceof Companion.Written<Machine> written) {
                out.add(methods.written(written));
            } else if (member instanceof Companion.Refused<Machine> refused) {
                out.add(methods.refused(refused));
            } else if (member instanceof Companion.Lambda<Machine> lambda) {
                out.addAll(LambdaWriter.write(companion, imports, lambda));
            } else if (member instanceof Companion.LocalClass<Machine> local) {
                out.add(helpers.localClass(local));
            } else if (member instanceof Companion.Offered<Machine> offered) {
                out.add(helpers.offered(offered));
            } else if (member instanceof Companion.Accessor<Machine> accessor) {
                out.add(helpers.accessor(accessor));
            } else if (member instanceof Companion.Field<Machine> field) {
                out.add("private " + helpers.field(field));
            } else {
                out.add(helpers.helper((Companion.Helper<Machine>) member));
            }
        }
        return out;
    }
}
