package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** A for-each is refused exactly where it jumps out of a generator that has something to clean up. */
class UnclosedGeneratorsTest {
    private static final JavaFileObject GENERATORS = Sources.type("G", """
            @Generator static void free(Yielder<Integer> out) { try { work(); } finally { work(); } out.emit(1); }
            @Generator static void looping(Yielder<Integer> out) { for (int n : GCoroutines.free()) out.emit(n); looping(out); }
            @Generator static void guarded(Yielder<Integer> out) { try { out.emit(1); } finally { work(); } }
            @Generator static void reading(Yielder<Integer> out) { try (var in = new Scanner("")) { free(out); in.next(); } }
            @Generator static void passing(Yielder<Integer> out) { guarded(out); }
            @Generator static void mapping(Yielder<Integer> out) { for (int n : GCoroutines.guarded()) out.emit(n); }
            static void work() {}""");

    private static List<String> verdicts(String bodies) {
        List<String> all = bodies.lines().toList();
        String methods = IntStream.range(0, all.size())
                .mapToObj(i -> "void m" + i + "(boolean b) { " + all.get(i) + " }")
                .collect(Collectors.joining("\n"));
        return Sources.verdicts(Sources.compile(GENERATORS, Sources.type("Foo", methods)));
    }

    @Test
    void aJumpOutIsRefused() {
        assertEquals(
                IntStream.rangeClosed(2, 9)
                        .mapToObj(line -> line + " fermata:unclosed-generator")
                        .toList(),
                verdicts("""
                        for (int n : GCoroutines.guarded()) if (b) break;
                        for (int n : (GCoroutines.reading())) return;
                        for (int n : GCoroutines.passing()) try { throw new Error(); } catch (RuntimeException e) { }
                        for (int n : GCoroutines.mapping()) { switch (n) { case 1: return; default: } }
                        var all = GCoroutines.guarded(); Sequence<Integer> same = all; for (int n : same) break;
                        outer: while (b) for (int n : GCoroutines.guarded()) continue outer;
                        own: for (int n : GCoroutines.guarded()) while (b) break own;
                        int x = switch (1) { default -> { for (int n : GCoroutines.guarded()) yield n; yield 0; } };"""));
    }

    @Test
    void aLoopThatRunsToItsEndOrLeavesNothingOpenIsNot() {
        assertEquals(List.of(), verdicts("""
                for (int n : GCoroutines.free()) break;
                for (int n : GCoroutines.looping()) return;
                for (int n : GCoroutines.guarded()) { if (b) continue; while (b) break; }
                own: for (int n : GCoroutines.guarded()) { while (b) continue own; inner: { break inner; } }
                for (int n : GCoroutines.guarded()) { Runnable r = () -> { return; }; switch (n) { default: break; } }
                for (int n : GCoroutines.guarded()) try { throw new Error(); } catch (Error e) { }"""));
    }
}
