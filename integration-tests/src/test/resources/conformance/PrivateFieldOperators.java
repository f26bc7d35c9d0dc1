package cases;

import dev.fermata.annotation.Suspend;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import support.Pause;
import support.Trace;

// Every way to write a private field, with and without a suspension.
public class PrivateFieldOperators<T> {
    private static long total;
    private byte small;
    private Character letter = 'a';
    private String text;
    private T value;
    private volatile double ratio = 1;
    private final int[] cells = {1, 2};
    private static final char MARK = '\'';
    private static final double ODD = -1.0 / 0;
    private static final byte TINY = -3;
    private final int fixed = 4;

    private PrivateFieldOperators<T> me(Trace t) { t.log("me"); return this; }
    private static <A> A pick(A a, A b) { return b; }
    @SafeVarargs private <A> List<A> listOf(A... all) { List<A> l = new ArrayList<>(); for (A a : all) l.add(a); return l; }

    @SuppressWarnings("static")
    @Suspend void body(Trace t, PrivateFieldOperators<Integer> other) {
        Pause.here();
        small = 100;
        small += 100;
        me(t).small >>>= 1;
        (small)++;
        t.log(me(t).small--, --me(t).small, letter++, letter, text += 1, text += null);
        small = switch (t.note(1)) { case 1 -> 1; default -> 2; };
        letter = 65;
        for (int i = 0; i < 2; me(t).ratio *= 1.5, i++) t.log(ratio);
        Runnable r = () -> me(t).ratio /= 2;
        r.run();
        me(t).total += 3;
        me(t).total = Pause.at(total) + 1;
        me(t).small -= Pause.at(1.7);
        cells[small & 1] <<= Pause.at(2L);
        other.value = null;
        try { other.value += Pause.at(1); } catch (NullPointerException e) { t.log("unboxed first"); }
        other.value = 1;
        other.value++;
        t.log(t.note(false) ? 1L : other.value, me(t).total, small, cells, ratio, MARK, ODD, 1 - TINY, this.<Object>listOf(1, "a"), PrivateFieldOperators.<Number>pick(1, 2.0));
        switch (Pause.at(4)) { case fixed -> t.log("fixed"); default -> t.log("other"); }
        Function<Trace, Object> bound = me(t)::me;
        BiFunction<PrivateFieldOperators<T>, Trace, Object> unbound = PrivateFieldOperators::me;
        t.log(bound.apply(t) == this, unbound.apply(this, t) == this, Stream.of(1, 2).reduce(PrivateFieldOperators::pick));
    }

    @Suspend static void run(Trace t) { new PrivateFieldOperators<String>().body(t, new PrivateFieldOperators<>()); }
}
