package dev.fermata.flow.internal;

import dev.fermata.linkage.Cursor;

/** A cursor that calls another on its own stack. Flows may be nested to any depth, so it knows how deep it is. */
interface Nesting {
    void nestAt(int depth);

    static void tell(Cursor<?> cursor, int depth) {
        if (cursor instanceof Nesting nesting) {
            nesting.nestAt(depth);
        }
    }
}
