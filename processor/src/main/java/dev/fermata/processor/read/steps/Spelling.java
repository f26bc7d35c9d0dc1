package dev.fermata.processor.read.steps;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Finds the name that a mistyped one was meant to be. */
final class Spelling {
    private Spelling() {}

    /** A sentence that suggests the nearest of {@code names}; empty if there are none. */
    static String suggest(String word, Collection<String> names) {
        return names.stream()
                .filter(name -> !name.equals(word))
                .min(Comparator.comparingInt(name -> distance(word, name)))
                .map(name -> distance(word, name) <= Math.max(2, word.length() / 2)
                        ? " Did you mean " + name + "?"
                        : " The nearest name is " + name + ".")
                .orElse("");
    }

    /** Whether one of two names is more likely a slip than a name of its own, as {@code line1} beside {@code line2} is. */
    static boolean looksLikeSlip(String one, String other) {
        int shorter = Math.min(one.length(), other.length());
        boolean differsInSuffix = one.length() == other.length()
                && one.regionMatches(0, other, 0, shorter - 1)
                && !Character.isLowerCase(one.charAt(shorter - 1));
        return !one.replaceAll("\\d", "").equals(other.replaceAll("\\d", ""))
                && !differsInSuffix
                && distance(one, other) <= (shorter < 4 ? 0 : 1);
    }

    /** How many letters must be added, dropped, changed or swapped with a neighbour; case does not count. */
    private static int distance(String one, String other) {
        String a = one.toLowerCase(Locale.ROOT);
        String b = other.toLowerCase(Locale.ROOT);
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int changed = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(changed, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
