package dev.fermata.processor.model;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Hands out names: the one asked for, or if that is taken the same with a number. */
public final class Names {
    private static final Pattern CONSTANT = Pattern.compile("[A-Z][A-Z0-9_]*");
    private static final Pattern WORD_START = Pattern.compile("_([a-z])");

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> lastNumber = new HashMap<>();
    private final Set<String> avoided;
    private boolean ignoresCase;

    /** Names that are made up, or numbered, also stay clear of {@code avoided}, the words in the user's source. */
    public Names(Set<String> avoided) {
        this.avoided = avoided;
    }

    /** Names for classes, whose files must differ on a disk that ignores case. */
    public static Names ofClasses(Set<String> avoided) {
        Names names = new Names(avoided);
        names.ignoresCase = true;
        return names;
    }

    /** Takes {@code wish} if no one else has, though the user's source may use the word. */
    public String claim(String wish) {
        return taken.add(key(wish)) ? wish : numbered(wish);
    }

    /** Takes a name that the user's source does not use. */
    public String invent(String wish) {
        return avoided.contains(wish) ? numbered(wish) : claim(wish);
    }

    public boolean isTaken(String name) {
        return taken.contains(key(name));
    }

    /** A disk that ignores case may also ignore how an accent is encoded. */
    private String key(String name) {
        return ignoresCase
                ? Normalizer.normalize(name, Normalizer.Form.NFD)
                        .toUpperCase(Locale.ROOT)
                        .toLowerCase(Locale.ROOT)
                : name;
    }

    private String numbered(String wish) {
        while (true) {
            String name = wish + lastNumber.merge(wish, 2, (last, unused) -> last + 1);
            if (!avoided.contains(name) && taken.add(key(name))) {
                return name;
            }
        }
    }

    public static String capitalized(String name) {
        int first = name.codePointAt(0);
        return Character.toString(Character.toUpperCase(first)) + name.substring(Character.charCount(first));
    }

    /** Whether {@code name} is spelt like {@code LOG_IN}. */
    public static boolean isConstant(String name) {
        return CONSTANT.matcher(name).matches();
    }

    /** {@code LOG_IN} as {@code logIn}; a name that is not spelt as a constant stays. */
    public static String camelCase(String name) {
        return isConstant(name)
                ? WORD_START
                        .matcher(name.toLowerCase(Locale.ROOT))
                        .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT))
                : name;
    }

    /** {@code logIn} as {@code LOG_IN}. */
    public static String constant(String name) {
        return name.replaceAll("(\\p{Ll})(\\p{Lu})", "$1_$2").toUpperCase(Locale.ROOT);
    }
}
