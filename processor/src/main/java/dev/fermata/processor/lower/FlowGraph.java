package dev.fermata.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.fermata.processor.code.Code;
import dev.fermata.processor.code.Label;
import dev.fermata.processor.code.Reachability;
import dev.fermata.processor.code.Rewriter;
import dev.fermata.processor.code.Stmt;
import dev.fermata.processor.code.Usage;
import dev.fermata.processor.code.Var;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The control flow of a body, with an edge from every node to the handler that would catch its exception. */
final class FlowGraph {
    /** One step. Variables are bits, numbered by their place in the list given to the graph. */
    static final class Node {
        final BitSet reads = new BitSet();
        final BitSet mayWrite = new BitSet();
        final BitSet kills = new BitSet();
        final List<Node> next = new ArrayList<>();

        @Nullable
        Node handler;
        /** The label of the suspension that this is, or 0. */
        int suspension;

        final int index;

        private Node(int index) {
            this.index = index;
        }
    }

    /** A construct around the statement being added. Only the fields that apply to its kind are set. */
    private record Scope(
            @Nullable Label label,
            @Nullable Node onBreak,
            @Nullable Node onContinue,
            @Nullable Node finalizer) {}

    private final Map<Var, Integer> bits = new HashMap<>();
    private final Deque<Scope> scopes = new ArrayDeque<>();
    private final Deque<Code> selectors = new ArrayDeque<>();
    private @Nullable Node handler;

    /** Roughly the last first. */
    final List<Node> nodes = new ArrayList<>();

    final Node entry;

    FlowGraph(List<Stmt> body, List<Var> variables) {
        variables.forEach(variable -> bits.put(variable, bits.size()));
        entry = add(body, node());
    }

    private Node add(List<Stmt> statements, Node after) {
        Node first = after;
        for (int i = statements.size() - 1; i >= 0; i--) {
            first = add(statements.get(i), first);
        }
        return first;
    }

    private Node add(Stmt statement, Node after) {
        if (statement instanceof Stmt.Block s) {
            return within(new Scope(s.label(), after, null, null), () -> add(s.body(), after));
        }
        if (statement instanceof Stmt.If s) {
            return evaluate(s.condition(), add(s.otherwise(), after), add(s.then(), after));
        }
        if (statement instanceof Stmt.Loop s) {
            Node test = s.condition() == null ? node() : evaluate(s.condition(), after);
            Node update = s.update().isEmpty() ? test : evaluate(s.update(), test);
            test.next.add(within(new Scope(s.label(), after, update, null), () -> add(s.body(), update)));
            return test;
        }
        if (statement instanceof Stmt.Switch s) {
            return within(new Scope(s.label(), after, null, null), () -> addSwitch(s, after));
        }
        if (statement instanceof Stmt.Try s) {
            return addTry(s, after);
        }
        if (statement instanceof Stmt.Suspend s) {
            // A resume finds its way back into a switch by the selector.
            Node resumed = evaluate(List.copyOf(selectors), after);
            Node call = evaluate(s.call().invocation(), resumed);
            call.suspension = s.number();
            return call;
        }
        return addSimple(statement, after);
    }

    private Node addSimple(Stmt statement, Node after) {
        Node node = opaque(List.of(statement));
        if (Reachability.completes(List.of(statement))) {
            node.next.add(after);
        }
        if (statement instanceof Stmt.Assign s) {
            mark(node.kills, List.of(s.variable()));
        } else if (statement instanceof Stmt.Declare s) {
            mark(node.kills, List.of(s.variable()));
        }
        return node;
    }

    private Node addSwitch(Stmt.Switch s, Node after) {
        selectors.push(s.selector());
        List<Node> entries = new ArrayList<>();
        Node following = after;
        for (int i = s.cases().size() - 1; i >= 0; i--) {
            following = add(s.cases().get(i).body(), following);
            entries.add(following);
        }
        selectors.pop();
        if (s.cases().stream().noneMatch(c -> c.constants().isEmpty())) {
            entries.add(after);
        }
        return evaluate(s.selector(), entries.toArray(Node[]::new));
    }

    private Node addTry(Stmt.Try s, Node after) {
        Node outer = handler;
        Node finalizer = s.finalizer() == null ? null : opaque(s.finalizer());
        if (finalizer != null) {
            finalizer.next.add(after);
            handler = finalizer;
        }
        Node end = finalizer == null ? after : finalizer;
        Node first = within(new Scope(null, null, null, finalizer), () -> {
            Node dispatch = node();
            s.catches().forEach(clause -> dispatch.next.add(add(clause.body(), end)));
            handler = dispatch;
            return add(s.body(), end);
        });
        handler = outer;
        return first;
    }

    private Node evaluate(Code code, Node... next) {
        return evaluate(List.of(code), next);
    }

    private Node evaluate(List<Code> codes, Node... next) {
        Node node = opaque(codes.stream().<Stmt>map(Stmt.Evaluate::new).toList());
        node.next.addAll(List.of(next));
        return node;
    }

    /** Statements that do not suspend, as one node that may take any of their jumps. */
    private Node opaque(List<Stmt> statements) {
        Node node = node();
        Usage usage = Usage.of(statements);
        mark(node.reads, usage.read());
        mark(node.mayWrite, usage.written());
        new Rewriter() {
            @Override
            protected List<Stmt> statement(Stmt statement) {
                if (statement instanceof Stmt.Jump jump) {
                    route(node, jump);
                }
                return super.statement(statement);
            }
        }.statements(statements);
        return node;
    }

    private void route(Node from, Stmt.Jump jump) {
        List<Node> path = new ArrayList<>(List.of(from));
        for (Scope scope : scopes) {
            if (scope.finalizer() != null) {
                path.add(scope.finalizer());
            } else if (scope.label() == jump.target()) {
                path.add(requireNonNull(jump.isContinue() ? scope.onContinue() : scope.onBreak()));
                for (int i = 1; i < path.size(); i++) {
                    path.get(i - 1).next.add(path.get(i));
                }
                return;
            }
        }
    }

    private Node within(Scope scope, Supplier<Node> body) {
        scopes.push(scope);
        Node first = body.get();
        scopes.pop();
        return first;
    }

    private Node node() {
        Node node = new Node(nodes.size());
        node.handler = handler;
        nodes.add(node);
        return node;
    }

    private void mark(BitSet set, Collection<Var> variables) {
        variables.stream().map(bits::get).filter(Objects::nonNull).forEach(set::set);
    }
}
