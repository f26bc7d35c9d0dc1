package dev.fermata.processor.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Java text with holes for what the passes must see. Its parts stand in the order in which Java evaluates them. */
public record Code(List<Part> parts) {
    public static final Code EMPTY = new Code(List.of());

    /** Joins strings, types, variables (which are read), parts and other code. */
    public static Code of(Object... pieces) {
        return join("", Arrays.asList(pieces));
    }

    /** Like {@link #of}, with {@code separator} between the pieces. */
    public static Code join(String separator, List<?> pieces) {
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            if (i > 0) {
                add(parts, separator);
            }
            add(parts, pieces.get(i));
        }
        return new Code(List.copyOf(parts));
    }

    public static Code cast(Type type, Object value) {
        return of("(", type, ") ", value);
    }

    private static void add(List<Part> parts, Object piece) {
        if (piece instanceof String text) {
            if (!text.isEmpty()) {
                parts.add(new Part.Text(text));
            }
        } else if (piece instanceof Code code) {
            parts.addAll(code.parts);
        } else if (piece instanceof Type type) {
            parts.add(new Part.TypeUse(type));
        } else if (piece instanceof Var variable) {
            parts.add(new Part.Local(variable, Part.Access.READ));
        } else {
            parts.add((Part) piece);
        }
    }

    /** The one part of which this consists, or null. */
    public @Nullable Part sole() {
        return parts.size() == 1 ? parts.get(0) : null;
    }
}
