package library;

import static dev.fermata.Coroutines.*;

import dev.fermata.SuspendFunction;
import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import java.io.IOException;

public abstract class Shelf implements Store<String> {
    private static int opened;
    private int loads;
    protected String label = "shelf";

    protected Shelf() {}

    protected String mark() {
        return "#";
    }

    @Suspend
    protected abstract int weigh(int[] items, long... more);

    @Override
    @Suspend
    public String load(String key) throws IOException {
        delay(1);
        if (key.isEmpty()) {
            throw new IOException("no key");
        }
        opened += 2;
        return key + ++loads + opened;
    }

    @Suspend
    public String inventory() throws IOException {
        return describe("a") + " " + weigh(new int[] {1, 2}, 3L);
    }

    @Suspend
    public String plainInSubclass() {
        delay(1);
        return "machine";
    }

    @Suspend
    public String byHand() {
        return "as written";
    }

    public Object byHand(Continuation<? super String> completion) {
        return "by hand";
    }

    @Suspend
    public static <T> T twice(SuspendFunction<T, T, RuntimeException> step, T value) {
        return step.apply(step.apply(value));
    }

    @Suspend
    public static String pick(int number) {
        delay(1);
        return "int";
    }

    @Suspend
    public static int pick(Object any) {
        delay(1);
        return 0;
    }

    @Generator
    public void keys(int count, Yielder<String> out) {
        for (int i = 0; i < count; i++) {
            out.emit("k" + i);
        }
    }
}
