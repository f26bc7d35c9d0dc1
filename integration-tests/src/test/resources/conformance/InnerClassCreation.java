package cases;

import dev.fermata.annotation.Suspend;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import support.Ancestor;
import support.Pause;
import support.Trace;

// The enclosing instance of a new inner object, and the moment at which a class is initialised.
public class InnerClassCreation<T> extends Ancestor {
    static Trace trace;
    class Inner { final int n; Inner(int n) { this.n = n; } private Inner() { this(-1); } T none() { return null; } }
    class Pair<U> { U u; }
    static class Lazy { static { trace.log("initialised"); } Lazy(int n) {} private <A> Lazy(List<A> a, A b) {} }
    static class Box<V> { final V v; private Box(V v, Comparator<String> c) { this.v = v; } }
    @Target(ElementType.TYPE_USE) @interface Tag {}

    @SuppressWarnings({"rawtypes", "unchecked"})
    @Suspend void body(Trace t) {
        new Lazy(Pause.at(1));
        @Tag Inner a = new Inner(Pause.at(2));
        List<Inner> all = List.of(a, new Inner(), new Inner(3) { }, this.new Inner(Pause.at(4)));
        Pair<@Tag Inner> pair = new Pair<>();
        Function<Integer, Inner> make = Inner::new;
        Supplier<Inner> hidden = Inner::new;
        InnerClassCreation<T> nobody = null;
        try { nobody.new Inner(Pause.at(5)); } catch (NullPointerException e) { t.log("checked first"); }
        pair.u = make.apply(6);
        T none = Pause.at(a).none();
        Object o = a;
        t.log(all.get(1).n, all.get(2).n, all.get(3).n, pair.u.n, hidden.get().n, none, o instanceof InnerClassCreation<?>.Inner, Inner.class.getSimpleName());
        Comparator<Integer> wrong = null;
        t.log(new Box(Pause.at(1), wrong).v, new Box<Number>(Pause.at(2), null).v, new Box<>("s", null).v.length());
        new Lazy(List.of(1), 2);
        Function<String, String> greet = super::greet;
        Supplier<String> nested = new Supplier<>() { public String get() { return greet(name) + InnerClassCreation.this.count++ + InnerClassCreation.super.greet("s"); } };
        t.log(greet.apply("g"), nested.get(), super.count, new Ancestor() { String all() { return greet(name) + count; } }.all());
    }

    @Override protected String greet(String whom) { return "overridden"; }

    @Suspend static void run(Trace t) { trace = t; new InnerClassCreation<String>().body(t); }
}
