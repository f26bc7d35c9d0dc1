package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

/** javac's parser makes one literal of adjacent ones, so a literal's source may hold several, text blocks among them. */
class FoldedTextBlocks {
    @Suspend
    static void run(Trace t) {
        String before = "a\t" + """
                one	tab
                  indented
                """;
        Pause.at(1);
        String between = """
                first""" + "|" + """
                  second	
                """;
        t.log(before + between);
    }
}
