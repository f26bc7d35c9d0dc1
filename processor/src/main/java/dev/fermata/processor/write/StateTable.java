package dev.fermata.processor.write;

import dev.fermata.processor.code.Site;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.model.Body;
import dev.fermata.processor.model.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The comment with which a frame opens. */
final class StateTable {
    /** Keeps the table linear in the number of states. The variables that are declared last change most. */
    private static final int MOST_NAMES = 16;

    private StateTable() {}

    static String of(Machine.Framed machine, Pen pen) {
        Body.Origin origin = machine.source().origin();
        List<List<String>> rows = new ArrayList<>(List.of(List.of("label", "line", "waits for", "keeps")));
        for (Machine.State state : machine.states()) {
            Site site = state.site();
            rows.add(List.of(
                    String.valueOf(state.label()), String.valueOf(site.line()), site.text(), names(state.kept(), pen)));
        }
        int widest = rows.stream().mapToInt(row -> row.get(2).length()).max().orElseThrow();
        return "// The states of the code at " + origin.file() + ":" + origin.line() + ".\n"
                + rows.stream()
                        .map(row -> String.format("// %5s  %5s  %-" + widest + "s  %s\n", row.toArray()))
                        .collect(Collectors.joining());
    }

    private static String names(List<Var> kept, Pen pen) {
        int omitted = Math.max(0, kept.size() - MOST_NAMES);
        return kept.isEmpty()
                ? "nothing"
                : kept.stream().skip(omitted).map(pen::name).collect(Collectors.joining(", "))
                        + (omitted > 0 ? " and " + omitted + " earlier ones" : "");
    }
}
