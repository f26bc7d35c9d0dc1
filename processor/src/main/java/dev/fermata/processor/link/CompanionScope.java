package dev.fermata.processor.link;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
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
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** What the methods of one companion have in common: its names, its accessors and its static fields. */
public final class CompanionScope {
    public final Javac javac;
    public final TypeElement host;
    public final Type.Named name;
    public final SourceText text;
    public final Set<String> lints =
            new HashSet<>(Set.of("cast", "exports", "fallthrough", "rawtypes", "unchecked", Problem.PLAIN_CALL.code()));
    /** The simple names that, somewhere in the companion, do not mean a top-level class. */
    public final Set<String> shadowedNames = new HashSet<>();

    private final Set<String> takenWords;

    private final Names names;
    private final Names methodNames;
    private final Set<String> ownNames = new HashSet<>();
    private final Map<String, Companion.Field<Body>> fields = new LinkedHashMap<>();
    private final Map<Object, Companion.Accessor<Body>> accessors = new LinkedHashMap<>();

    public CompanionScope(Javac javac, TypeElement host) {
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
        this.names = Names.ofClasses(words);
        this.methodNames = new Names(words);
        this.takenWords = words;
    }

    /** A name for a class or field of the companion, which hides nothing that the user's file names. */
    public String invent(String wish) {
        String invented = names.invent(wish);
        ownNames.add(invented);
        return invented;
    }

    /** A name for a private method of the companion. */
    public String inventMethod(String wish) {
        return methodNames.invent(wish);
    }

    /** The names that {@link #invent} has given. */
    public Set<String> ownNames() {
        return ownNames;
    }

    /** Notes the member types and fields that code inside {@code type} sees, and gives the names of the fields. */
    public Set<String> noteMembersOf(TypeElement type) {
        Set<String> fieldNames = new HashSet<>();
        for (TypeElement level : javac.supertypes(type)) {
            for (Element member : level.getEnclosedElements()) {
                boolean isSeen = level.equals(type) || !Javac.is(member, Modifier.PRIVATE);
                if (isSeen && member.getKind().isField()) {
                    fieldNames.add(member.getSimpleName().toString());
                } else if (isSeen && member instanceof TypeElement) {
                    shadowedNames.add(member.getSimpleName().toString());
                }
            }
        }
        shadowedNames.addAll(fieldNames);
        return fieldNames;
    }

    /** Where {@code source}, a method or a lambda in the method of this name, stands in the user's file. */
    public Body.Origin origin(String method, Tree source) {
        Tree head = source instanceof MethodTree declaration ? declaration.getReturnType() : source;
        return new Body.Origin(
                javac.elements().getBinaryName(host).toString(), method, text.fileName(), text.line(text.start(head)));
    }

    public String frameName(String method) {
        String wish = Names.capitalized(method);
        return invent(takenWords.contains(wish) ? wish + "Frame" : wish);
    }

    /** The static field for {@code purpose}, added if it is new. */
    public Code field(String purpose, String wish, Type type, @Nullable Code value) {
        return name.use()
                .field(fields.computeIfAbsent(purpose, unused -> new Companion.Field<>(invent(wish), type, value))
                        .name());
    }

    /** The accessor for {@code key}, added without operations if it is new. */
    public Companion.Accessor<Body> accessor(Object key, String wish, String doc, Type handleType) {
        return accessors.computeIfAbsent(
                key,
                unused -> new Companion.Accessor<>(
                        invent(wish), doc, handleType, new LinkedHashMap<>(), new ArrayList<>()));
    }

    public List<Companion.Member<Body>> members() {
        return Stream.<Companion.Member<Body>>concat(fields.values().stream(), accessors.values().stream())
                .toList();
    }

    /** javac keeps quiet about a deprecated element inside its own class, which a companion is not. */
    public void noteUse(Element element) {
        if (element instanceof TypeParameterElement) {
            shadowedNames.add(element.getSimpleName().toString());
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

    /** Whether initialising {@code type} might be seen to do anything. */
    public boolean mayHaveInitializer(TypeElement type) {
        return javac.supertypes(type).stream()
                .filter(t -> !javac.packageOf(t).startsWith("java."))
                .anyMatch(t -> {
                    ClassTree tree = javac.trees().getTree(t);
                    boolean hasFields = ElementFilter.fieldsIn(t.getEnclosedElements()).stream()
                            .anyMatch(field -> Javac.is(field, Modifier.STATIC) && field.getConstantValue() == null);
                    return tree == null
                            || hasFields
                            || tree.getMembers().stream()
                                    .anyMatch(member -> member instanceof BlockTree block && block.isStatic());
                });
    }

    /** A type reader whose refusals point at {@code at}. */
    public TypeReader types(Supplier<Tree> at) {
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
