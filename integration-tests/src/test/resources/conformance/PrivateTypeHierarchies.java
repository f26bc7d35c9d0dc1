package cases;

import dev.fermata.annotation.Suspend;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import support.Pause;
import support.Trace;

// Private classes that are generic, extend each other, or are supertypes of classes that are not private.
public class PrivateTypeHierarchies {
    private interface Shape {
        int area();

        default String label() {
            return "area " + area();
        }
    }

    private interface Named {
        String name();
    }

    private record Square(int side) implements Shape {
        @Override
        public int area() {
            return side * side;
        }
    }

    private enum Unit implements Shape, Named, Supplier<String> {
        DOT;

        @Override
        public int area() {
            return 1;
        }

        @Override
        public String get() {
            return "dot";
        }
    }

    static class Open implements Shape {
        @Override
        public int area() {
            return 7;
        }
    }

    static class Shapes extends ArrayList<Shape> {
        private static final long serialVersionUID = 1;
    }

    private static class Node<T extends Comparable<T>> implements Iterable<T> {
        T value;
        Node<T> next;
        long visits;

        Node(T value, Node<T> next) {
            this.value = value;
            this.next = next;
        }

        <R> R map(Function<? super T, R> function) {
            return function.apply(value);
        }

        @Override
        public Iterator<T> iterator() {
            return Stream.iterate(this, n -> n != null, n -> n.next).map(n -> n.value).iterator();
        }
    }

    private class Inner {
        final int id = ++made;
    }

    private int made;

    static String which(Supplier<String> value) {
        return "supplier";
    }

    static String which(Object value) {
        return "object";
    }

    @Suspend
    Shape larger(Shape one, Shape other) {
        return Pause.at(one).area() > other.area() ? one : other;
    }

    @Suspend
    static <T extends Comparable<T>> T last(Node<T> node) {
        while (Pause.at(node).next != null) node = node.next;
        return node.value;
    }

    @Suspend
    int inner() {
        Inner first = new Inner();
        Pause.here();
        Supplier<Inner> more = Inner::new;
        return first.id * 10 + more.get().id;
    }

    @Suspend
    static void run(Trace t) {
        var host = new PrivateTypeHierarchies();
        var mixed = List.of(new Square(2), Unit.DOT, new Open());
        Pause.here();
        for (Shape shape : mixed) t.log(host.larger(shape, new Square(1)).label());
        t.log(mixed.stream().mapToInt(Shape::area).sum());
        Named named = Pause.at(Unit.DOT);
        t.log(named.name() + Unit.DOT.get() + Unit.valueOf("DOT").ordinal() + which(Unit.DOT) + which(named));
        Shapes shapes = new Shapes();
        shapes.add(Pause.at(true) ? new Open() : Unit.DOT);
        shapes.add(new Square(Pause.at(3)));
        List<Shape> same = shapes;
        for (var shape : shapes) t.log(shape.area() + Pause.at(same.get(0)).area());
        Node<Integer> list = new Node<>(1, new Node<>(Pause.at(2), null));
        list.value++;
        list.next.value += Pause.at(5);
        list.visits += ++list.visits;
        for (int value : list) t.log(Pause.at(value));
        list.forEach(t::log);
        t.log(last(list) + list.map(v -> v * 1.5) + " " + list.visits + " " + host.inner());
    }
}
