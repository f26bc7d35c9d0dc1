package dev.fermata.it.manual;

import java.util.concurrent.CompletableFuture;

interface Shop {
    CompletableFuture<Integer> price(String item);
}
