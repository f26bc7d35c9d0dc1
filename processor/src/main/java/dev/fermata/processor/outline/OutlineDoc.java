package dev.fermata.processor.outline;

import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Doc;
import dev.fermata.processor.model.Signature;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The documentation of an entry point, from the bare text of its method's. */
final class OutlineDoc {
    private OutlineDoc() {}

    static Doc of(@Nullable String comment, TypeElement host, Signature signature) {
        Var yielder = signature.yielder();
        String method = "{@code " + host.getSimpleName() + "." + signature.name() + "}";
        String what = yielder == null ? " call of " + method + " that has not started" : "he elements of " + method;
        if (comment == null || comment.isBlank()) {
            return Doc.of((yielder == null ? "A" : "T") + what + ".");
        }
        // A link would not resolve in the companion, and what looks like an escape would be read as one.
        String text = comment.replaceAll("\\{@link(?:plain)?\\s+#?", "{@code ")
                .replace("{@inheritDoc}", "")
                .replace("\\u", "&#92;u")
                .replace("*/", "*&#47;")
                .replaceAll("(?m)^ ", "");
        List<String> paragraphs = new ArrayList<>();
        List<String> tags = new ArrayList<>();
        for (String part :
                text.strip().split("(?m)^\\s*(?=@(param|return|throws|exception|deprecated|see|since)\\b)", -1)) {
            if (part.startsWith("@param")) {
                if (yielder == null || !part.matches("(?s)@param\\s+" + yielder.name() + "\\b.*")) {
                    tags.add(part.strip());
                }
            } else if (!part.isBlank() && !part.matches("(?s)@(see|since).*")) {
                paragraphs.add(part.replaceFirst("^@return\\s+", "Its result: ")
                        .replaceFirst("^@(?:throws|exception)\\s+(\\S+)", "It throws {@code $1}")
                        .replaceFirst("^@deprecated", "Deprecated.")
                        .strip());
            }
        }
        tags.add("@return " + (yielder == null ? "a" : "t") + what);
        return Doc.of(String.join("\n\n<p>", paragraphs) + "\n\n" + String.join("\n", tags));
    }
}
