package dev.fermata.it.language;

/**
 * The class around a random body. It has members that a companion cannot name, overloads, and names that mean one thing
 * here and another in a subclass of {@link Rival}. Each gives a result of its own, so a wrong binding shows.
 */
final class RandomHost {
    private static final String TEXT = """
            package cases;
            import dev.fermata.SuspendSupplier;
            import dev.fermata.annotation.Suspend;
            import java.util.List;
            import java.util.function.IntSupplier;
            import java.util.function.IntUnaryOperator;
            import support.*;
            @SuppressWarnings({"cast", "divzero", "empty", "fallthrough", "finally", "rawtypes", "try", "unchecked", "varargs",
                "fermata:cancellable-finally", "fermata:swallowed-cancellation"})
            final class NAME extends Overloaded {
                private static final int SIZE = 4, DROP = -3;
                private static final long LEAST = Long.MIN_VALUE;
                private static final byte TINY = -7;
                private static final char QUOTE = '\\'';
                private static final float WIDE = 1f / 0;
                private static final boolean YES = true;
                private static final String FACE = "\\uD83D\\uDE00\\u2028*/\\\\u";
                private static int shared = 11;
                private int field = 3, depth = 13;
                int width = 17;
                NAME me(Trace t) { t.log("me", field); return this; }
                private int own(int x) { return x + depth; }
                private int own(long x) { return (int) x - depth; }
                @Override protected String greet(String whom) { return "overridden"; }
                static String cut(String s) { return s.length() > 24 ? s.substring(s.length() - 12) : s; }
                static int plain(Trace t, int x, int y) { t.log("plain", x, y); return x - y; }
                static int pick(Runnable r) { r.run(); return -1; }
                static int pick(IntSupplier s) { return s.getAsInt(); }
                static int pick(Runnable r, int x) { r.run(); return -x; }
                static int pick(IntSupplier s, Integer x) { return s.getAsInt() + x; }
                static int map(IntUnaryOperator op, int x) { return op.applyAsInt(x); }
                static int hold(SuspendSupplier<Integer, RuntimeException> s, long x) { return 19; }
                static int hold(Object s, int x) { return 23; }
                HIDING
                TYPES
                @Suspend private int later(int x) { return Pause.at(x) + field; }
                record Resource(Trace t, int id) implements AutoCloseable {
                    public void close() { t.log("close", id); if (id % 3 == 0) throw new IllegalArgumentException("close"); }
                }
                OPEN @Suspend long body(Trace t, int a, String s) {
                    int b = 2; long l = 5; byte small = 100; boolean f = true; Integer boxed = 4; Object o = 6;
                    int[] cells = {1, 2, 3};
            TYPED
            BODY
                    t.log(a, b, l, small, f, boxed, o, s, cells, field, depth, width, shared, count);
                    return a;
                } CLOSE
                @Suspend static void run(Trace t) { t.log(new NAME()RECEIVER.body(t, 1, "s")); }
            }
            """;

    /** Every fifth class hides some of the overloads that it inherits. */
    private static final String HIDING = """
            @Suspend public static int show(Trace t, Object x) { t.log("object", Pause.at(x)); return 2; }
            @Suspend public static int show(Trace t, float x) { t.log("float", Pause.at(x)); return 4; }""";

    private RandomHost() {}

    /** For every third seed the method is in an inner class, and reaches all of these through its enclosing instance. */
    static String source(String name, Fragment body, long seed) {
        boolean isInner = seed % 3 == 0;
        return TEXT.replace("OPEN", isInner ? "class Inner {" : "")
                .replace("CLOSE", isInner ? "}" : "")
                .replace("RECEIVER", isInner ? ".new Inner()" : "")
                .replace("HIDING", seed % 5 == 0 ? HIDING : "")
                .replace("TYPES", RandomTypes.areIn(seed) ? RandomTypes.MEMBERS : "")
                .replace("TYPED", RandomTypes.areIn(seed) ? RandomTypes.LOCALS : "")
                .replace("NAME", name)
                .replace(
                        "BODY",
                        RandomLayout.of(
                                body.toString()
                                        .replace("HOST.", isInner ? name + "." : "")
                                        .replace("NAME", name),
                                seed));
    }
}
