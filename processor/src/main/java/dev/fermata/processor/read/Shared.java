package dev.fermata.processor.read;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Code;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Type;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** What the methods of one companion have in common: its names, its accessors and its static fields. */
final class Shared {
    final Javac javac;
    final TypeElement host;
    final Type.Named name;
    final SourceText text;
    final Set<String> lints =
            new HashSet<>(Set.of("cast", "exports", "fallthrough", "rawtypes", "unchecked", Problem.PLAIN_CALL.code()));
    final Set<String> shadowedNames = new HashSet<>();

    /** The classes of {@code java.lang} that the companion may name. */
    final Set<String> standardNames = new HashSet<>(Set.of(
            "AssertionError",
            "AutoCloseable",
            "Boolean",
            "Byte",
            "Character",
            "Double",
            "Float",
            "Integer",
            "Long",
            "MatchException",
            "Object",
            "Override",
            "RuntimeException",
            "SafeVarargs",
            "Short",
            "StackTraceElement",
            "String",
            "SuppressWarnings",
            "Throwable",
            "Void"));

    private final Names names;
    private final Map<String, Companion.Field<Body>> fields = new LinkedHashMap<>();
    private final Map<Object, Companion.Accessor<Body>> accessors = new LinkedHashMap<>();

    Shared(Javac javac, TypeElement host) {
        this.javac = javac;
        this.host = host;
        this.name = Type.Named.of(javac.packageOf(host), Suspending.companionName(host));
        TreePath path = javac.trees().getPath(host);
        this.text = new SourceText(javac, path.getCompilationUnit());
        Set<String> words = text.words(path.getCompilationUnit());
        // A nested class of ours with one of these names would force the usual ones to be qualified.
        words.addAll(List.of(
                name.simpleName(),
                "Object",
                "String",
                "Throwable",
                "Override",
                "Block",
                "Sequence",
                "Continuation",
                "Frames",
                "Twin",
                "Members"));
        this.names = new Names(words);
        this.takenWords = words;
    }

    private final Set<String> takenWords;

    /** A name for a member of the companion, which hides nothing that the user's file names. */
    String invent(String wish) {
        return names.invent(wish);
    }

    String frameName(String method) {
        String wish = Names.capitalized(method);
        return invent(takenWords.contains(wish) ? wish + "Frame" : wish);
    }

    /** The static field for {@code purpose}, added if it is new. */
    Code field(String purpose, String wish, Type type, @Nullable Code value) {
        return Code.of(
                name,
                "."
                        + fields.computeIfAbsent(purpose, unused -> new Companion.Field<>(invent(wish), type, value))
                                .name());
    }

    /** The accessor for {@code key}, added without operations if it is new. */
    Companion.Accessor<Body> accessor(Object key, String wish, String doc, Type handleType) {
        return accessors.computeIfAbsent(
                key,
                unused -> new Companion.Accessor<>(
                        invent(wish), doc, handleType, new LinkedHashMap<>(), new ArrayList<>()));
    }

    List<Companion.Member<Body>> members() {
        return Stream.<Companion.Member<Body>>concat(fields.values().stream(), accessors.values().stream())
                .toList();
    }

    /** javac keeps quiet about a deprecated element inside its own class, which a companion is not. */
    void noteUse(Element element) {
        if (element instanceof TypeElement && javac.packageOf(element).equals("java.lang")) {
            standardNames.add(element.getSimpleName().toString());
        }
        if (javac.elements().isDeprecated(element)) {
            lints.addAll(List.of("deprecation", "removal"));
        }
        if (element instanceof TypeElement type
                && type.getNestingKind() == NestingKind.TOP_LEVEL
                && !Javac.is(type, Modifier.PUBLIC)
                && !text.fileName().equals(type.getSimpleName() + ".java")) {
            lints.add("auxiliaryclass");
        }
    }

    /** A type reader whose refusals point at {@code at}. */
    TypeReader types(Supplier<Tree> at) {
        return new TypeReader(
                javac,
                name.packageName(),
                type -> new Refusal(
                        text.finding(
                                Problem.UNNAMEABLE_TYPE,
                                at.get(),
                                "This code moves to " + name.simpleName() + ", which cannot name "
                                        + type.getQualifiedName()
                                        + ". Make that type package-private or public, or use it only in a plain method that this one calls.")),
                this::noteUse);
    }
}
