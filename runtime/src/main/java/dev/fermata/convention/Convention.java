package dev.fermata.convention;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** The names by which a companion and its twins are found. docs/calling-convention.md describes them. */
public final class Convention {
    /** Rises with every change to what generated code and the runtime expect of each other. */
    public static final int VERSION = 3;

    /** The name of the twin in the class of a suspending lambda. It cannot clash with a method of the lambda's interface. */
    public static final String LAMBDA_TWIN = "invokeLambda";

    /** The first line of a {@link #lineTable}. */
    public static final String LINE_TABLE_FORMAT = "fermata-lines 2";

    private static final String JAVA_LANG = "java.lang.";

    private static final Map<String, Class<?>> PRIMITIVES = Map.of(
            "boolean",
            boolean.class,
            "byte",
            byte.class,
            "char",
            char.class,
            "short",
            short.class,
            "int",
            int.class,
            "long",
            long.class,
            "float",
            float.class,
            "double",
            double.class);

    private Convention() {}

    /** The resource that says which line of the user's source each line of a companion stands for. */
    public static String lineTable(String companion) {
        return "META-INF/fermata/" + companion + ".lines";
    }

    /** The key of the row of a {@link #lineTable} for a frame whose field {@code field} holds {@code label}. */
    public static String labelKey(String frame, String field, int label) {
        return frame + "." + field + "=" + label;
    }

    /** Whether the hand-written twins of this package take their caller's carried values themselves, when they must. */
    public static boolean takesCarriedValues(String packageName) {
        return packageName.matches("dev\\.fermata(\\.(core|linkage|test|flow|flow\\.internal|internal\\.\\w+))?");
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

    /**
     * Names a method, from its erased parameters as {@code Class.getTypeName} spells them. As in source, a class of
     * {@code java.lang} goes without its package; so a class of the unnamed package gets a dot before it.
     */
    public static String signature(String method, List<String> parameters) {
        List<String> spelt = new ArrayList<>();
        for (String type : parameters) {
            boolean isStandard = type.startsWith(JAVA_LANG) && type.indexOf('.', JAVA_LANG.length()) < 0;
            spelt.add(isStandard ? type.substring(JAVA_LANG.length()) : isBareClass(type) ? "." + type : type);
        }
        return method + "(" + String.join(",", spelt) + ")";
    }

    /** The parameters from which a {@link #signature} was made. */
    public static List<String> parametersOf(String signature) {
        List<String> parameters = new ArrayList<>();
        StringTokenizer types = new StringTokenizer(signature.substring(signature.indexOf('(')), "(,)");
        while (types.hasMoreTokens()) {
            String type = types.nextToken();
            parameters.add(type.startsWith(".") ? type.substring(1) : isBareClass(type) ? JAVA_LANG + type : type);
        }
        return parameters;
    }

    private static boolean isBareClass(String type) {
        return !type.contains(".") && primitive(type.replace("[]", "")) == null;
    }

    /** The primitive type of this name, or null. */
    public static @Nullable Class<?> primitive(String name) {
        return PRIMITIVES.get(name);
    }

    /** The name in a {@link #signature}. */
    public static String methodOf(String signature) {
        return signature.substring(0, signature.indexOf('('));
    }
}
