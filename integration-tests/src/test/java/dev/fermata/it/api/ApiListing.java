package dev.fermata.it.api;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The public and protected names in the exported packages of some jars, as text that is the same on every JDK. */
final class ApiListing {
    private ApiListing() {}

    static String of(List<Path> jars) throws IOException, ClassNotFoundException {
        Map<String, String> types = new TreeMap<>();
        for (Path jar : jars) {
            Set<String> exported = ModuleFinder.of(jar).findAll().stream()
                    .flatMap(module -> module.descriptor().exports().stream())
                    .map(ModuleDescriptor.Exports::source)
                    .collect(Collectors.toSet());
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                for (String entry : zip.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.matches("[^-]*\\.class"))
                        .toList()) {
                    Class<?> type = Class.forName(
                            entry.replace(".class", "").replace('/', '.'), false, ApiListing.class.getClassLoader());
                    if (isVisible(type.getModifiers()) && exported.contains(type.getPackageName())) {
                        types.put(type.getName(), describe(type));
                    }
                }
            }
        }
        return String.join("\n", types.values());
    }

    /** What one listing has and a later one lacks: types, and members behind their type. */
    static List<String> removals(String earlier, String later) {
        List<String> removed = entries(earlier);
        removed.removeAll(entries(later));
        return removed;
    }

    private static List<String> entries(String listing) {
        List<String> entries = new ArrayList<>();
        String type = "";
        for (String line : listing.lines().filter(each -> !each.isEmpty()).toList()) {
            boolean isMember = line.startsWith(" ");
            type = isMember ? type : line;
            entries.add(isMember ? type + line : line);
        }
        return entries;
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static String describe(Class<?> type) {
        Stream<String> fields = Stream.of(type.getDeclaredFields())
                .filter(field -> isVisible(field.getModifiers()))
                .map(field -> field.getName() + ": " + modifiers(field.getModifiers()) + name(field.getGenericType()));
        Stream<String> methods = Stream.<Executable>concat(
                        Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
                .filter(method -> isVisible(method.getModifiers()) && !method.isSynthetic())
                .map(ApiListing::describe);
        Type[] supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> !parent.equals(Object.class))
                .toArray(Type[]::new);
        return (type.isSealed() ? "sealed " : "") + modifiers(type.getModifiers()) + type.getName()
                + variables(type).strip()
                + list(" extends ", supertypes) + "\n"
                + Stream.concat(fields, methods)
                        .sorted()
                        .map(line -> "    " + line + "\n")
                        .collect(Collectors.joining());
    }

    private static String describe(Executable member) {
        return (member instanceof Method ? member.getName() : "new")
                + "(" + list("", member.getGenericParameterTypes()) + (member.isVarArgs() ? "..." : "") + "): "
                + Stream.of(member.getAnnotations())
                        .map(Annotation::annotationType)
                        .map(type -> "@" + type.getSimpleName() + " ")
                        .sorted()
                        .collect(Collectors.joining())
                + modifiers(member.getModifiers()) + variables(member)
                + name(member instanceof Method method ? method.getGenericReturnType() : member.getDeclaringClass())
                + list(" throws ", member.getGenericExceptionTypes());
    }

    private static String modifiers(int all) {
        int shown =
                all & (Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT | Modifier.INTERFACE);
        return shown == 0 ? "" : Modifier.toString(shown) + " ";
    }

    private static String variables(GenericDeclaration owner) {
        return owner.getTypeParameters().length == 0
                ? ""
                : Stream.of(owner.getTypeParameters())
                        .map(variable -> variable.getName()
                                + list(" extends ", variable.getBounds()).replaceFirst(" extends Object$", ""))
                        .collect(Collectors.joining(", ", "<", "> "));
    }

    private static String list(String prefix, Type[] types) {
        return types.length == 0
                ? ""
                : prefix + Stream.of(types).map(ApiListing::name).collect(Collectors.joining(", "));
    }

    private static String name(Type type) {
        return type.getTypeName().replaceAll("\\b(java|dev\\.fermata)\\.([a-z]+\\.)*", "");
    }
}
