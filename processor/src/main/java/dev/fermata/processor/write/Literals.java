package dev.fermata.processor.write;

import dev.fermata.processor.code.Syntax;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spells values, and the characters that a file cannot hold as they are. */
final class Literals {
    private Literals() {}

    /** A constant expression of the value's type, with the precedence that {@link Syntax.Literal} gives it. */
    static String of(@Nullable Object value) {
        if (value instanceof String text) {
            return quote(text, '"');
        } else if (value instanceof Character character) {
            return quote(character.toString(), '\'');
        } else if (value instanceof Byte || value instanceof Short) {
            return "(" + (value instanceof Byte ? "byte" : "short") + ") " + value;
        }
        String suffix = value instanceof Long ? "L" : value instanceof Float ? "f" : "";
        if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
            double dividend = Double.isNaN(number.doubleValue()) ? 0 : Math.signum(number.doubleValue());
            return dividend + suffix + " / 0";
        }
        return value + suffix;
    }

    private static String quote(String text, char delimiter) {
        StringBuilder out = new StringBuilder().append(delimiter);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == delimiter || c == '\\') {
                out.append('\\').append(c);
            } else if (c == '\n') {
                out.append("\\n");
            } else if (c < ' ') {
                out.append(String.format("\\%03o", (int) c));
            } else {
                out.append(c);
            }
        }
        return out.append(delimiter).toString();
    }

    /** {@code source} with every character beyond ASCII escaped, but for the code points in {@code literal}. */
    static String escape(String source, Set<Integer> literal) {
        StringBuilder out = new StringBuilder(source.length());
        source.codePoints().forEach(c -> {
            if (c < 128 || literal.contains(c)) {
                out.appendCodePoint(c);
            } else {
                Character.toString(c).chars().forEach(half -> out.append(unicodeEscape((char) half)));
            }
        });
        return out.toString();
    }

    static String unicodeEscape(char c) {
        return String.format("\\u%04x", (int) c);
    }
}
