package dev.fermata.processor.shadow;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** The classes that the files read so far may refer to. A wrong guess costs one look-up and does no harm. */
final class Mentions {
    private static final String NAME = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+";
    private static final Pattern DOTTED = Pattern.compile(NAME + "(?:\\." + NAME + ")*+");
    private static final Pattern DESCRIBED = Pattern.compile("L([^;<:]++)[;<]");

    private final Map<String, Set<String>> byPackage = new HashMap<>();

    Set<String> in(String packageName) {
        return byPackage.getOrDefault(packageName, Set.of());
    }

    /** A simple name may be of the file's own package or of one that it imports whole. */
    void addSource(String text, Collection<String> openPackages) {
        DOTTED.matcher(text).results().map(MatchResult::group).distinct().forEach(dotted -> {
            String[] words = dotted.split("\\.", -1);
            if (!Character.isLowerCase(words[0].charAt(0))) {
                openPackages.forEach(open -> add(open, words[0]));
            }
            for (int i = 1; i < words.length; i++) {
                add(String.join(".", Arrays.copyOf(words, i)), words[i]);
            }
        });
    }

    /** Reads the constant pool (JVMS 4.4), whose strings hold every name that a class file uses. */
    void addClass(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        in.skipNBytes(8);
        for (int left = in.readUnsignedShort() - 1; left > 0; left--) {
            int tag = in.readUnsignedByte();
            if (tag == 1) {
                String text = in.readUTF();
                addInternal(text);
                DESCRIBED.matcher(text).results().forEach(type -> addInternal(type.group(1)));
            } else {
                boolean isWide = tag == 5 || tag == 6;
                left -= isWide ? 1 : 0;
                in.skipNBytes(
                        isWide ? 8 : tag == 15 ? 3 : Set.of(7, 8, 16, 19, 20).contains(tag) ? 2 : 4);
            }
        }
    }

    private void addInternal(String name) {
        int slash = name.lastIndexOf('/');
        if (slash > 0) {
            add(name.substring(0, slash).replace('/', '.'), name.substring(slash + 1));
        }
    }

    private void add(String packageName, String simpleName) {
        if (SourceVersion.isIdentifier(simpleName)) {
            byPackage.computeIfAbsent(packageName, unused -> new HashSet<>()).add(simpleName);
        }
    }
}
