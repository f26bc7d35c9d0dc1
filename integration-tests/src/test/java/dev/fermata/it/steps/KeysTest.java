package dev.fermata.it.steps;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.together;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fermata.StepKeys;
import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Suspend;
import dev.fermata.annotation.Undo;
import dev.fermata.test.FermataExtension;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class KeysTest {
    @Steps(durable = true)
    static class Keyed {
        final Map<String, String> keys = new ConcurrentHashMap<>();

        void note(String name) {
            assertEquals(StepKeys.current(), keys.computeIfAbsent(name, unused -> StepKeys.current()));
        }

        @Step
        void first() {
            note("first");
            together(() -> note("first"), () -> note("first"));
        }

        @Undo("first")
        void unfirst() {
            note("unfirst");
        }

        @Step(with = "first")
        void beside() {
            note("beside");
            delay(1);
            note("beside");
        }

        @Step
        void last() throws IOException {
            note("last");
            throw new IOException();
        }
    }

    @Test
    @Suspend
    void eachStepAndUndoOfEachRunHasOneKeyOfItsOwn() {
        Set<String> all = new HashSet<>();
        for (Keyed steps : List.of(new Keyed(), new Keyed())) {
            assertFails(IOException.class, () -> KeysTest_KeyedCoroutines.perform(steps));
            assertEquals(steps.keys.get("first") + "-undo", steps.keys.get("unfirst"));
            all.addAll(steps.keys.values());
        }
        assertEquals(8, all.size());
        assertThrows(IllegalStateException.class, StepKeys::current);
    }
}
