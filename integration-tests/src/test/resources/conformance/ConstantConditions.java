package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// Reachability that hangs on constants, and jumps that a finally never lets arrive.
public class ConstantConditions {
    static final boolean ON = 1 < 2;
    static final boolean OFF = !ON;

    @Suspend static int endless(Trace t) { Pause.here(); int i = 0; while (ON) { if (++i > 2) return i; } }
    @Suspend static int once() { int i = Pause.at(0); do { i++; } while (OFF); return i; }
    @Suspend static int header() { for (int i = Pause.at(0); ON && !OFF; i++) { if (i == 2) return i; } }
    @SuppressWarnings("finally")
    @Suspend static int blocked(Trace t) { while (true) { Pause.here(); try { break; } finally { return 7; } } }
    @SuppressWarnings("finally")
    @Suspend static int blockedAround(Trace t) { while (true) { try { Pause.here(); break; } finally { return 8; } } }
    @Suspend static void tails(int n) { switch (n) { case 0 -> Pause.here(); case 1 -> { if (ON) tails(0); } default -> tails(n - 1); } }
    @Suspend static long chosen(int n) { return n == 0 ? 0L : chosen(n - 1); }

    @Suspend static void run(Trace t) {
        t.log(endless(t), once(), header(), blocked(t), blockedAround(t), chosen(2));
        tails(3);
        int a = 1, b[] = {a, 2}, c = Pause.at(b[1]);
        if (Pause.at(true)) { int d, e = 2; d = e; t.log(d); }
        outer: for (int x : Pause.at(b)) { for (;;) { if (x == 1) continue outer; break; } t.log(x, c); }
        if (Pause.at(false)) assert t.note(false); else t.log("else");
        do { if (Pause.at(a++) < 3) continue; break; } while (true);
        t.log(a);
    }
}
