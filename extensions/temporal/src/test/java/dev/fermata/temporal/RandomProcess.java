package dev.fermata.temporal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * A seeded process. Its steps are numbered from 1.
 *
 * @param groups the group of each step, from index 0
 */
record RandomProcess(String name, String source, List<Integer> groups, Set<Integer> undoable) {
    static RandomProcess of(int seed) {
        Random random = new Random(seed * 7919L);
        List<Integer> groups = new ArrayList<>();
        Set<Integer> undoable = new HashSet<>();
        StringBuilder members = new StringBuilder();
        int count = 3 + random.nextInt(4);
        for (int step = 1, group = 0; step <= count; step++) {
            boolean joins = step > 1 && random.nextInt(3) == 0;
            group += joins ? 0 : 1;
            groups.add(group);
            int before = groups.indexOf(group);
            String taken = before == 0 ? "" : "s" + (1 + random.nextInt(before));
            members.append(String.format(
                    "@Step%s String s%d(Script script%s) throws IOException { return script.step(%2$d, %s); }%n",
                    joins ? "(with = \"s" + (step - 1) + "\")" : "",
                    step,
                    taken.isEmpty() ? "" : ", String " + taken,
                    taken.isEmpty() ? "\"\"" : taken));
            if (random.nextInt(3) > 0) {
                undoable.add(step);
                members.append(String.format(
                        "@Undo(\"s%d\") void u%1$d(String s%1$d, Script script) throws IOException { script.undo(%1$d, s%1$d); }%n",
                        step));
            }
        }
        String name = "Process" + seed;
        String source = "@Steps(inputs = \"script\", durable = true) public class " + name + " {\n" + members + "}";
        return new RandomProcess(name, source, groups, undoable);
    }

    int groupOf(int step) {
        return groups.get(step - 1);
    }

    boolean isBesideOthers(int step) {
        return Collections.frequency(groups, groupOf(step)) > 1;
    }
}
