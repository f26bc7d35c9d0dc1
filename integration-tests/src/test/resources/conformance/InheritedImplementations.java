package cases;

import dev.fermata.annotation.Suspend;
import java.util.List;
import support.Pause;
import support.Trace;

// Overrides that no single declaration shows.
public class InheritedImplementations {
    interface Source<T> { @Suspend T next(T seed); }
    static class Base { @Suspend public String next(String seed) { return Pause.at(seed + " base"); } @Suspend public String next(Integer seed) { return Pause.at("integer"); } }
    static class Joined extends Base implements Source<String> {}
    static class Plain extends Joined { @Override public String next(String seed) { return "plain"; } }
    static class Mid<N extends Number> implements Source<N> { @Override @Suspend public N next(N seed) { Pause.at("mid"); return seed; } }
    static class Leaf extends Mid<Long> { @Override @Suspend public Long next(Long seed) { return super.next(seed) + 1; } }
    interface Defaulted extends Source<String> { @Override @Suspend default String next(String seed) { return Pause.at("default"); } }
    static class Both implements Source<String>, Defaulted {}
    static class Quiet extends Base { @Override @Suspend public String next(String seed) { return "quiet"; } }
    static class Loud extends Quiet { @Override @Suspend public String next(String seed) { return Pause.at(super.next(seed) + "!"); } }
    class Inner<V> extends Mid<Integer> { @Override @Suspend public Integer next(Integer seed) { return Pause.at(-seed); } }

    @Suspend static void run(Trace t) {
        for (Source<String> source : List.<Source<String>>of(new Joined(), new Plain(), new Both(), new Joined() {}, s -> "lambda")) t.log(source.next("s"));
        Source<Long> leaf = new Leaf();
        Mid<Integer> inner = new InheritedImplementations().new Inner<String>();
        t.log(leaf.next(1L), new Mid<Double>().next(2.0), inner.next(3));
        for (Base base : List.of(new Quiet(), new Loud())) t.log(base.next("s"));
    }
}
