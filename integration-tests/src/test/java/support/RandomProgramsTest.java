package support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the machines of random programs with the programs as written. {@code -Dprograms} sets how many, and
 * {@code -Dseed} the first one's seed. A failure is shrunk before it is shown.
 */
class RandomProgramsTest {
    private static final int PROGRAMS = 300;
    private static final int BATCH = 100;
    private static final int CANDIDATES_PER_BATCH = 40;
    private static final List<Execution.Mode> MODES =
            List.of(Execution.Mode.ALWAYS_SUSPENDS, Execution.Mode.NEVER_SUSPENDS, Execution.Mode.SUSPENDS_AT_RANDOM);

    private record Fault(Fragment body, String description) {}

    @TempDir
    Path work;

    @Test
    void machinesMeanWhatRandomProgramsMean() throws Exception {
        long first = Long.getLong("seed", 1);
        long end = first + Integer.getInteger("programs", PROGRAMS);
        for (long seed = first; seed < end; seed += BATCH) {
            List<Fragment> bodies = LongStream.range(seed, Math.min(end, seed + BATCH))
                    .mapToObj(RandomProgram::body)
                    .toList();
            Optional<Fault> fault = firstFault(bodies);
            if (fault.isPresent()) {
                Fault smallest = shrink(fault.get());
                throw new AssertionError(
                        "Seed " + (seed + bodies.indexOf(fault.get().body())) + ": " + smallest.description() + "\n"
                                + smallest.body());
            }
        }
    }

    /** For {@code plant-faults}: says whether the usual programs show a fault, without shrinking it. */
    public static void main(String[] arguments) throws Exception {
        RandomProgramsTest test = new RandomProgramsTest();
        test.work = Path.of(arguments[0]);
        Optional<Fault> fault = Optional.empty();
        for (long seed = 1; seed <= PROGRAMS && fault.isEmpty(); seed += BATCH / 2) {
            fault = test.firstFault(LongStream.range(seed, seed + BATCH / 2)
                    .mapToObj(RandomProgram::body)
                    .toList());
        }
        System.out.println(fault.map(found -> "caught: " + found.description()).orElse("missed"));
    }

    private Fault shrink(Fault fault) throws Exception {
        Fault smallest = fault;
        List<Fragment> candidates = smallest.body().simplifications();
        for (int from = 0; from < candidates.size(); ) {
            Optional<Fault> smaller = firstFault(
                    legal(candidates.subList(from, Math.min(candidates.size(), from + CANDIDATES_PER_BATCH))));
            if (smaller.isPresent()) {
                smallest = smaller.get();
                // What came before did not fail, and likely still would not.
                candidates = smallest.body().simplifications();
            } else {
                from += CANDIDATES_PER_BATCH;
            }
        }
        return smallest;
    }

    /** The bodies that plain javac accepts. */
    private List<Fragment> legal(List<Fragment> bodies) throws IOException {
        Compiled plain =
                Compiled.of(write(bodies), work, "-proc:none", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW");
        List<Fragment> accepted = IntStream.range(0, bodies.size())
                .filter(i -> plain.errors().stream().noneMatch(error -> isAbout(error, i)))
                .mapToObj(bodies::get)
                .toList();
        // One kind of error can keep javac from looking for the next.
        return accepted.isEmpty() || accepted.size() == bodies.size() ? accepted : legal(accepted);
    }

    private Optional<Fault> firstFault(List<Fragment> bodies) throws Exception {
        if (bodies.isEmpty()) {
            return Optional.empty();
        }
        Compiled compiled = Compiled.of(write(bodies), work);
        for (int i = 0; i < bodies.size(); i++) {
            for (Diagnostic<? extends JavaFileObject> error : compiled.errors()) {
                if (isAbout(error, i)) {
                    return Optional.of(new Fault(bodies.get(i), "does not compile: " + error));
                }
            }
        }
        assertEquals(List.of(), compiled.complaints());
        for (int i = 0; i < bodies.size(); i++) {
            Optional<String> difference = compiled.difference("Random" + i, MODES);
            if (difference.isPresent()) {
                return Optional.of(new Fault(bodies.get(i), difference.get()));
            }
        }
        return Optional.empty();
    }

    private static boolean isAbout(Diagnostic<? extends JavaFileObject> error, int index) {
        return error.getSource() != null
                && error.getSource().getName().matches(".*Random" + index + "(Coroutines)?\\.java");
    }

    private List<Path> write(List<Fragment> bodies) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Fragment body : bodies) {
            String name = "Random" + files.size();
            files.add(Files.writeString(work.resolve(name + ".java"), RandomProgram.source(name, body)));
        }
        return files;
    }
}
