package dev.fermata.processor.write;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.fermata.processor.model.Doc;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Lays out members: JavaPoet gives each its header, and the printer's text goes between the braces. */
final class Declarations {
    private static final String INDENT = "    ";

    /** A member of a nested class then ends within 120 columns. */
    private static final int LONGEST_HEADER = 108;

    private static final int MOST_BRIEF_LINES = 2;

    private Declarations() {}

    /** {@code header} has no code, and {@code body} is whole lines. */
    static String method(MethodSpec.Builder header, String body) {
        return braced(header.build().toString(), body);
    }

    /** The same on one line if it fits, for a method that a reader may pass over. Its body has no comment. */
    static String brief(MethodSpec.Builder header, String body) {
        String method = method(header, body);
        String line = method.lines().map(String::strip).collect(Collectors.joining(" "));
        return line.length() <= LONGEST_HEADER && body.lines().count() <= MOST_BRIEF_LINES ? line + "\n" : method;
    }

    static String constructor(String className, MethodSpec.Builder header, String body) {
        // Outside a class, JavaPoet does not know the name.
        return braced(header.build().toString().replaceFirst("Constructor", Matcher.quoteReplacement(className)), body);
    }

    /** {@code header} has no members. Those of {@code members} that are not empty get a blank line between them. */
    static String type(TypeSpec.Builder header, List<String> members) {
        return braced(
                header.build().toString(),
                members.stream().filter(member -> !member.isEmpty()).collect(Collectors.joining("\n")));
    }

    static String comment(String html) {
        return comment(Doc.of(html));
    }

    static String comment(Doc doc) {
        List<String> lines = doc.text()
                .replace(LineMarks.MARK, ' ')
                .replace(Spans.MARK, ' ')
                .lines()
                .toList();
        if (lines.size() == 1 && !doc.isMarkdown()) {
            return "/** " + lines.get(0) + " */\n";
        }
        String text = lines.stream()
                .map(line -> ((doc.isMarkdown() ? "/// " : " * ") + line).stripTrailing() + "\n")
                .collect(Collectors.joining());
        return doc.isMarkdown() ? text : "/**\n" + text + " */\n";
    }

    static String indented(String lines) {
        return lines.lines()
                .map(line -> line.isEmpty() ? "\n" : INDENT + line + "\n")
                .collect(Collectors.joining());
    }

    /** Fills the braces of {@code empty}, whose header JavaPoet has broken wherever it reached its own margin. */
    private static String braced(String empty, String body) {
        String header = empty.substring(0, empty.lastIndexOf('{') + 1).replaceAll("\n +", " ");
        int start = header.lastIndexOf('\n') + 1;
        int parameters = header.indexOf('(', start) + 1;
        if (header.length() - start > LONGEST_HEADER && parameters > 0) {
            header = header.substring(0, parameters) + "\n" + INDENT + INDENT + header.substring(parameters);
        }
        return header + (body.isEmpty() ? "" : "\n" + indented(body)) + "}\n";
    }
}
