package dev.fermata.it.api;

import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.tools.ToolProvider;

/**
 * The public and protected names of some jars, as text that is the same on every JDK. javac reads them, so the
 * libraries that they use may be absent.
 */
final class ApiListing {
    private ApiListing() {}

    /** Lists the {@code wanted} types among those that a module exports, or that are in {@code others}. */
    static String of(List<Path> jars, Set<String> others, Predicate<String> wanted) throws IOException {
        String path = jars.stream().map(Path::toString).collect(joining(File.pathSeparator));
        Elements elements = ((JavacTask) ToolProvider.getSystemJavaCompiler()
                        .getTask(null, null, ignored -> {}, List.of("-cp", path), null, null))
                .getElements();
        Map<String, String> types = new TreeMap<>();
        for (Path jar : jars) {
            List<String> exported = ModuleFinder.of(jar).findAll().stream()
                    .flatMap(module -> module.descriptor().exports().stream())
                    .map(ModuleDescriptor.Exports::source)
                    .toList();
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                zip.stream()
                        .map(ZipEntry::getName)
                        .filter(entry -> entry.matches("[^-$]*\\.class"))
                        .map(entry -> entry.replace(".class", "").replace('/', '.'))
                        .filter(name -> others.contains(name) || exported.contains(name.replaceFirst("\\.\\w+$", "")))
                        .filter(wanted)
                        // A companion is as visible as the class that it was written for.
                        .filter(name -> isVisible(hostOf(name, elements)))
                        .forEach(name -> add(elements.getTypeElement(name), types));
            }
        }
        return String.join("\n", types.values());
    }

    private static TypeElement hostOf(String name, Elements elements) {
        return elements.getTypeElement(
                name.replaceFirst("(?<=\\w)Coroutines$", "").replace('_', '.'));
    }

    private static boolean isVisible(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC)
                || element.getModifiers().contains(Modifier.PROTECTED);
    }

    private static void add(TypeElement type, Map<String, String> types) {
        if (!isVisible(type)) {
            return;
        }
        List<TypeMirror> supertypes = Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                .filter(parent ->
                        parent.getKind() != TypeKind.NONE && !name(parent).equals("Object"))
                .toList();
        List<? extends Element> members = type.getEnclosedElements();
        types.put(
                type.getQualifiedName().toString(),
                modifiers(type) + (type.getKind().isInterface() ? "interface " : "") + type.getQualifiedName()
                        + variables(type).strip() + list(" extends ", supertypes) + "\n"
                        + members.stream()
                                .filter(member -> isVisible(member) && !(member instanceof TypeElement))
                                .map(member -> "    " + describe(member) + "\n")
                                .sorted()
                                .collect(joining()));
        for (Element member : members) {
            if (member instanceof TypeElement nested) {
                add(nested, types);
            }
        }
    }

    private static String describe(Element member) {
        if (!(member instanceof ExecutableElement method)) {
            return member.getSimpleName() + ": " + modifiers(member) + name(member.asType());
        }
        boolean isConstructor = method.getKind() == ElementKind.CONSTRUCTOR;
        return (isConstructor ? "new" : method.getSimpleName()) + "("
                + list("", method.getParameters().stream().map(Element::asType).toList())
                        .replaceFirst("(\\[]|\\.\\.\\.)$", method.isVarArgs() ? "..." : "[]")
                + "): "
                + method.getAnnotationMirrors().stream()
                        .map(annotation -> "@" + name(annotation.getAnnotationType()) + " ")
                        .sorted()
                        .collect(joining())
                + modifiers(method) + variables(method)
                + (isConstructor ? method.getEnclosingElement().getSimpleName() : name(method.getReturnType()))
                + list(" throws ", method.getThrownTypes());
    }

    private static String modifiers(Element element) {
        return Stream.of(Modifier.PROTECTED, Modifier.ABSTRACT, Modifier.STATIC, Modifier.SEALED, Modifier.FINAL)
                .filter(element.getModifiers()::contains)
                .map(modifier -> modifier + " ")
                .collect(joining());
    }

    private static String variables(Parameterizable owner) {
        return owner.getTypeParameters().isEmpty()
                ? ""
                : owner.getTypeParameters().stream()
                        .map(variable -> variable.getSimpleName()
                                + list(" extends ", variable.getBounds()).replaceFirst(" extends Object$", ""))
                        .collect(joining(", ", "<", "> "));
    }

    private static String list(String prefix, List<? extends TypeMirror> types) {
        return types.isEmpty()
                ? ""
                : prefix + types.stream().map(ApiListing::name).collect(joining(", "));
    }

    /** Only newer JDKs show the annotations of a type in a class file. */
    private static String name(TypeMirror type) {
        return type.toString()
                .replaceAll("@[\\w.]+ ", "")
                .replaceAll("\\b(java|dev\\.fermata)\\.([a-z]+\\.)*", "")
                .replace(",", ", ");
    }
}
