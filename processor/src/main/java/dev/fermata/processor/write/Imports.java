package dev.fermata.processor.write;

import dev.fermata.processor.code.Syntax;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.model.Api;
import dev.fermata.processor.model.Companion;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Spells the types and static members of one companion. A class gets its simple name only if that means nothing else anywhere in the
 * file, so a type's spelling is right wherever it stands.
 */
final class Imports {
    private final Companion<?> companion;
    private final Set<String> shadowed;

    /** The package of the class that each simple name stands for. */
    private final Map<String, String> bound = new HashMap<>();

    private final SortedSet<String> imported = new TreeSet<>();

    /** The class from which each static member is imported. */
    private final Map<String, Syntax.Home> homes = new HashMap<>();

    private final Set<String> ownMethods = new HashSet<>();

    Imports(Companion<?> companion) {
        this.companion = companion;
        this.shadowed = new HashSet<>(companion.names().shadowed());
        shadowed.add(Api.SUSPENDED);
        for (Companion.Member<?> member : companion.members()) {
            if (member instanceof Companion.Accessor<?> accessor) {
                shadowed.addAll(accessor.handles().keySet());
            } else if (member instanceof Companion.Twin<?> twin) {
                ownMethods.add(twin.name());
            } else if (member instanceof Companion.Helper<?> helper) {
                ownMethods.add(helper.operation().name());
            } else if (member instanceof Companion.Refused<?> refused) {
                ownMethods.add(refused.name());
            }
        }
        bound.put(companion.name().simpleName(), companion.name().packageName());
        bound.put(companion.host().names().get(0), companion.name().packageName());
    }

    /** The qualified names to import, once all types have been spelt. */
    SortedSet<String> imported() {
        return imported;
    }

    /** The same for static members. */
    SortedSet<String> importedMembers() {
        SortedSet<String> names = new TreeSet<>();
        homes.forEach((member, home) -> names.add(
                home.type().packageName() + "." + String.join(".", home.type().names()) + "." + member));
        return names;
    }

    /** Whether the name of {@code member} alone means it everywhere in the file. It is imported if that helps. */
    boolean isInScope(Syntax.Home home, String member) {
        if (homes.containsKey(member)) {
            return home.equals(homes.get(member));
        }
        if ((home.ofMethod() ? companion.names().shadowedMethods() : shadowed).contains(member)) {
            return false;
        }
        if (home.type().equals(companion.name())) {
            return true;
        }
        boolean isTaken = home.ofMethod()
                ? ownMethods.contains(member)
                : bound.containsKey(member) || companion.names().own().contains(member);
        if (!isTaken) {
            homes.put(member, home);
            // A field obscures a class of its name.
            shadowed.addAll(home.ofMethod() ? List.of() : List.of(member));
        }
        return !isTaken;
    }

    String spell(Type type) {
        if (type instanceof Type.Primitive primitive) {
            return primitive.keyword();
        } else if (type instanceof Type.Array array) {
            return spell(array.component()) + "[]";
        } else if (type instanceof Type.Variable variable) {
            return variable.name();
        } else if (type instanceof Type.Wildcard wildcard) {
            return wildcard.equals(Type.Wildcard.ANY)
                    ? "?"
                    : (wildcard.isUpper() ? "? extends " : "? super ") + spell(wildcard.bound());
        }
        Type.Named named = (Type.Named) type;
        String name = named.owner() == null ? className(named) : spell(named.owner()) + "." + named.simpleName();
        return named.arguments().isEmpty()
                ? name
                : named.arguments().stream().map(this::spell).collect(Collectors.joining(", ", name + "<", ">"));
    }

    /** The word with which a top-level class would be spelt first, if it were needed. That imports nothing yet. */
    String firstWordOf(Type.Named type) {
        return bind(type.packageName(), type.simpleName()) ? type.simpleName() : type.packageName();
    }

    private String className(Type.Named type) {
        List<String> names = type.names();
        boolean isOwn = type.packageName().equals(companion.name().packageName())
                && names.get(0).equals(companion.name().simpleName());
        if (isOwn && names.size() > 1 && !shadowed.contains(names.get(1))) {
            return String.join(".", names.subList(1, names.size()));
        }
        boolean isSimple = type.packageName().isEmpty() || bind(type.packageName(), names.get(0));
        if (isSimple
                && !List.of("", "java.lang", companion.name().packageName()).contains(type.packageName())) {
            imported.add(type.packageName() + "." + names.get(0));
        }
        return (isSimple ? "" : type.packageName() + ".") + String.join(".", names);
    }

    private boolean bind(String packageName, String name) {
        if (shadowed.contains(name) || companion.names().own().contains(name)) {
            return false;
        }
        String home = companion.name().packageName();
        boolean isStandard = packageName.equals("java.lang");
        if (!bound.containsKey(name)) {
            // A class of the package hides one of java.lang, and one of the unnamed package has no other name.
            boolean yields = (isStandard || home.isEmpty())
                    && companion.names().isInPackage().test(name);
            bound.put(name, yields ? home : packageName);
        }
        return packageName.equals(bound.get(name));
    }
}
