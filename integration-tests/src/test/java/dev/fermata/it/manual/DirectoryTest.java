package dev.fermata.it.manual;

import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.it.manual.Directory.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DirectoryTest {
    @Test
    void bothWaysReadEveryPage() {
        Map<String, Page> pages = Map.of("1", new Page(List.of("Ada", "Bob"), "2"), "2", new Page(List.of("Cy"), null));
        Directory directory = new Directory(cursor -> CompletableFuture.supplyAsync(() -> pages.get(cursor)));
        assertEquals(
                List.of("Ada", "Bob", "Cy"),
                directory.allNames("1", new ArrayList<>()).join());
        assertEquals(List.of("Ada", "Bob", "Cy"), runBlocking(DirectoryCoroutines.allNames(directory, "1")));
    }
}
