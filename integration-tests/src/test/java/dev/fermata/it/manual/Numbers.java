package dev.fermata.it.manual;

import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;

/** The example in the Javadoc of {@link Generator}. */
final class Numbers {
    private Numbers() {}

    @Generator
    static void squares(int count, Yielder<Integer> out) {
        for (int n = 1; n <= count; n++) out.emit(n * n);
    }

    static void print() {
        for (int square : NumbersCoroutines.squares(3)) System.out.println(square);
    }
}
