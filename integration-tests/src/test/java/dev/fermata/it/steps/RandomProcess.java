package dev.fermata.it.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random process: its source, and what each of its steps and undos must be given. */
final class RandomProcess {
    /** {@code undoTakes} is null for a step without an undo. The values are named. */
    record Step(int group, String name, boolean isVoid, List<String> takes, List<String> undoTakes) {}

    final String name;
    final List<Step> steps = new ArrayList<>();

    /** The step whose value the run gives. */
    final int result;

    private final SplittableRandom random;

    RandomProcess(long seed) {
        name = "Process" + seed;
        random = new SplittableRandom(seed);
        Set<String> known = new TreeSet<>(Set.of("input"));
        List<String> ofGroup = new ArrayList<>();
        int group = -1;
        for (int i = 0, count = 1 + random.nextInt(7); i < count; i++) {
            if (i == 0 || random.nextInt(5) < 3) {
                known.addAll(ofGroup);
                ofGroup.clear();
                group++;
            }
            boolean isVoid = random.nextInt(4) == 0;
            List<String> offered =
                    known.stream().filter(each -> !ofGroup.contains(each)).toList();
            String own = !isVoid && !offered.isEmpty() && random.nextInt(5) == 0
                    ? offered.get(random.nextInt(offered.size()))
                    : "value" + i;
            List<String> undoTakes = some(Stream.concat(known.stream(), isVoid ? Stream.empty() : Stream.of(own))
                    .distinct()
                    .toList());
            steps.add(new Step(
                    group, own, isVoid, i == 0 ? offered : some(offered), random.nextInt(3) == 0 ? null : undoTakes));
            ofGroup.addAll(isVoid ? List.of() : List.of(own));
        }
        Step picked = steps.get(random.nextInt(steps.size()));
        // A void step can be the result only by being the last.
        String given = (picked.isVoid() ? steps.get(steps.size() - 1) : picked).name();
        result = IntStream.range(0, steps.size())
                .filter(i -> steps.get(i).name().equals(given))
                .max()
                .orElseThrow();
    }

    private List<String> some(List<String> names) {
        return names.stream().filter(unused -> random.nextBoolean()).toList();
    }

    /** The values of {@code names} as the step at {@code index} finds them, or its undo. */
    List<String> values(List<String> names, int index, boolean isUndo) {
        return names.stream()
                .map(wanted -> IntStream.range(0, steps.size())
                        .filter(i -> steps.get(i).group() < steps.get(index).group() || (isUndo && i == index))
                        .filter(i -> steps.get(i).name().equals(wanted))
                        .mapToObj(this::valueOf)
                        .reduce("in", (earlier, later) -> later))
                .toList();
    }

    String valueOf(int index) {
        return Script.value(index, values(steps.get(index).takes(), index, false));
    }

    /** Some steps are inherited, some have a body, and the class {@code Impl} implements the rest. */
    String source() {
        int inherited = random.nextInt(steps.size() + 1);
        StringBuilder base = new StringBuilder();
        StringBuilder own = new StringBuilder();
        StringBuilder impl = new StringBuilder();
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            StringBuilder type = i < inherited ? base : own;
            String with = i > 0 && steps.get(i - 1).group() == step.group() ? ", with = \"step" + (i - 1) + '"' : "";
            type.append("@Step(value = \"" + step.name() + '"' + with + ") ");
            method(step.isVoid() ? "void" : "String", "step", i, step.takes(), type, impl);
            if (step.undoTakes() != null) {
                type.append("@Undo(\"" + step.name() + "\") ");
                method("void", "undo", i, step.undoTakes(), type, impl);
            }
        }
        return """
                package cases;
                import dev.fermata.annotation.*;
                import dev.fermata.it.steps.Script;
                import java.io.IOException;
                @Steps(inputs = {"script", "input"}, result = "%s")
                public interface %s extends %2$sBase { %s
                    class Impl implements %2$s { %s }
                }
                """.formatted(steps.get(result).isVoid() ? "" : steps.get(result).name(), name, own, impl)
                + (inherited == 0 ? "" : "@Steps(inputs = {\"script\", \"input\"}) ") + "interface " + name + "Base {"
                + base + "}";
    }

    private void method(
            String returns, String kind, int index, List<String> takes, StringBuilder type, StringBuilder impl) {
        String header = returns + " " + kind + index + "(Script script"
                + takes.stream().map(each -> ", String " + each).collect(Collectors.joining()) + ") throws IOException";
        String body = " { " + (returns.equals("void") ? "" : "return ") + "script." + kind + "(" + index
                + takes.stream().map(each -> ", " + each).collect(Collectors.joining()) + "); }\n";
        if (random.nextBoolean()) {
            type.append("default " + header + body);
        } else {
            type.append(header + ";\n");
            impl.append("@Suspend public " + header + body);
        }
    }
}
