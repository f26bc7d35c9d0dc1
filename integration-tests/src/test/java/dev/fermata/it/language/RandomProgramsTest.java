package dev.fermata.it.language;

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
import support.Execution;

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

    /** The seed also chooses the layout, and the class around the body. */
    private record Program(long seed, Fragment body) {
        static List<Program> range(long first, long end) {
            return LongStream.range(first, end)
                    .mapToObj(seed -> new Program(seed, RandomProgram.body(seed)))
                    .toList();
        }

        List<Program> simplifications() {
            return body.simplifications().stream()
                    .map(simpler -> new Program(seed, simpler))
                    .toList();
        }
    }

    private record Fault(Program program, String description) {}

    @TempDir
    Path work;

    @Test
    void machinesMeanWhatRandomProgramsMean() throws Exception {
        long first = Long.getLong("seed", 1);
        long end = first + Integer.getInteger("programs", PROGRAMS);
        for (long seed = first; seed < end; seed += BATCH) {
            List<Program> batch = Program.range(seed, Math.min(end, seed + BATCH));
            Optional<Fault> fault = firstFault(batch);
            // A few programs in 100,000 are too large for javac as they stand.
            if (fault.isPresent() && legal(List.of(fault.get().program())).isEmpty()) {
                fault = firstFault(legal(batch));
            }
            if (fault.isPresent()) {
                Fault smallest = shrink(fault.get());
                Program program = smallest.program();
                throw new AssertionError("Seed " + program.seed() + ": " + smallest.description() + "\n"
                        + RandomHost.source("Random", program.body(), program.seed()));
            }
        }
    }

    /** For {@code plant-faults}: says whether the usual programs show a fault, without shrinking it. */
    public static void main(String[] arguments) throws Exception {
        RandomProgramsTest test = new RandomProgramsTest();
        test.work = Path.of(arguments[0]);
        Optional<Fault> fault = Optional.empty();
        for (long seed = 1; seed <= PROGRAMS && fault.isEmpty(); seed += BATCH / 2) {
            fault = test.firstFault(Program.range(seed, seed + BATCH / 2));
        }
        System.out.println(fault.map(found -> "caught: " + found.description()).orElse("missed"));
    }

    private Fault shrink(Fault fault) throws Exception {
        Fault smallest = fault;
        List<Program> candidates = smallest.program().simplifications();
        for (int from = 0; from < candidates.size(); ) {
            Optional<Fault> smaller = firstFault(
                    legal(candidates.subList(from, Math.min(candidates.size(), from + CANDIDATES_PER_BATCH))));
            if (smaller.isPresent()) {
                smallest = smaller.get();
                // What came before did not fail, and likely still would not.
                candidates = smallest.program().simplifications();
            } else {
                from += CANDIDATES_PER_BATCH;
            }
        }
        return smallest;
    }

    /** The programs that plain javac accepts. */
    private List<Program> legal(List<Program> programs) throws IOException {
        Compiled plain =
                Compiled.of(write(programs), work, "-proc:none", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW");
        List<Program> accepted = IntStream.range(0, programs.size())
                .filter(i -> plain.errors().stream().noneMatch(error -> isAbout(error, i)))
                .mapToObj(programs::get)
                .toList();
        // One kind of error can keep javac from looking for the next.
        return accepted.isEmpty() || accepted.size() == programs.size() ? accepted : legal(accepted);
    }

    private Optional<Fault> firstFault(List<Program> programs) throws Exception {
        if (programs.isEmpty()) {
            return Optional.empty();
        }
        Compiled compiled = Compiled.of(write(programs), work);
        for (int i = 0; i < programs.size(); i++) {
            for (Diagnostic<? extends JavaFileObject> error : compiled.errors()) {
                if (isAbout(error, i)) {
                    return Optional.of(new Fault(programs.get(i), "does not compile: " + error));
                }
            }
        }
        assertEquals(List.of(), compiled.complaints());

        for (int i = 0; i < programs.size(); i++) {
            Optional<String> difference = compiled.difference("Random" + i, MODES);
            if (difference.isPresent()) {
                return Optional.of(new Fault(programs.get(i), difference.get()));
            }
        }
        return Optional.empty();
    }

    private static boolean isAbout(Diagnostic<? extends JavaFileObject> error, int index) {
        return error.getSource() != null && error.getSource().getName().matches(".*Random" + index + "(\\D.*)?\\.java");
    }

    private List<Path> write(List<Program> programs) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Program program : programs) {
            String name = "Random" + files.size();
            files.add(Files.writeString(
                    work.resolve(name + ".java"), RandomHost.source(name, program.body(), program.seed())));
        }
        return files;
    }
}
