package dev.fermata.it.manual;

import static dev.fermata.Coroutines.await;

import dev.fermata.annotation.Suspend;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The README's first example, written both ways. */
final class Directory {
    record Page(List<String> names, String next) {}

    interface Api {
        CompletableFuture<Page> page(String cursor);
    }

    private final Api api;

    Directory(Api api) {
        this.api = api;
    }

    CompletableFuture<List<String>> allNames(String cursor, List<String> names) {
        if (cursor == null) return CompletableFuture.completedFuture(names);
        return api.page(cursor).thenCompose(page -> {
            names.addAll(page.names());
            return allNames(page.next(), names);
        });
    }

    @Suspend
    List<String> allNames(String cursor) {
        List<String> names = new ArrayList<>();
        while (cursor != null) {
            Page page = await(api.page(cursor));
            names.addAll(page.names());
            cursor = page.next();
        }
        return names;
    }
}
