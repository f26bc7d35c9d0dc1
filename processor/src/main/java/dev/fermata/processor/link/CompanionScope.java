package dev.fermata.processor.link;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Meaning;
import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.facts.HiddenTypes;
import dev.fermata.processor.facts.Meanings;
import dev.fermata.processor.facts.TypeParts;
import dev.fermata.processor.facts.TypeReader;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Companion;
import dev.fermata.processor.model.Names;
import dev.fermata.processor.model.Namespace;
import dev.fermata.processor.query.Javac;
import dev.fermata.processor.query.SourceText;
import dev.fermata.processor.query.Suspending;
import dev.fermata.processor.report.Problem;
import dev.fermata.processor.report.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** What the methods of one companion have in common: its names, its accessors and its static fields. */
public final class CompanionScope {
    public final Javac javac;
    public final TypeElement host;
    public final Type.Named name;
    public final SourceText text;
    public final HiddenTypes hidden;
    public final Meanings meanings;

    /** The warnings that the author's code brings with it. */
    public final Set<String> lints = new HashSet<>();

    /** The simple names that, somewhere in the companion, do not mean a top-level class. */
    public final Set<String> shadowedNames = new HashSet<>();

    private final Set<String> shadowedMethods = new HashSet<>(Api.INHERITED_METHODS);
    private final Set<String> genericNames = new HashSet<>();
    private final Set<String> takenWords;
    private final List<Meaning.At> expected = new ArrayList<>();
    private final Names classNames;
    private final Names fieldNames;
    private final Names methodNames;
    private final Set<String> ownNames = new HashSet<>();
    private final Map<String, Companion.Field<Body>> fields = new LinkedHashMap<>();
    private final Map<Object, Companion.Accessor<Body>> accessors = new LinkedHashMap<>();
    private final Map<Object, String> privateNames = new HashMap<>();
    private final Names operationNames = new Names(
            Set.of("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"));

    public CompanionScope(Javac javac, TypeElement host) {
        this.javac = javac;
        this.host = host;
        this.name = Type.Named.of(javac.packageOf(host), Suspending.companionName(host));
        this.hidden = new HiddenTypes(javac, name.packageName());
        this.meanings = new Meanings(javac, hidden, true);
        TreePath path = javac.trees().getPath(host);
        this.text = new SourceText(javac, path.getCompilationUnit());
        Set<String> words = text.words(path.getCompilationUnit());
        // A nested class of ours with one of these names would force the usual ones to be qualified.
        words.addAll(List.of(
                name.simpleName(), "Object", "String", "Throwable", "Block", "Sequence", "Continuation", "Frames"));
        this.classNames = Names.ofClasses(words);
        this.fieldNames = new Names(words);
        this.methodNames = new Names(words);
        this.takenWords = words;
        ModuleElement module = javac.elements().getModuleOf(host);
        if (module != null && !module.isUnnamed()) {
            // The module need not hand the runtime's types on to its readers.
            lints.add("exports");
        }
    }

    /** A name for a class of the companion, which hides nothing that the user's file names. */
    public String invent(String wish) {
        return invent(classNames, wish);
    }

    /** The same for a field. */
    public String inventField(String wish) {
        return invent(fieldNames, wish);
    }

    /** The same for a method. */
    public String inventMethod(String wish) {
        return methodNames.invent(wish);
    }

    private String invent(Names names, String wish) {
        String invented = names.invent(wish);
        return ownNames.add(invented) ? invented : invent(names, wish);
    }

    /** Notes the members that code inside {@code type} sees, and gives the names of the fields. */
    public Set<String> noteMembersOf(TypeElement type) {
        Set<String> fieldNames = new HashSet<>();
        for (Element member : membersOf(type)) {
            String simpleName = member.getSimpleName().toString();
            if (member.getKind().isField()) {
                fieldNames.add(simpleName);
            } else {
                (member instanceof TypeElement ? shadowedNames : shadowedMethods).add(simpleName);
            }
        }
        shadowedNames.addAll(fieldNames);
        return fieldNames;
    }

    /** The members of {@code type}, and perhaps some of its supertypes' that it does not inherit. */
    List<Element> membersOf(TypeElement type) {
        return javac.supertypes(type).stream()
                .<Element>flatMap(level -> level.getEnclosedElements().stream()
                        .filter(member -> level.equals(type) || !Javac.is(member, Modifier.PRIVATE)))
                .toList();
    }

    /** Notes that code which stands for {@code tree} must have {@code meaning}, and gives the number to mark it with. */
    public int expect(Tree tree, Meaning meaning) {
        expected.add(new Meaning.At(text.start(tree), text.end(tree), meaning));
        return expected.size() - 1;
    }

    public List<Meaning.At> expected() {
        return List.copyOf(expected);
    }

    /** What the simple names mean, once every method has been read. */
    public Namespace namespace() {
        String prefix = name.packageName().isEmpty() ? "" : name.packageName() + ".";
        return new Namespace(
                Set.copyOf(shadowedNames),
                Set.copyOf(shadowedMethods),
                Set.copyOf(ownNames),
                Set.copyOf(genericNames),
                simpleName -> javac.elements().getTypeElement(prefix + simpleName) != null);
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
        return use(fields.computeIfAbsent(purpose, unused -> new Companion.Field<>(inventField(wish), type, value)));
    }

    /** The field from which the companion gets its handles. */
    public Code link() {
        Type own = types(() -> javac.trees().getTree(host)).raw(host);
        return field("link", "LINK", Api.LINK, Api.link(own.classLiteral()));
    }

    /** A use of a field of the companion. */
    public Code use(Companion.Field<?> field) {
        return new Syntax.Home(name, false).field(field.name());
    }

    /** The accessor for {@code key}, added without operations if it is new. */
    Companion.Accessor<Body> accessor(Object key, String wish, String doc) {
        return accessors.computeIfAbsent(
                key,
                unused -> new Companion.Accessor<>(invent(wish), doc, new LinkedHashMap<>(), new LinkedHashMap<>()));
    }

    /** The name of the method or handle for {@code key} in the accessor that the private members share. */
    String privateName(Object key, String wish, boolean isHandle) {
        return privateNames.computeIfAbsent(key, unused -> isHandle ? inventField(wish) : operationNames.invent(wish));
    }

    public List<Companion.Member<Body>> fields() {
        return List.copyOf(fields.values());
    }

    public List<Companion.Member<Body>> accessors() {
        return List.copyOf(accessors.values());
    }

    /** javac keeps quiet about a deprecated element inside its own class, which a companion is not. */
    public void noteUse(Element element) {
        if (element instanceof TypeParameterElement || hidden.isHidden(element)) {
            shadowedNames.add(element.getSimpleName().toString());
        }
        if (javac.elements().isDeprecated(element)) {
            lints.addAll(List.of("deprecation", "removal"));
        }
        if (element instanceof TypeElement type) {
            if (TypeParts.mentions(type.asType(), TypeVariable.class::isInstance)) {
                genericNames.add(type.getSimpleName().toString());
            }
            if (mayBeAuxiliary(type)) {
                lints.add("auxiliaryclass");
            }
        }
    }

    /** Whether {@code type} may be a top-level class in a file of another name, whose use from elsewhere javac warns of. */
    boolean mayBeAuxiliary(TypeElement type) {
        if (type.getNestingKind() != NestingKind.TOP_LEVEL
                || Javac.is(type, Modifier.PUBLIC)
                || !javac.packageOf(type).equals(name.packageName())) {
            return false;
        }
        TreePath path = javac.trees().getPath(type);
        return path == null || !SourceText.nameOf(path.getCompilationUnit()).equals(type.getSimpleName() + ".java");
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
                hidden,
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
