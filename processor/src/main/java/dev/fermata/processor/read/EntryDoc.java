package dev.fermata.processor.read;

import static java.util.Objects.requireNonNullElse;

import com.sun.source.doctree.DeprecatedTree;
import com.sun.source.doctree.DocCommentTree;
import com.sun.source.doctree.DocTree;
import com.sun.source.doctree.EndElementTree;
import com.sun.source.doctree.IndexTree;
import com.sun.source.doctree.LinkTree;
import com.sun.source.doctree.LiteralTree;
import com.sun.source.doctree.ParamTree;
import com.sun.source.doctree.ReturnTree;
import com.sun.source.doctree.StartElementTree;
import com.sun.source.doctree.SummaryTree;
import com.sun.source.doctree.ThrowsTree;
import com.sun.source.doctree.ValueTree;
import com.sun.source.util.DocTrees;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Doc;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Signature;
import dev.fermata.processor.query.Javac;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * The documentation of an entry point: that of its method, so that an IDE shows it at the call. A link would not
 * resolve in the companion, so it becomes code, and the tags are made to fit a method that returns a block.
 */
final class EntryDoc {
    private static final Pattern ESCAPE = Pattern.compile("(?<!\\\\)((?:\\\\\\\\)*)\\\\u(\\p{XDigit}{4})?");

    /** What is left of a paragraph that only inherited its text. */
    private static final Pattern EMPTY_PARAGRAPH = Pattern.compile("(?i)<p>\\s*(</p>|(?=<p>)|\\z)");

    private final Signature signature;
    private final List<String> paragraphs = new ArrayList<>();
    private final List<String> tags = new ArrayList<>();
    private boolean isMarkdown;
    private boolean isInCode;
    private boolean isAfterPre;

    private EntryDoc(Signature signature) {
        this.signature = signature;
    }

    /** For a method that has no documentation. */
    static Doc plain(TypeElement host, Signature signature) {
        return Doc.of(Names.capitalized(what(host, signature)) + ".");
    }

    static Doc of(Javac javac, ExecutableElement method, Signature signature) {
        DocCommentTree comment = ((DocTrees) javac.trees()).getDocCommentTree(method);
        TypeElement host = Javac.owner(method);
        if (comment == null) {
            return plain(host, signature);
        }
        // Before 23, javac leaves the space that follows each line's asterisk.
        boolean isIndented =
                javac.elements().getDocComment(method).lines().allMatch(line -> line.isEmpty() || line.startsWith(" "));
        return new EntryDoc(signature).read(host, comment, isIndented);
    }

    private static String what(TypeElement host, Signature signature) {
        String method = "{@code " + host.getSimpleName() + "." + signature.name() + "}";
        return signature.yielder() == null
                ? "a call of " + method + " that has not started"
                : "the elements of " + method;
    }

    private Doc read(TypeElement host, DocCommentTree comment, boolean isIndented) {
        paragraphs.add(text(comment.getFullBody()));
        comment.getBlockTags().forEach(this::tag);
        paragraphs.removeIf(String::isEmpty);
        if (paragraphs.isEmpty()) {
            paragraphs.add(plain(host, signature).text());
        }
        tags.add("@return " + what(host, signature));
        String text = String.join(isMarkdown ? "\n\n" : "\n\n<p>", paragraphs) + "\n\n" + String.join("\n", tags);
        String safe = harmless(isIndented ? text.replace("\n ", "\n") : text);
        return new Doc(isMarkdown ? safe : safe.replace("*/", "*&#47;"), isMarkdown);
    }

    private void tag(DocTree tag) {
        if (tag instanceof ParamTree t) {
            String name = t.getName().getName().toString();
            Var yielder = signature.yielder();
            if (yielder == null || !name.equals(yielder.name())) {
                tags.add("@param " + (t.isTypeParameter() ? "<" + name + ">" : name) + " " + text(t.getDescription()));
            }
        } else if (tag instanceof ReturnTree t) {
            paragraphs.add("Its result: " + text(t.getDescription()));
        } else if (tag instanceof ThrowsTree t) {
            paragraphs.add(("It throws {@code " + t.getExceptionName() + "} " + text(t.getDescription())).strip());
        } else if (tag instanceof DeprecatedTree t) {
            paragraphs.add(("Deprecated. " + text(t.getBody())).strip());
        }
    }

    private String text(List<? extends DocTree> parts) {
        return EMPTY_PARAGRAPH
                .matcher(parts.stream().map(this::text).collect(Collectors.joining()))
                .replaceAll("")
                .strip();
    }

    private String text(DocTree part) {
        isMarkdown |= part.getKind().name().equals("MARKDOWN");
        boolean opensListing = isAfterPre;
        isAfterPre = part instanceof StartElementTree start
                && start.getName().toString().equalsIgnoreCase("pre");
        if (opensListing
                && part instanceof LiteralTree listing
                && listing.getBody().getBody().endsWith("\n")) {
            // Newer versions of javac drop the line break with which a listing begins.
            return "{@" + listing.getTagName() + "\n"
                    + listing.getBody().getBody().replaceFirst("^\n", "") + "}";
        } else if (part instanceof StartElementTree start
                && start.getName().toString().equalsIgnoreCase("code")) {
            isInCode = true;
        } else if (part instanceof EndElementTree end
                && end.getName().toString().equalsIgnoreCase("code")) {
            isInCode = false;
        } else if (part instanceof IndexTree index) {
            return text(index.getSearchTerm());
        } else if (part instanceof SummaryTree summary) {
            return text(summary.getSummary());
        } else if (part instanceof LinkTree link) {
            return link.getLabel().isEmpty() ? code(link.getReference()) : text(link.getLabel());
        } else if (part instanceof ValueTree value) {
            return code(value.getReference());
        } else if (part instanceof ReturnTree result) {
            return "Its result: " + text(result.getDescription()) + ".";
        }
        return part.getKind() == DocTree.Kind.INHERIT_DOC ? "" : part.toString();
    }

    private String code(@Nullable DocTree reference) {
        return reference == null
                ? ""
                : (isInCode ? "{@literal " : "{@code ")
                        + reference.toString().replaceFirst("^#", "").replace('#', '.') + "}";
    }

    /** Reads the escapes that javac prints for letters beyond ASCII, and leaves nothing else that it would take for one. */
    private static String harmless(String text) {
        return ESCAPE.matcher(text).replaceAll(escape -> {
            String digits = requireNonNullElse(escape.group(2), "");
            int value = digits.isEmpty() ? 0 : Integer.parseInt(digits, 16);
            return Matcher.quoteReplacement(
                    escape.group(1) + (value > 127 ? String.valueOf((char) value) : "&#92;u" + digits));
        });
    }
}
