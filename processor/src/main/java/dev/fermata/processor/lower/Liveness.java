package dev.fermata.processor.lower;

import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Type;
import dev.fermata.processor.code.Var;
import dev.fermata.processor.lower.FlowGraph.Node;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses the fields of a frame, and what each suspension stores in them. The body uses most fields directly. Of one
 * with a local copy, a suspension saves the value if that is still needed and has changed since it was last saved, which
 * keeps the output linear when many values are live across many suspensions. It clears any field whose reference is no
 * longer needed.
 */
final class Liveness {
    private final List<Var> variables;
    private final BitSet fields = new BitSet();
    private final BitSet direct = new BitSet();
    private final BitSet released = new BitSet();
    private final Map<Integer, List<Var>> saved = new HashMap<>();
    private final Map<Integer, List<Var>> cleared = new HashMap<>();
    private final FlowGraph graph;
    private final List<BitSet> live;

    private Liveness(List<Stmt> body, List<Var> parameters, List<Var> hoisted, Predicate<Var> wantsCopy) {
        variables = Stream.concat(parameters.stream(), hoisted.stream()).toList();
        graph = new FlowGraph(body, variables);
        live = sets();
        solveLive();
        fields.or(live.get(graph.entry.index).get(0, parameters.size()));
        List<Node> calls =
                graph.nodes.stream().filter(node -> node.suspension != 0).toList();
        for (Node call : calls) {
            released.or(liveAfter(call));
        }
        fields.or(released);
        fields.stream().filter(bit -> !wantsCopy.test(variables.get(bit))).forEach(direct::set);
        solveStores(fields.get(0, parameters.size()));
    }

    static Liveness of(List<Stmt> body, List<Var> parameters, List<Var> hoisted, Predicate<Var> wantsCopy) {
        return new Liveness(body, parameters, hoisted, wantsCopy);
    }

    List<Var> fields() {
        return variables(fields);
    }

    /** The fields that have no local copy. */
    Set<Var> direct() {
        return Set.copyOf(variables(direct));
    }

    /** The fields that may hold an object after a resume. */
    List<Var> released() {
        return references(released);
    }

    List<Var> savedAt(int suspension) {
        return saved.getOrDefault(suspension, List.of());
    }

    List<Var> clearedAt(int suspension) {
        return cleared.getOrDefault(suspension, List.of());
    }

    private void solveLive() {
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Node node : graph.nodes) {
                BitSet before = liveAfter(node);
                before.andNot(node.kills);
                before.or(node.reads);
                if (node.handler != null) {
                    before.or(live.get(node.handler.index));
                }
                changed |= grow(live.get(node.index), before);
            }
        }
    }

    private BitSet liveAfter(Node node) {
        BitSet after = new BitSet();
        node.next.forEach(next -> after.or(live.get(next.index)));
        return after;
    }

    /** A variable is dirty if its local may differ from its field, and held if its field may be non-null. */
    private void solveStores(BitSet constructed) {
        List<BitSet> dirty = sets();
        List<BitSet> held = sets();
        held.get(graph.entry.index).or(constructed);
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int i = graph.nodes.size() - 1; i >= 0; i--) {
                Node node = graph.nodes.get(i);
                BitSet dirtyAfter = copy(dirty.get(i));
                BitSet heldAfter = copy(held.get(i));
                BitSet stored = copy(node.mayWrite);
                stored.and(direct);
                heldAfter.or(stored);
                released.or(stored);
                dirtyAfter.or(node.mayWrite);
                dirtyAfter.andNot(direct);
                if (node.suspension != 0) {
                    // A field that the call reads is cleared by its last argument, which a failure may not reach.
                    BitSet stillHeld = copy(heldAfter);
                    stillHeld.and(node.reads);
                    stillHeld.and(direct);
                    changed |= node.handler != null && grow(held.get(node.handler.index), stillHeld);
                    suspend(node, dirtyAfter, heldAfter);
                }
                for (Node next : Stream.concat(node.next.stream(), Stream.ofNullable(node.handler))
                        .toList()) {
                    changed |= grow(dirty.get(next.index), dirtyAfter);
                    changed |= grow(held.get(next.index), heldAfter);
                }
            }
        }
    }

    private void suspend(Node node, BitSet dirty, BitSet held) {
        BitSet needed = liveAfter(node);
        BitSet save = copy(dirty);
        save.and(needed);
        BitSet clear = copy(held);
        clear.andNot(needed);
        saved.put(node.suspension, variables(save));
        cleared.put(node.suspension, references(clear));
        dirty.andNot(save);
        held.or(save);
        held.andNot(clear);
    }

    private List<Var> variables(BitSet set) {
        return set.stream().mapToObj(variables::get).toList();
    }

    private List<Var> references(BitSet set) {
        return variables(set).stream().filter(Liveness::isReference).toList();
    }

    private static boolean isReference(Var variable) {
        return !(variable.type() instanceof Type.Primitive);
    }

    private List<BitSet> sets() {
        return Stream.generate(BitSet::new).limit(graph.nodes.size()).toList();
    }

    private static BitSet copy(BitSet set) {
        return (BitSet) set.clone();
    }

    private static boolean grow(BitSet set, BitSet more) {
        int size = set.cardinality();
        set.or(more);
        return set.cardinality() != size;
    }
}
