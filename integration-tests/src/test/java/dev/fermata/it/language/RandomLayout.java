package dev.fermata.it.language;

import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Writes the same tokens as people and tools might: with no space where none is needed, or with tabs, line breaks,
 * comments and Unicode escapes. Each choice follows from the seed and the nearest tokens, so it survives shrinking.
 */
final class RandomLayout {
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?:\\\\.|[^\"])*\"|'(?:\\\\.|[^'])'|[\\p{L}\\d_$]+(?:\\.\\d+)?|\\+\\+|--|->|::|&&|\\|\\||<<|[-+*/%&|^<>=!]=|\\S");
    private static final Pattern FUSED =
            Pattern.compile("[\\p{L}\\d_$]{2}|\\+\\+|--|->|&&|\\|\\||<<|//|/\\*|[-+*/%&|^<>=!]=");
    private static final List<String> GAPS = List.of(
            "\t",
            "\n",
            "\r\n",
            "\n\n    ",
            "\f",
            "/**/",
            " /* a, (b */ ",
            "/* \" ' \n */",
            "// c */ \"\n",
            " // $L \\ {\r\n",
            "\\u0020",
            "// d\\u000a",
            "/* é \\uD83D\\uDE00 *\\u002f");

    private RandomLayout() {}

    static String of(String code, long seed) {
        // One program in four has no space that it can do without.
        int tightness = 1 + Math.floorMod(seed, 4);
        StringBuilder out = new StringBuilder();
        String earlier = "";
        String previous = " ";
        for (String token :
                TOKEN.matcher(code).results().map(MatchResult::group).toList()) {
            SplittableRandom random = new SplittableRandom(seed * 31 + (earlier + previous + token).hashCode());
            String gap = random.nextInt(12) == 0
                    ? GAPS.get(random.nextInt(GAPS.size()))
                    : random.nextInt(tightness) == 0 ? "" : " ";
            boolean fuses = FUSED.matcher(previous.substring(previous.length() - 1) + (gap + token).charAt(0))
                    .matches();
            out.append(fuses ? " " : "").append(gap).append(random.nextInt(25) == 0 ? escaped(token, random) : token);
            earlier = previous;
            previous = token;
        }
        return out.toString();
    }

    private static String escaped(String token, SplittableRandom random) {
        int index = random.nextInt(token.length());
        return token.contains("\\")
                ? token
                : token.substring(0, index)
                        + String.format("\\%s%04x", "u".repeat(1 + random.nextInt(2)), (int) token.charAt(index))
                        + token.substring(index + 1);
    }
}
