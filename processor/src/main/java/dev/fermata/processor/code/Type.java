package dev.fermata.processor.code;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A type that can be written in source. */
@SuppressWarnings("ClassInitializationDeadlock") // javac runs a processor on one thread.
public sealed interface Type {
    Primitive VOID = new Primitive("void");
    Primitive INT = new Primitive("int");
    Primitive BOOLEAN = new Primitive("boolean");
    /** For a variable that takes its type from its value. */
    Primitive INFERRED = new Primitive("var");

    Named OBJECT = Named.of("java.lang", "Object");
    Named STRING = Named.of("java.lang", "String");
    Named THROWABLE = Named.of("java.lang", "Throwable");

    /** The type that holds this one's values as objects. */
    default Type boxed() {
        return this;
    }

    /** The value of a field of this type that was never assigned. */
    default Code defaultValue() {
        return Code.literal(null);
    }

    /** The type's name, as it stands before a static member or in a declaration. */
    default Code use() {
        return new Syntax.TypeUse(this);
    }

    default Code classLiteral() {
        return use().field("class");
    }

    /** A primitive type, or {@code void}. */
    record Primitive(String keyword) implements Type {
        @Override
        public Type boxed() {
            return Named.of(
                    "java.lang",
                    switch (keyword) {
                        case "int" -> "Integer";
                        case "char" -> "Character";
                        default -> Character.toUpperCase(keyword.charAt(0)) + keyword.substring(1);
                    });
        }

        @Override
        public Code defaultValue() {
            return keyword.equals("boolean") ? Code.literal(false) : Code.literal(0);
        }
    }

    /**
     * A class or interface. A local class that stays where it was declared has no package and one name.
     *
     * @param names the simple names, outermost first
     * @param owner the enclosing type of an inner class, if it has type arguments
     */
    record Named(
            String packageName,
            List<String> names,
            List<Type> arguments,
            @Nullable Named owner) implements Type {
        public static Named of(String packageName, String... names) {
            return new Named(packageName, List.of(names), List.of(), null);
        }

        public Named with(List<? extends Type> typeArguments) {
            return new Named(packageName, names, List.copyOf(typeArguments), owner);
        }

        public Named nested(String name) {
            return new Named(
                    packageName,
                    Stream.concat(names.stream(), Stream.of(name)).toList(),
                    List.of(),
                    arguments.isEmpty() && owner == null ? null : this);
        }

        /** The type arguments of the enclosing types, and then its own. */
        public List<Type> allArguments() {
            return owner == null
                    ? arguments
                    : Stream.concat(owner.allArguments().stream(), arguments.stream())
                            .toList();
        }

        public String simpleName() {
            return names.get(names.size() - 1);
        }
    }

    record Array(Type component) implements Type {}

    record Variable(String name) implements Type {}

    record Wildcard(Type bound, boolean isUpper) implements Type {
        public static final Wildcard ANY = new Wildcard(OBJECT, true);
    }
}
