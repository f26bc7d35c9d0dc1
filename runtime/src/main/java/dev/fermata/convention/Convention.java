package dev.fermata.convention;

import java.util.ArrayList;
import java.util.List;

/** The names by which a companion and its twins are found. docs/calling-convention.md describes them. */
public final class Convention {
    /** Rises whenever generated code starts to rely on something that an earlier runtime lacks. */
    public static final int VERSION = 2;

    /** The first line of a {@link #lineTable}. */
    public static final String LINE_TABLE_FORMAT = "fermata-lines 1";

    private Convention() {}

    /** The resource that says which line of the user's source each line of a companion stands for. */
    public static String lineTable(String companion) {
        return "META-INF/fermata/" + companion + ".lines";
    }

    /** The simple name of the companion of a class, from its simple name and those around it, outermost first. */
    public static String companion(List<String> nest) {
        return String.join("_", nest) + "Coroutines";
    }

    /** The binary name of the companion of {@code type}. */
    public static String companion(Class<?> type) {
        List<String> nest = new ArrayList<>();
        Class<?> level = type;
        for (; level.getDeclaringClass() != null; level = level.getDeclaringClass()) {
            nest.add(0, level.getSimpleName());
        }
        nest.add(0, level.getName());
        return companion(nest);
    }

    /** The name of the twin that passes overrides by, as {@code super} does. */
    public static String ownTwin(String method, boolean isOverridable) {
        return isOverridable ? method + "$own" : method;
    }

    /** Names a method, from its erased parameters as {@code Class.getTypeName} spells them. */
    public static String signature(String method, List<String> parameters) {
        return method + "(" + String.join(",", parameters) + ")";
    }

    /** The name in a {@link #signature}. */
    public static String methodOf(String signature) {
        return signature.substring(0, signature.indexOf('('));
    }
}
