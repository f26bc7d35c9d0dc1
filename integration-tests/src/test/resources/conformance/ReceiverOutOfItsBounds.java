package cases;

import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import support.Pause;
import support.Trace;

// After capture, the T of Chain<? extends K, T> is not within its bound, so no generic method can take the receiver.
public class ReceiverOutOfItsBounds {
    static class Chain<K extends CharSequence, T extends Chain<K, T>> {
        private K key;
        private T next;
        private List<K> keys;
        private int count;
        private String name = "n";

        Chain(K key) {
            this.key = key;
            this.keys = List.of(key);
        }

        private K key() {
            return key;
        }

        private int size() {
            return keys.size();
        }

        private <R> R map(Function<? super K, R> function) {
            return function.apply(key);
        }

        @Suspend
        K later() {
            return Pause.at(key);
        }

        @Suspend
        T link(T other) {
            Pause.here();
            return next = other;
        }

        @Suspend
        void copy(Trace t, Chain<? extends K, T> other, T third) {
            t.log(other.key.length(), Pause.at(other.keys).get(0).length(), other.key().charAt(0));
            t.log(other.map(k -> k.length() + Character.toString(k.charAt(1))).length());
            other.next = third;
            t.log((other.next = third) == other.next, other.count++, other.count += Pause.at(2), other.name += "!");
            t.log(other.later().length(), other.link(third) == third);
            Supplier<? extends K> key = other::key;
            IntSupplier size = other::size;
            Runnable dropped = other::key;
            dropped.run();
            SuspendSupplier<K, RuntimeException> later = other::later;
            t.log(key.get().length(), size.getAsInt(), later.get().length());
        }
    }

    static final class Words extends Chain<String, Words> {
        Words(String word) {
            super(word);
        }
    }

    @Suspend
    static void run(Trace t) {
        new Words("one").copy(t, new Words("three"), new Words("fifteen"));
    }
}
