package dev.fermata.processor.code;

import dev.fermata.processor.report.Finding;
import dev.fermata.processor.report.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A local variable or a temporary. Two are the same only if they are one object; names are made unique at the end. */
public final class Var {
    /** What one mention does to the variable. */
    public enum Access {
        READ,
        WRITE,
        UPDATE,
        DECLARE
    }

    private final String name;
    private final Type type;
    private final List<Type> intersection;
    private final @Nullable Finding ifMoved;
    private final boolean isUsers;

    /** A temporary. */
    public Var(String name, Type type) {
        this(name, type, List.of(), null, false);
    }

    /**
     * @param type the type with which we declare it
     * @param intersection the types to which each read is cast, if its real type is an intersection
     * @param ifMoved why it cannot be declared with {@code type}, if it cannot
     * @param isUsers whether the user chose the name
     */
    public Var(String name, Type type, List<Type> intersection, @Nullable Finding ifMoved, boolean isUsers) {
        this.name = name;
        this.type = type;
        this.intersection = intersection;
        this.ifMoved = ifMoved;
        this.isUsers = isUsers;
    }

    /** A temporary of the same type. */
    public Var copy(String newName) {
        return new Var(newName, type, intersection, ifMoved, false);
    }

    public boolean isUsers() {
        return isUsers;
    }

    public String name() {
        return name;
    }

    /** The type to declare it with. Asking refuses the method if the variable has none that can be written. */
    public Type type() {
        if (ifMoved != null) {
            throw new Refusal(ifMoved);
        }
        return type;
    }

    public List<Type> intersection() {
        return intersection;
    }

    public Code read() {
        return use(Access.READ);
    }

    public Code use(Access access) {
        return new Syntax.Local(this, access);
    }

    /** An assignment, as an expression. */
    public Code assign(Code value) {
        return use(Access.WRITE).with(Operator.ASSIGNMENT, value);
    }

    @Override
    public String toString() {
        return name;
    }
}
