package dev.fermata.processor.read;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.model.Code;
import dev.fermata.processor.query.SourceText;
import java.util.regex.Pattern;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Literals that cannot simply be copied. */
final class Literals {
    private static final String QUOTES = "\"\"\"";

    private static final Pattern OPENING = Pattern.compile("(?:\"|\\\\u+0022){3}");

    private Literals() {}

    /** A text block with its incidental indentation made uniform, so that the writer may add its own; else null. */
    static @Nullable Code textBlock(String source, @Nullable Object value) {
        if (!(value instanceof String text) || !OPENING.matcher(source).find()) {
            return null;
        }
        // javac's parser makes one literal of "a" + """b""", so the source may be several.
        if (!SourceText.isOneTextBlock(source)
                || source.contains("\\u")
                || !SourceText.keepLines(source).equals(source)) {
            return Code.of(string(text));
        }
        String content = source.replaceFirst("[^\\r\\n]*+(\\r\\n?|\\n)", "").stripIndent();
        return Code.of(QUOTES + "\n" + content.replaceAll("(?m)^(?=.)", " ".repeat(8)));
    }

    /** The value of a constant that is out of reach, with its name for the reader. */
    static Code constant(VariableElement variable) {
        return Code.of("/* " + variable.getSimpleName() + " */ " + spell(requireNonNull(variable.getConstantValue())));
    }

    static String string(CharSequence value) {
        return quote(value.toString(), '"');
    }

    private static String spell(Object value) {
        if (value instanceof String text) {
            return string(text);
        } else if (value instanceof Character character) {
            return quote(character.toString(), '\'');
        } else if (value instanceof Byte || value instanceof Short) {
            return "((" + (value instanceof Byte ? "byte" : "short") + ") " + value + ")";
        }
        String suffix = value instanceof Long ? "L" : value instanceof Float ? "f" : "";
        String number = value.toString().replace("NaN", "0.0 / 0.0").replace("Infinity", "1.0 / 0.0");
        if (number.contains("/")) {
            return "((" + (value instanceof Float ? "float" : "double") + ") (" + number + "))";
        }
        return number.startsWith("-") ? "(" + number + suffix + ")" : number + suffix;
    }

    private static String quote(String text, char delimiter) {
        StringBuilder out = new StringBuilder().append(delimiter);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == delimiter || c == '\\') {
                out.append('\\').append(c);
            } else if (c == '\n') {
                out.append("\\n");
            } else {
                out.append(c < ' ' ? String.format("\\%03o", (int) c) : c);
            }
        }
        return SourceText.keepLines(out.append(delimiter).toString());
    }
}
