package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The shadow sees less of a file without suspending methods, and that must make no difference. */
class UnreadTest {
    @Test
    void aBodySeesWhatItWouldInTheWholeFile() throws IOException {
        Compilation compilation = Sources.compile(
                Sources.type("Root", """
                        int size = 1; private final int a, b; private final Far far = new Far(one());
                        private int one() { return 1; }
                        Root(int a) throws Exception { this.a = a; this.b = a; }
                        static class Middle extends Root { private int size; Middle() throws Exception { super(1); } }
                        static class Near extends Middle { Near(String s) throws Exception {} Far far() { return null; } }"""),
                Sources.type(
                        "Far",
                        "private static final int K = 2; static final int TWO = K; final int n; Far(int n) { this.n = n; }"),
                Sources.type("Foo", """
                        static long size = 2;
                        static class Inner extends Root.Near {
                            Inner() throws Exception { super(""); }
                            @SuppressWarnings("static") @Suspend long m() throws Exception {
                                delay(1);
                                return size + new Root.Near("").far().n + far().TWO;
                            }
                        }"""));

        assertTrue(Sources.companion(compilation, "p.Foo_Inner").contains("Foo.size"));
    }
}
