package shop;

import static dev.fermata.Coroutines.*;

import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import java.io.IOException;
import library.Shelf;

class Corner extends Shelf {
    private Corner() {}

    @Suspend
    static Corner open() {
        delay(1);
        return new Corner();
    }

    @Override
    @Suspend
    protected int weigh(int[] items, long... more) {
        delay(1);
        return items.length + more.length;
    }

    @Override
    @Suspend
    public String load(String key) throws IOException {
        label += "!";
        return super.load(key) + super.mark() + label + secret(mark());
    }

    @Override
    @Suspend
    public String describe(String key) throws IOException {
        return "<" + super.describe(key) + ">";
    }

    @Override
    public String plainInSubclass() {
        return "plain";
    }

    @Override
    @Generator
    public void keys(int count, Yielder<String> out) {
        out.emit("first");
        super.keys(count, out);
    }

    private static String secret(String mark) {
        return mark + mark;
    }
}
